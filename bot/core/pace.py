"""Limits of the form "so many in any stretch of time"."""

import asyncio
import time
from collections import deque

from cachetools import TTLCache


class Window:
    """A sliding window. A leaky bucket would let twice the limit through after a burst."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=limit)
        self._seconds = seconds

    @property
    def delay(self) -> float:
        """Seconds until there is room."""
        if len(self._times) != self._times.maxlen:
            return 0
        return max(self._times[0] + self._seconds - time.monotonic(), 0)

    def take(self) -> bool:
        """Count one use, if there is room."""
        if self.delay:
            return False
        self._times.append(time.monotonic())
        return True

    def restamp(self) -> None:
        """Date the last use now."""
        self._times[-1] = time.monotonic()


async def wait_for_room(*windows: Window) -> None:
    """Count one use in every window, once all have room."""
    while delay := max((window.delay for window in windows), default=0):  # noqa: ASYNC110 (a clock)
        await asyncio.sleep(delay)
    for window in windows:
        window.take()


class Windows:
    """A window for each key, forgotten once it has been idle."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit = limit
        self._windows: TTLCache[object, Window] = TTLCache(maxsize=10_000, ttl=seconds)

    def of(self, key: object) -> Window:
        self._windows[key] = self._windows.get(key) or Window(self._limit, self._windows.ttl)
        return self._windows[key]
