"""The time by which things are erased, which a wrong clock must not bring forward."""

import time
from collections import deque

READINGS = 12


class SteadyClock:
    """It follows a jump forward only once so many readings in a row have shown it."""

    def __init__(self, last_known: float) -> None:
        self._offsets = deque([last_known - time.monotonic()], maxlen=READINGS)

    def read(self) -> float:
        elapsed = time.monotonic()
        self._offsets.append(time.time() - elapsed)
        return elapsed + min(self._offsets)
