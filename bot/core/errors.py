"""Failures that a person should read. Their text is in Spanish and names the cause."""

import logging
from contextlib import suppress
from typing import Any


class PinsapaError(Exception):
    """Bad input, bad settings or a missing service."""


class StaleError(PinsapaError):
    """A button is too old, or is someone else's."""


class SourceError(PinsapaError):
    """A source is slow, down, throttled or not answering as it should."""


class ChatModelError(PinsapaError):
    """The chat model could not answer this prompt: it overflowed, broke off or fell silent."""

    @property
    def for_console(self) -> str:
        """Without the server's own words, which may quote a pupil's answer."""
        return str(self).partition(": «")[0]


class ChatModelAwayError(ChatModelError):
    """The server is off or has no model, so no other prompt would fare better."""


class ChatModelPendingError(ChatModelAwayError):
    """Nothing is wrong: the built-in engine has yet to download or load its model."""


class StorageError(PinsapaError):
    """The database cannot be opened or written."""


class EncoderError(PinsapaError):
    """An embedded model is not installed, so whatever depends on it stays closed."""


class logged_storage_errors(suppress):
    """For what must not stop the bot when the database fails."""

    def __init__(self) -> None:
        super().__init__(StorageError)

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool:
        if isinstance(error, StorageError):
            logging.getLogger("pinsapa.peticiones").error("%s", error)
        return super().__exit__(kind, error, trace)
