"""Runs accepted requests in the background, and lets front ends watch the latest state."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from cachetools import TTLCache

from bot.doctor import Checkup, Doctor
from bot.errors import StorageError
from bot.judge.batch import Batch, judge_batch
from bot.judge.repeats import Repeats, repeat
from bot.judge.service import Judge
from bot.judge.verdict import Verdict
from bot.requests import Request, Requests, StopReason, Work
from bot.search.answer import Answer
from bot.search.service import Search
from bot.store import Store
from bot.tasks import Tasks

log = logging.getLogger("pinsapa.peticiones")

DEADLINE_SECONDS = 600  # For everything but a class batch, which has its own.


@dataclass(slots=True)
class _Run:
    latest: Request
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    deadline: asyncio.Timeout | None = None
    is_cancelled: bool = False

    def publish(self, request: Request) -> None:
        self.latest = request
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()


class Runner:
    def __init__(
        self, store: Store, search: Search, judge: Judge, doctor: Doctor, tasks: Tasks
    ) -> None:
        self._store = store
        self._requests = Requests(store)
        self._search = search
        self._judge = judge
        self._doctor = doctor
        self._runs: dict[str, _Run] = {}
        # For a watcher who comes just after the end.
        self._ended: TTLCache[str, _Run] = TTLCache(maxsize=500, ttl=60)
        self._tasks = tasks  # Cancelled at a stop; what is unfinished stays in the store.

    def start(self, request: Request) -> None:
        if request.state == "running" and request.id not in self._runs:
            self._runs[request.id] = run = _Run(request)
            self._tasks.spawn(self._work(run))

    async def watch(self, request: Request) -> AsyncGenerator[Request]:
        """A slow watcher skips states, and never holds the work up."""
        run = _Run(request)
        if request.state == "running":
            if request.id not in self._ended:
                self.start(request)
            run = self._runs.get(request.id) or self._ended[request.id]
        while run.latest.state == "running":
            changed = run.changed
            yield run.latest
            await changed.wait()
        yield run.latest

    def cancel(self, *, request_id: str | None = None, person: int | None = None) -> None:
        """Stop one request, or all of a person's. What was done so far is kept."""
        runs = [
            r for r in self._runs.values() if r.latest.id == request_id or r.latest.person == person
        ]
        for run in runs:
            run.is_cancelled = True
            if run.deadline and not run.deadline.expired():
                run.deadline.reschedule(0)

    def _steps(self, request: Request) -> AsyncGenerator[Work]:
        match request.work:
            case Answer() as answer:
                return self._search.run(answer, request.person)
            case Verdict(submission):
                return self._judge.run(submission, request.person)
            case Repeats() as repeats:
                return repeat(self._judge, repeats, request.person)
            case Batch() as batch:
                return judge_batch(self._judge, batch, request.person)
            case Checkup() as checkup:
                return self._doctor.run(checkup)

    async def _work(self, run: _Run) -> None:
        stopped: StopReason | None = None
        seconds = None if isinstance(run.latest.work, Batch) else DEADLINE_SECONDS
        try:
            async with asyncio.timeout(0 if run.is_cancelled else seconds) as run.deadline:
                async with aclosing(self._steps(run.latest)) as steps:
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

    async def _save(self, request: Request) -> None:
        try:
            await self._store.run(self._requests.save, request)
        except StorageError as error:  # The person still gets their answer.
            log.error("%s", error)
