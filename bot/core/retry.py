"""The one policy for trying again: pauses that double, and a bounded number of tries."""

import asyncio
import math

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 10
ONCE, A_FEW, HALF_AN_HOUR, A_DAY = 1, 5, 180, 8640  # In tries.


class Retry:
    def __init__(self, tries: float = math.inf) -> None:
        self._tries = tries
        self.failures = 0

    def next_pause(self) -> float:
        self.failures += 1
        return float(min(FIRST_PAUSE * 2 ** min(self.failures - 1, 10), LONGEST_PAUSE))

    async def again(self) -> bool:
        """Count a failure, and wait if a try is left."""
        pause = self.next_pause()
        if self.failures < self._tries:
            await asyncio.sleep(pause)
        return self.failures < self._tries
