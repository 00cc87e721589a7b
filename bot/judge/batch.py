"""Judge a whole class, behind anyone who is waiting."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import ChatModelAwayError, ChatModelError
from bot.core.retry import HALF_AN_HOUR, Retry
from bot.judge.prompts import for_sentence
from bot.judge.service import Judge
from bot.judge.submission import Submission
from bot.judge.verdict import Reading, Verdict
from bot.spanish.text import one_line

log = logging.getLogger("pinsapa.juzga")

MAX_CRASHES = 3  # On one answer. Then it is taken for their cause, and left out.
WAVE = 8  # Answers in hand at once, beyond those that the server is working on.


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    submission: Submission
    verdict: Verdict | None = None

    @property
    def is_marked(self) -> bool:
        return bool(self.verdict and not self.verdict.error)

    @property
    def reading(self) -> Reading:
        return (self.verdict and self.verdict.reading) or Reading()


@dataclass(frozen=True, slots=True)
class Batch:
    entries: tuple[Entry, ...]
    seconds_left: float | None = None
    waiting_for: str | None = None  # What is wrong with LM Studio.
    kind: Literal["batch"] = "batch"

    @property
    def verdicts(self) -> list[Verdict]:
        return [entry.verdict for entry in self.entries if entry.verdict]

    @property
    def pending(self) -> list[Submission]:
        """One of each answer that has no verdict."""
        return list(
            {_essence(e.submission): e.submission for e in self.entries if not e.verdict}.values()
        )

    @property
    def unmarked(self) -> int:
        return sum(not entry.is_marked for entry in self.entries)

    def reopened(self) -> "Batch":
        """With what failed still to do."""
        return Batch(tuple(e if e.is_marked else replace(e, verdict=None) for e in self.entries))

    def with_verdict(self, verdict: Verdict) -> "Batch":
        """Give it to every answer that is equal but for white space."""
        judged = _essence(verdict.submission)
        entries = (
            replace(e, verdict=verdict) if _essence(e.submission) == judged else e
            for e in self.entries
        )
        return replace(self, entries=tuple(entries), waiting_for=None)

    def without_names(self) -> "Batch":
        entries = tuple(replace(entry, name="") for entry in self.entries)
        return replace(self, entries=entries)


def _essence(submission: Submission) -> Submission:
    return replace(submission, answer=one_line(submission.answer))


async def _judge_one(
    judge: Judge, submission: Submission, owner: int, lanes: int, failed: list[Submission]
) -> Verdict:
    for share in (1 / lanes, 1):  # A second try has the server to itself.
        try:
            return await judge.in_class(submission, owner, share)
        except ChatModelError as error:
            log.warning("%s", error.for_console)
            failure = str(error)
            failed.append(submission)
            await judge.check_server(owner)
            failed.remove(submission)
    return Verdict(submission, error=failure)


async def _pass(
    judge: Judge, batch: Batch, owner: int, failed: list[Submission]
) -> AsyncGenerator[Batch]:
    """If the server goes down, `failed` opens with the answer that it was reading."""
    if not (todo := batch.pending):
        return
    longest = max((for_sentence(submission, "no") for submission in todo), key=lambda p: p.length)
    lanes = max((await judge.chat.served()).room_for(longest), 1)
    started, total = time.monotonic(), len(todo)
    running: set[asyncio.Task[Verdict]] = set()
    try:
        while todo or running:
            while todo and len(running) < lanes * judge.queue.concurrency + WAVE:
                judging = _judge_one(judge, todo.pop(0), owner, lanes, failed)
                running.add(asyncio.create_task(judging))
            done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            running.remove(task := done.pop())
            left = len(todo) + len(running)
            seconds_left = (time.monotonic() - started) / (total - left) * left
            yield (batch := replace(batch.with_verdict(task.result()), seconds_left=seconds_left))
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def judge_batch(judge: Judge, batch: Batch, owner: int) -> AsyncGenerator[Batch]:
    """Each value is the whole batch so far. Answers that have a verdict are not judged again."""
    for submission in batch.pending:
        if verdict := await judge.without_model(submission):
            batch = batch.with_verdict(verdict)
    yield batch
    retry = Retry(HALF_AN_HOUR)
    crashes: Counter[Submission] = Counter()
    while True:
        failed: list[Submission] = []
        try:
            if retry.failures:
                await judge.check_server(owner)
            async with aclosing(_pass(judge, batch, owner, failed)) as steps:
                async for batch in steps:
                    retry = Retry(HALF_AN_HOUR)
                    yield batch
            return
        except ChatModelAwayError as error:
            log.warning("la clase espera: %s", error.for_console)
            crashes.update(failed[:1])
            if failed and crashes[failed[0]] == MAX_CRASHES:
                batch = batch.with_verdict(Verdict(failed[0], error=str(error)))
            if batch.waiting_for != str(error):
                yield (batch := replace(batch, waiting_for=str(error)))
        if not await retry.again():
            return
