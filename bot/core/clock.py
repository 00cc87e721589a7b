"""The time by which things are erased, which a wrong clock must not bring forward."""

import os
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

HOUR, DAY = 3600, 86_400
READINGS = 12


class SteadyClock:
    """It follows a jump forward only once so many readings in a row have shown it."""

    def __init__(self, database: Path | None) -> None:
        """The last reading outlasts a restart as the date of a file beside the database."""
        self._mark = database.with_name("clock") if database else None
        known = [path for path in (self._mark, database) if path and os.path.exists(path)]
        last = known[0].stat().st_mtime if known else time.time()
        self._offsets = deque([last - time.monotonic()], maxlen=READINGS)

    def read(self) -> float:
        elapsed = time.monotonic()
        self._offsets.append(time.time() - elapsed)
        now = elapsed + min(self._offsets)
        with suppress(OSError):
            if self._mark:
                self._mark.touch()
                os.utime(self._mark, (now, now))
        return now
