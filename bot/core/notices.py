"""Messages for someone who has not written. Only Telegram can deliver them."""

import asyncio
from contextlib import suppress

from bot.core.reply import Reply


class Notices:
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[tuple[int, Reply]] = asyncio.Queue(maxsize=1000)

    def post(self, telegram_ids: set[int], reply: Reply) -> None:
        with suppress(asyncio.QueueFull):  # Telegram is not being served.
            for key in telegram_ids:
                self._waiting.put_nowait((key, reply))

    async def take(self) -> tuple[int, Reply]:
        return await self._waiting.get()
