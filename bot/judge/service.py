"""Judge one answer, or the same one several times."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Literal

from bot.errors import ChatModelError
from bot.judge.opinion import second_opinion
from bot.judge.submission import Submission
from bot.judge.verdict import Verdict, prompt_for, read
from bot.language.models import Models
from bot.llm.client import ChatModel
from bot.llm.queue import ModelQueue

log = logging.getLogger("pinsapa.juzga")

REPEATS = 5


@dataclass(frozen=True, slots=True)
class Repeats:
    submission: Submission
    verdicts: tuple[Verdict, ...] = ()
    error: str | None = None
    kind: Literal["repeats"] = "repeats"


class Judge:
    def __init__(self, chat: ChatModel, queue: ModelQueue, models: Models) -> None:
        self.chat = chat
        self.queue = queue
        self._models = models

    async def run(self, submission: Submission, owner: int) -> AsyncGenerator[Verdict]:
        """Each value is the whole verdict so far. A failure is a verdict with `error`."""
        try:
            async with aclosing(self._steps(submission, owner)) as steps:
                async for verdict in steps:
                    yield verdict
        except ChatModelError as error:
            log.warning("%s", error.for_console)
            yield Verdict(submission, error=str(error))

    async def whole(
        self, submission: Submission, owner: int, share: float | None = None
    ) -> Verdict:
        """The finished verdict. With a `share` of the server, it yields to people who wait."""
        return [verdict async for verdict in self._steps(submission, owner, share)][-1]

    async def _steps(
        self, submission: Submission, owner: int, share: float | None = None
    ) -> AsyncGenerator[Verdict]:
        verdict = Verdict(submission)
        # The code's opinion forms while the model reads, so that it arrives with the lights.
        opinion = asyncio.create_task(asyncio.to_thread(second_opinion, self._models, submission))
        with self.queue.ticket(owner, background=share is not None, share=share or 1) as ticket:
            async for place in ticket.places():
                yield replace(verdict, place=place)
            yield verdict
            async with aclosing(self.chat.stream(prompt_for(submission))) as stream:
                async for completion in stream:
                    reading = replace(read(completion), explanation="")
                    # A reply that opens otherwise may yet turn out to be thinking aloud.
                    is_direct = "correct" in completion.said[:25].lower()
                    if reading.correct and reading.clear and is_direct and not verdict.reading:
                        verdict = replace(verdict, reading=reading, opinion=await opinion)
                        yield verdict
        verdict = Verdict(submission, reading := read(completion), await opinion, completion)
        log.info(
            "correcta: %s, clara: %s%s; %s tokens en %.1f s",
            reading.correct or "ilegible",
            reading.clear or "ilegible",
            ", para revisar" if verdict.needs_review else "",
            completion.usage.total_tokens if completion.usage else "¿?",
            completion.seconds,
        )
        yield verdict

    async def repeat(self, repeats: Repeats, owner: int) -> AsyncGenerator[Repeats]:
        while len(repeats.verdicts) < REPEATS and not repeats.error:
            verdict = [step async for step in self.run(repeats.submission, owner)][-1]
            verdicts = repeats.verdicts if verdict.error else (*repeats.verdicts, verdict)
            yield (repeats := replace(repeats, verdicts=verdicts, error=verdict.error))
