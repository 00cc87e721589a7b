"""The buttons under a verdict or a class."""

from dataclasses import replace
from typing import Any

from cachetools import TTLCache

from bot.core.clock import DAY
from bot.jobs.feature import Decision, Turn
from bot.jobs.job import Job, JobAction
from bot.jobs.stored import Jobs
from bot.judge import actions
from bot.judge.batch import Batch
from bot.judge.commands import Grading
from bot.judge.dialog import Dialog
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.judge.wording import audit
from bot.judge.wording import verdict as wording

_JUDGED: dict[str, type[Verdict | Repeats]] = {"verdict": Verdict, "repeats": Repeats}


class Buttons:
    def __init__(self, jobs: Jobs, grading: Grading) -> None:
        self._jobs = jobs
        self._grading = grading
        self._unfinished: TTLCache[str, Batch] = TTLCache(maxsize=50, ttl=DAY)

    async def _judged(self, turn: Turn, action: JobAction) -> Job[Verdict | Repeats]:
        return await self._jobs.owned(turn.person.id, action.job, _JUDGED)

    async def audit(self, turn: Turn, action: actions.ShowAudit | actions.SaveAudit) -> Decision:
        as_file = isinstance(action, actions.SaveAudit)
        return audit.render(await self._judged(turn, action), as_file=as_file)

    async def repeat(self, turn: Turn, action: actions.Repeat) -> Decision:
        return await self.repeat_again(turn, await self._judged(turn, action))

    async def another(self, turn: Turn, action: actions.JudgeAnother) -> Decision:
        asked = (await self._judged(turn, action)).work.submission
        return await self._grading.advance(turn, Dialog(replace(asked, answer="")))

    async def whole_class(self, turn: Turn, action: actions.JudgeClass) -> Decision:
        asked = (await self._judged(turn, action)).work.submission
        return await self._grading.advance(turn, Dialog(asked).for_class())

    async def add_solution(self, turn: Turn, action: actions.AddSolution) -> Decision:
        asked = (await self._judged(turn, action)).work.submission
        return await self._grading.advance(turn, Dialog(asked, wants_reference=True))

    async def overrule(self, turn: Turn, action: actions.Overrule) -> Decision:
        job = await self._jobs.owned(turn.person.id, action.job, {"verdict": Verdict})
        is_as_judged = action.light == getattr(job.work.reading, action.aspect, None)
        chosen: dict[str, Any] = {action.aspect: None if is_as_judged else action.light}
        verdict = replace(job.work, overruled=replace(job.work.overruled, **chosen))
        await self._jobs.save(job := replace(job, work=verdict))
        return replace(wording.render(job), manner="replace")

    async def verdict_again(self, turn: Turn, job: Job[Verdict]) -> Decision:
        return await self._jobs.accept(turn, Verdict(job.work.submission))

    async def repeat_again(self, turn: Turn, job: Job[Verdict | Repeats]) -> Decision:
        return await self._jobs.accept(turn, Repeats.of(job.work))

    async def class_again(self, turn: Turn, job: Job[Batch]) -> Decision:
        return await self._jobs.accept(turn, self._unfinished.get(job.id, job.work).reopened())

    def forget_names(self, job: Job[Batch]) -> Batch:
        """They leave the disk. If some answers are left to do, memory keeps them for a day."""
        if job.work.unmarked:
            self._unfinished.setdefault(job.id, job.work)
        return job.work.without_names()
