"""Calls to Telegram, kept inside its flood limits and repeated until they get through."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from cachetools import TTLCache
from telegram.error import BadRequest, NetworkError, RetryAfter

from bot.pace import Window, wait_for_room

log = logging.getLogger("pinsapa.telegram")

T = TypeVar("T")

NO_CONNECTION = "no hay conexión con Telegram; sigo intentándolo"
LONGEST_PAUSE = 10


def seconds(error: RetryAfter) -> float:
    pause = error.retry_after
    return pause.total_seconds() if isinstance(pause, timedelta) else pause


@dataclass(slots=True)
class _Chat:
    windows: list[Window]
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Outbox:
    def __init__(self, *, is_paced: bool = True) -> None:
        self._is_paced = is_paced
        self._overall = Window(25, seconds=1)
        self._chats: TTLCache[int, _Chat] = TTLCache(maxsize=10_000, ttl=600)

    def _chat(self, chat_id: int) -> _Chat:
        if not (chat := self._chats.get(chat_id)):
            in_group = [Window(20, seconds=61)] if chat_id < 0 else []
            chat = _Chat([*in_group, Window(1, seconds=1), self._overall] if self._is_paced else [])
        self._chats[chat_id] = chat
        return chat

    async def ready(self, chat_id: int) -> None:
        """Wait until a call would go at once, so that the caller sends its freshest state."""
        await asyncio.sleep(
            max((window.delay for window in self._chat(chat_id).windows), default=0)
        )

    async def call(
        self, chat_id: int, call: Callable[[], Awaitable[T]], *, insist: bool = True
    ) -> T:
        pause = 0.5
        async with self._chat(chat_id).turn:
            while True:
                await wait_for_room(*self._chat(chat_id).windows)
                try:
                    result = await call()
                except RetryAfter as error:
                    log.warning("Telegram pide una pausa en un chat (429)")
                    await asyncio.sleep(seconds(error))
                    if not insist:
                        raise
                except BadRequest:  # A kind of NetworkError, but no use repeating.
                    raise
                except NetworkError:
                    log.warning(NO_CONNECTION)
                    if not insist:
                        raise
                    await asyncio.sleep(pause := min(2 * pause, LONGEST_PAUSE))
                else:
                    for window in self._chat(chat_id).windows:
                        window.restamp()
                    return result
