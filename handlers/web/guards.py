"""What keeps strangers and other sites out of the page."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from bot.judge.table import MAX_BYTES, TOO_BIG
from bot.pace import Window, Windows

MAX_BODY = MAX_BYTES + 100_000  # The file, and the form around it.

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
    """Wrong codes, by address and in all. A six-character code cannot be found at this pace."""

    def __init__(self) -> None:
        self._overall = Window(300, seconds=60)
        self._by_address = Windows(10, seconds=60)

    def are_blocked(self, address: str) -> bool:
        return bool(self._overall.delay or self._by_address.of(address).delay)

    def count(self, address: str) -> None:
        self._by_address.of(address).take()
        self._overall.take()
