"""Ask about one answer in several ways, to see whether its verdict holds."""

import logging
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import ChatModelError
from bot.judge.checks.finding import Light
from bot.judge.prompts import LAYOUTS
from bot.judge.service import Judge
from bot.judge.submission import Submission
from bot.judge.verdict import Reading, Verdict

log = logging.getLogger("pinsapa.juzga")

REPEATS = len(LAYOUTS)


@dataclass(frozen=True, slots=True)
class Repeats:
    submission: Submission
    verdicts: tuple[Verdict, ...] = ()
    error: str | None = None
    overruled: Reading = Reading()  # The teacher's own decision, which stands.
    by_code: Light | None = None  # What a check decided, which stands too.
    kind: Literal["repeats"] = "repeats"

    @classmethod
    def of(cls, work: "Verdict | Repeats") -> "Repeats":
        if isinstance(work, Repeats):
            return replace(work, verdicts=(), error=None)
        by_code = work.correct if work.is_by_code else None
        return cls(work.submission, overruled=work.overruled, by_code=by_code)


async def repeat(judge: Judge, repeats: Repeats, owner: int) -> AsyncGenerator[Repeats]:
    try:
        for layout in range(len(repeats.verdicts), REPEATS):
            verdict = await judge.reworded(repeats.submission, owner, layout)
            yield (repeats := replace(repeats, verdicts=(*repeats.verdicts, verdict)))
    except ChatModelError as error:
        log.warning("%s", error.for_console)
        yield replace(repeats, error=str(error))
