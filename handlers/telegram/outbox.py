"""Calls to Telegram, kept inside its flood limits and repeated when they fail."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from cachetools import TTLCache
from telegram.error import BadRequest, NetworkError, RetryAfter

from bot.core.pace import Window, wait_for_room
from bot.core.retry import Retry

log = logging.getLogger("pinsapa.telegram")

T = TypeVar("T")

NO_CONNECTION = "no hay conexión con Telegram, o el filtro del centro lo bloquea; sigo intentándolo"
CALLS_A_SECOND = 30


def seconds(error: RetryAfter) -> float:
    pause = error.retry_after
    return pause.total_seconds() if isinstance(pause, timedelta) else pause


@dataclass(slots=True)
class _Chat:
    windows: list[Window]
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Outbox:
    def __init__(self, *, is_paced: bool = True) -> None:
        self._gap = 1 if is_paced else 0
        self._overall = asyncio.Semaphore(CALLS_A_SECOND)
        self._chats: TTLCache[int, _Chat] = TTLCache(maxsize=10_000, ttl=600)

    def _chat(self, chat_id: int) -> _Chat:
        in_group = [Window(20, seconds=60 * self._gap)] if chat_id < 0 else []
        self._chats[chat_id] = self._chats.get(chat_id) or _Chat([*in_group, Window(1, self._gap)])
        return self._chats[chat_id]

    async def ready(self, chat_id: int) -> None:
        """Wait until a call would go at once, so that the caller sends its freshest state."""
        await asyncio.sleep(max(window.delay for window in self._chat(chat_id).windows))

    async def _paced(self, chat: _Chat, call: Callable[[], Awaitable[T]]) -> T:
        """Limits run from a call's end, because Telegram may have counted it that late."""
        await wait_for_room(*chat.windows)
        await self._overall.acquire()
        try:
            return await call()
        finally:
            asyncio.get_running_loop().call_later(self._gap, self._overall.release)
            for window in chat.windows:
                window.restamp()

    async def _attempt(self, chat: _Chat, call: Callable[[], Awaitable[T]]) -> T:
        async with chat.turn:
            try:
                return await self._paced(chat, call)
            except RetryAfter as error:
                log.warning("Telegram pide una pausa en un chat (429)")
                await asyncio.sleep(seconds(error))
                raise

    async def call(self, chat_id: int, call: Callable[[], Awaitable[T]], tries: int) -> T:
        """Between two tries, the chat is free for other messages."""
        retry = Retry(tries)
        while True:
            try:
                return await self._attempt(self._chat(chat_id), call)
            except BadRequest:  # A kind of NetworkError, but no use repeating.
                raise
            except (RetryAfter, NetworkError) as error:
                if isinstance(error, NetworkError):
                    log.warning(NO_CONNECTION)
                if not await retry.again():
                    raise
