"""What keeps strangers and other sites out of the page."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from cachetools import TTLCache
from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from bot.core.identity import digest
from bot.judge.rosters.table import MAX_BYTES, TOO_BIG

MAX_BODY = MAX_BYTES + 100_000  # The file, and the form around it.
WARNED, BLOCKED, CROWD = 10, 150, 1000  # Wrong codes a minute: the first two, from one address.

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # School computers are shared.
}


def _refusal(request: Request) -> Response | None:
    if request.method in ("GET", "HEAD"):
        return None
    origin, site = (
        request.headers.get("origin"),
        request.headers.get("sec-fetch-site", "same-origin"),
    )
    if site not in ("same-origin", "none") or (
        origin and urlsplit(origin).netloc != request.headers.get("host")
    ):
        return PlainTextResponse("Esta página no acepta envíos de otros sitios.", 403)
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers or not length.isdecimal() or int(length) > MAX_BODY:
        return PlainTextResponse(TOO_BIG, 413)
    return None


async def guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    response = _refusal(request) or await call_next(request)
    response.headers.update(_HEADERS)
    return response


class Guesses:
    """Wrong codes, each counted once, so that reloading a dead link adds nothing.

    A class may share one address, so the right code is refused only at a pace that no typing
    reaches. Even at that pace, a lesson's code is found once in ten thousand lessons.
    """

    def __init__(self) -> None:
        self._recent: TTLCache[tuple[str, str], bool] = TTLCache(maxsize=10 * CROWD, ttl=60)

    def count(self, address: str, code: str) -> None:
        self._recent[address, digest(code)] = True

    def made_by(self, address: str) -> int:
        return sum(other == address for other, _ in self._recent)

    def are_blocked(self, address: str) -> bool:
        """When many guess at once, an address with no mistake still gets in."""
        return self.made_by(address) >= (BLOCKED if len(self._recent) < CROWD else 1)
