"""Failures that a person should read. Their text is in Spanish and names the cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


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


@contextmanager
def logged_storage_errors() -> Iterator[None]:
    """For what must not stop the bot when the database fails."""
    try:
        yield
    except StorageError as error:
        logging.getLogger("pinsapa.peticiones").error("%s", error)
