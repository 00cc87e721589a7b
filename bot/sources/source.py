"""What the search needs of anything that it quotes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

CACHE_SECONDS = 3600
TOO_SLOW = "tarda demasiado"


@dataclass(frozen=True, slots=True)
class About:
    id: str  # Stored, and carried by buttons.
    name: str
    icon: str
    strength: str  # Completes "<name> …".
    licence: str
    licence_url: str
    advice: str  # For the admin, when it fails.


@dataclass(frozen=True, slots=True)
class Hits:
    ranked: tuple[str, ...]  # Titles from the text search, best first.
    named: Mapping[str, str]  # Each guessed title that exists, and the page that it leads to.
    ambiguous: frozenset[str]
    suggestion: str


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    url: str
    html: str
    categories: tuple[str, ...] | None  # None when the list failed or was cut short.
    is_disambiguation: bool = False


class Source(Protocol):
    """Each call raises `SourceError` if the source fails."""

    about: About
    heard_at: float  # Its last sign of life, by the monotonic clock.
    requests_a_page: int

    async def search(self, keywords: str, titles: tuple[str, ...], /) -> Hits:
        """Search the text, and look up likely titles."""

    async def read(self, title: str) -> Page | None: ...

    async def leads(self, titles: Sequence[str]) -> list[Page]:
        """The opening of several pages."""

    async def ping(self) -> None: ...
