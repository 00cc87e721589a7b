"""Failures that a person should read. Their text is in Spanish and names the cause."""


class PinsapaError(Exception):
    """Bad input, bad settings or a missing service."""


class WikiUnavailableError(PinsapaError):
    """A wiki is slow, down, throttled or not answering as MediaWiki does."""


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


class EmbeddedModelError(PinsapaError):
    """An embedded model is not installed, so whatever depends on it stays closed."""
