"""Runs accepted jobs in the background, and lets front ends watch their replies."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Any

from cachetools import TTLCache

from bot.core.errors import logged_storage_errors
from bot.core.identity import Channel
from bot.core.reply import Reply, compose
from bot.core.tasks import Tasks
from bot.jobs.feature import JobKind
from bot.jobs.job import Job, StopReason, Work
from bot.jobs.stored import Jobs
from bot.jobs.wording import STOPPED

log = logging.getLogger("pinsapa.peticiones")

DEADLINE_SECONDS = 600


@dataclass(slots=True)
class _Run:
    latest: Job[Work]
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    deadline: asyncio.Timeout | None = None
    is_cancelled: bool = False

    def publish(self, job: Job[Work]) -> None:
        self.latest = job
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()


class Runner:
    def __init__(self, jobs: Jobs, kinds: Iterable[JobKind[Any]], tasks: Tasks) -> None:
        self._jobs = jobs
        self.kinds = {kind.name: kind for kind in kinds}
        self._types: dict[str, type[Work]] = {name: kind.work for name, kind in self.kinds.items()}
        self._runs: dict[str, _Run] = {}
        # For a watcher who comes just after the end.
        self._ended: TTLCache[str, _Run] = TTLCache(maxsize=500, ttl=60)
        self._tasks = tasks  # Cancelled at a stop; what is unfinished stays in the store.

    def start(self, job: Job[Work]) -> None:
        if job.state == "running" and job.id not in self._runs:
            self._runs[job.id] = run = _Run(job)
            self._tasks.spawn(self._work(run))

    async def watch(self, job: Job[Work]) -> AsyncGenerator[tuple[Reply, bool]]:
        """The reply so far, and whether it is the last. Say `delivered` once that one is.

        A slow watcher skips states, and never holds the work up.
        """
        run = _Run(job)
        if job.state == "running":
            if job.id not in self._ended:
                self.start(job)
            run = self._runs.get(job.id) or self._ended[job.id]
        while run.latest.state == "running":
            changed = run.changed
            yield await self._reply(run.latest), False
            await changed.wait()
        yield await self._reply(run.latest), True

    async def _reply(self, job: Job[Work]) -> Reply:
        kind = self.kinds[job.work.kind]
        try:
            reply = await asyncio.to_thread(kind.reply, job)
        except Exception:  # Silence would be worse than an apology.
            log.exception("fallo inesperado al redactar una respuesta")
            reply = compose(STOPPED["failed"])
        return reply.privately() if kind.is_for_staff else reply

    def cancel(self, *, job: str | None = None, person: int | None = None) -> None:
        """Stop one job, or all of a person's. What was done so far is kept."""
        for run in self._runs.values():
            if job == run.latest.id or person == run.latest.person:
                run.is_cancelled = True
                if run.deadline and not run.deadline.expired():
                    run.deadline.reschedule(0)

    async def owned(self, person: int, job_id: str) -> Job[Work]:
        return await self._jobs.owned(person, job_id, self._types)

    async def owed(self, channel: Channel, person: int | None = None) -> list[Job[Work]]:
        """Accepted jobs whose reply has not been delivered."""
        with logged_storage_errors():
            return await self._jobs.undelivered(channel, person, self._types)
        return []

    async def resume(self, channel: Channel) -> list[Job[Work]]:
        """Run again what the last stop cut short."""
        with logged_storage_errors():
            await self._jobs.count_restart(channel)
        for job in (owed := await self.owed(channel)):
            self.start(job)
        return owed

    async def delivered(self, job: Job[Work]) -> None:
        trim = self.kinds[job.work.kind].once_delivered
        with logged_storage_errors():
            if trim and (whole := await self._jobs.get(job.id, self._types)):
                await self._jobs.save(replace(whole, work=trim(whole)), erases=True)
            await self._jobs.mark_delivered(job.id)

    async def relocate(self, job: Job[Work], location: Mapping[str, Any]) -> None:
        """Remember the message that shows a job, to go on with it after a restart."""
        with logged_storage_errors():
            await self._jobs.relocate(job.id, location)

    async def expire(self, before: float) -> None:
        for kind in self.kinds.values():
            if kind.tied_seconds:
                await self._jobs.untie(kind.name, kind.tied_seconds)
        await self._jobs.expire(before)

    async def _work(self, run: _Run) -> None:
        stopped: StopReason | None = None
        kind = self.kinds[run.latest.work.kind]
        seconds = DEADLINE_SECONDS if kind.has_deadline else None
        try:
            async with asyncio.timeout(0 if run.is_cancelled else seconds) as run.deadline:
                async with aclosing(kind.run(run.latest.work, run.latest.person)) as steps:
                    async for work in steps:
                        run.publish(replace(run.latest, work=work))
                        await self._save(run.latest)
        except TimeoutError:
            stopped = "cancelled" if run.is_cancelled else "late"
        except Exception:
            log.exception("fallo inesperado al atender una petición")
            stopped = "failed"
        run.deadline = None
        finished = replace(run.latest, state="finished", stopped=stopped)
        await self._save(finished)
        run.publish(finished)
        self._ended[finished.id] = self._runs.pop(finished.id)

    async def _save(self, job: Job[Work]) -> None:
        with logged_storage_errors():  # The person still gets their answer.
            await self._jobs.save(job)
