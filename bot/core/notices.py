"""Messages for someone who has not written."""

import asyncio
from contextlib import suppress

from cachetools import TTLCache

from bot.core.reply import Reply


class Notices:
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[tuple[int, Reply]] = asyncio.Queue(maxsize=1000)
        # For a teacher's page, which cannot be written to: it shows their line for a while.
        self.pinned: TTLCache[int, str] = TTLCache(maxsize=1000, ttl=900)

    def post(self, telegram_ids: set[int], reply: Reply) -> None:
        with suppress(asyncio.QueueFull):  # Telegram is not being served.
            for key in telegram_ids:
                self._waiting.put_nowait((key, reply))

    async def take(self) -> tuple[int, Reply]:
        return await self._waiting.get()
