"""Whether a function's work grows faster than its text.

No time is a fault by itself, so a slow or busy machine fails nothing. The fault is to spend much
more CPU on one long text than on the same length in short ones.
"""

import time
from typing import NamedTuple

PIECES = 32  # Linear work costs the same whole or in pieces. Quadratic work costs 32 times more.
MARGIN = 8
MEASURABLE = 0.05  # Seconds. On Windows the CPU clock ticks every 16 ms.
SHORT, LONG, LONGEST = 1500, 8000, 40_000  # Characters.
# Small steps at first, so that exponential work is caught while it still ends.
_TIMES = (*range(3, 31, 3), 45, 125, 500, 2000, 8000, 32_000, 128_000)


class Pumped(NamedTuple):
    start: str
    pump: str
    end: str = ""

    def text(self, times):
        return self.start + self.pump * times + self.end


def _cpu_seconds(run, text):
    start, calls = time.process_time(), 0
    while (spent := time.process_time() - start) < MEASURABLE:
        run(text)
        calls += 1
    return spent / calls


def _costs_more_whole(run, pumped, times):
    few = max(times // PIECES, 1)
    whole, piece = (_cpu_seconds(run, pumped.text(n)) / n for n in (times, few))
    return whole > MARGIN * piece


def is_superlinear(run, pumped):
    """The wall clock, which is fine but noisy, only chooses what the CPU clock will measure."""
    last_pace = 0
    for times in _TIMES:
        text, start = pumped.text(times), time.perf_counter()
        run(text)
        spent = time.perf_counter() - start
        is_slowing = spent / times > 1.5 * last_pace
        # In short pieces a bounded repeat is not yet full, and so it would seem to grow.
        is_telling = len(text) >= LONG or spent > MEASURABLE * len(text) / 250
        is_suspect = is_slowing and is_telling and spent > MEASURABLE
        if is_suspect and all(_costs_more_whole(run, pumped, times) for _ in range(2)):
            return True
        if len(text) > (LONGEST if is_slowing else SHORT):
            break
        last_pace = spent / times
    return False
