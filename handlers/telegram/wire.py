"""What each HTTP response says before the library reads it."""

import time
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import httpx
from telegram.error import BadRequest, NetworkError


def _is_telegrams(response: httpx.Response) -> bool:
    """It answers 404 only to a malformed token, which the settings do not let through."""
    with suppress(ValueError, TypeError, KeyError):
        answer = response.json()
        is_whole = "result" in answer if response.is_success else answer["ok"] is False
        return is_whole and response.status_code != HTTPStatus.NOT_FOUND
    return False


class Wire:
    def __init__(self) -> None:
        self._ahead = 0.0  # Of Telegram's clock, in seconds.

    async def inspect(self, response: httpx.Response) -> None:
        if response.request.method != "POST":
            return  # A file's own bytes.
        await response.aread()
        if response.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("demasiado grande (413)")
        if not _is_telegrams(response):
            raise NetworkError(f"en su lugar responde otra página ({response.status_code})")
        with suppress(ValueError):
            theirs = parsedate_to_datetime(response.headers.get("date", ""))
            self._ahead = time.time() - theirs.timestamp()

    def by_our_clock(self, moment: datetime) -> float:
        """So that a laptop with the wrong time does not take a fresh message for an old one."""
        return min(moment.timestamp() + self._ahead, time.time())
