"""Failures that a person should read. Their text is in Spanish and names the cause."""


class PinsapaError(Exception):
    """Bad input, bad settings or a missing service."""


class WikiUnavailableError(PinsapaError):
    """A wiki is slow, down, throttled or not answering as MediaWiki does."""


class ChatModelError(PinsapaError):
    """LM Studio is off, has no model, overflowed or fell silent."""


class EmbeddedModelError(PinsapaError):
    """An embedded model is not installed, so whatever depends on it stays closed."""
