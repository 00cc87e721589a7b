"""Text that nobody has yet asked to search. It waits in memory, and is never stored."""

import secrets

from cachetools import TTLCache

OFFER_SECONDS = 3600


class Offers:
    def __init__(self) -> None:
        self._texts: TTLCache[tuple[int, str], str] = TTLCache(maxsize=5000, ttl=OFFER_SECONDS)

    def make(self, person: int, text: str) -> str:
        key = secrets.token_hex(8)
        self._texts[person, key] = text
        return key

    def text(self, person: int, key: str) -> str | None:
        return self._texts.get((person, key))
