"""Find an update that kills the program, so that it is not read again at every start."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

from bot.core.clock import DAY

MAX_DEATHS = 2  # One may be a power cut, or the doing of another update.


class Suspects:
    """An update in hand has a file, which gets a byte each time. Only a death leaves it behind."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._alone = asyncio.Lock()
        self._deaths: dict[str, int] = {}
        with suppress(OSError):  # A full or read-only disk must not stop the bot.
            folder.mkdir(exist_ok=True)
            for mark in folder.iterdir():
                if mark.stat().st_mtime < time.time() - 2 * DAY:  # Telegram has dropped it.
                    mark.unlink()
                else:
                    self._deaths[mark.name] = mark.stat().st_size

    def is_guilty(self, update: int) -> bool:
        return self._deaths.get(str(update), 0) >= MAX_DEATHS

    @asynccontextmanager
    async def in_hand(self, update: int) -> AsyncIterator[None]:
        """Those in hand at the last death go one at a time, so that only the cause is blamed."""
        deaths, mark = self._deaths.get(str(update), 0), self._folder / str(update)
        async with self._alone if deaths else nullcontext():
            with suppress(OSError):
                mark.write_bytes(b"." * (deaths + 1))
            try:
                yield
            finally:
                with suppress(OSError):
                    mark.unlink()
