"""Judge one answer: by code where it can be computed, and otherwise with the chat model."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from bot.core.errors import ChatModelAwayError, ChatModelError
from bot.judge import clarity, deciding, prompts, remark, sentence
from bot.judge.checks.finding import Light
from bot.judge.deciding import Evidence
from bot.judge.submission import Submission
from bot.judge.verdict import Call, Purpose, Reading, Verdict
from bot.models.chat.choice import Choice, choose
from bot.models.chat.client import ChatModel
from bot.models.chat.queue import ModelQueue
from bot.models.encoders import Encoders

log = logging.getLogger("pinsapa.juzga")


def _calls(purpose: Purpose, choice: Choice) -> tuple[Call, ...]:
    *unread, last = choice.completions
    objection = "no es ninguna de las tres opciones"
    return (
        *(Call(purpose, completion, objection=objection) for completion in unread),
        Call(purpose, last, choice.shares, objection if choice.option is None else None),
    )


def _by_code(submission: Submission, evidence: Evidence) -> Verdict:
    """With no finding, it has no lights."""
    if not evidence.finding:
        return Verdict(submission)
    decision = deciding.by_code(evidence)
    reading = Reading(decision.light, evidence.clear)
    return _explained_by_code(
        Verdict(submission, reading, decision.doubt, evidence.finding), evidence
    )


def _explained_by_code(verdict: Verdict, evidence: Evidence) -> Verdict:
    """Unchanged if code has nothing particular to say."""
    finding = evidence.finding
    if finding and finding.light == verdict.correct:
        return verdict.with_reading(explanation=finding.sentence)
    if verdict.correct and verdict.doubt and verdict.doubt in (evidence.suspicion, evidence.unease):
        return verdict.with_reading(explanation=f"No la doy por buena porque {verdict.doubt}.")
    return verdict


def _wants_sentence(verdict: Verdict) -> bool:
    """Asked to praise a doubtful green, the model credits it with the rest of the solution."""
    is_doubtful_green = verdict.correct == "si" and verdict.doubt and verdict.chances
    return not (verdict.explanation or is_doubtful_green)


def _finished(verdict: Verdict, started: float) -> Verdict:
    if verdict.correct and not verdict.explanation:
        said = remark.by_code(verdict.correct, verdict.submission, is_doubtful=bool(verdict.doubt))
        verdict = verdict.with_reading(explanation=said)
    verdict = replace(verdict, seconds=time.monotonic() - started)
    reading = verdict.reading or Reading()
    log.info(
        "correcta: %s, clara: %s%s; %d llamadas a la IA, %.1f s",
        reading.correct or "ilegible",
        reading.clear or "ilegible",
        ", para revisar" if verdict.needs_review else "",
        len(verdict.calls),
        verdict.seconds,
    )
    return verdict


class Judge:
    def __init__(self, chat: ChatModel, queue: ModelQueue, encoders: Encoders) -> None:
        self.chat = chat
        self.queue = queue
        self._encoders = encoders

    async def run(self, submission: Submission, owner: int) -> AsyncGenerator[Verdict]:
        """Each value is the whole verdict so far. A failure is a verdict with `error`."""
        started, evidence = time.monotonic(), await self._examine(submission)
        verdict = _by_code(submission, evidence)
        if not evidence.is_enough:
            try:
                with self.queue.ticket(owner) as ticket:
                    async for place in ticket.places():
                        yield Verdict(submission, place=place)
                    yield Verdict(submission)
                    verdict = await self._correctness(Verdict(submission), evidence)
                    if light := verdict.correct:
                        if not evidence.clear:
                            yield verdict
                        verdict = await self._clarity(verdict, evidence)
                        if _wants_sentence(verdict):
                            yield verdict
                            verdict = await self._sentence(verdict, light)
            except ChatModelError as error:
                log.warning("%s", error.for_console)
                yield replace(verdict, error=str(error))
                return
        yield _finished(verdict, started)

    async def whole(self, submission: Submission, owner: int) -> Verdict:
        async with aclosing(self.run(submission, owner)) as steps:
            return [verdict async for verdict in steps][-1]

    async def without_model(self, submission: Submission) -> Verdict | None:
        """The finished verdict, if code can give it."""
        started, evidence = time.monotonic(), await asyncio.to_thread(deciding.glance, submission)
        return _finished(_by_code(submission, evidence), started) if evidence.is_enough else None

    async def in_class(self, submission: Submission, owner: int, share: float) -> Verdict:
        """With a `share` of the server, behind people who wait.

        Queueing twice makes a class's calls go in waves of one kind, so that the server keeps the
        question from one answer to the next. Only an orange gets a sentence from the model.
        """
        with self.queue.ticket(owner, background=True, share=share) as ticket:
            await ticket.turn()
            started, evidence = time.monotonic(), await self._examine(submission)
            verdict = await self._clarity(Verdict(submission), evidence)
            spent = time.monotonic() - started
        with self.queue.ticket(owner, background=True, share=share) as ticket:
            await ticket.turn()
            started = time.monotonic() - spent
            verdict = await self._correctness(verdict, evidence)
            if verdict.correct == "parcial" and _wants_sentence(verdict):
                verdict = await self._sentence(verdict, verdict.correct)
        return _finished(verdict, started)

    async def check_server(self, owner: int) -> None:
        """If it fails on the examples alone too, no answer is to blame, whatever its error says."""
        with self.queue.ticket(owner) as ticket:
            await ticket.turn()
            try:
                await self.chat.complete(prompts.for_correctness(Submission()))
            except ChatModelError as error:
                raise ChatModelAwayError(str(error)) from error

    async def reworded(self, submission: Submission, owner: int, layout: int) -> Verdict:
        """The model's lights, asked in another way, even where code could decide."""
        evidence = await self._examine(submission, may_decide=False)
        with self.queue.ticket(owner) as ticket:
            await ticket.turn()
            started = time.monotonic()
            verdict = await self._clarity(Verdict(submission), evidence, layout)
            return _finished(await self._correctness(verdict, evidence, layout), started)

    async def _examine(self, submission: Submission, *, may_decide: bool = True) -> Evidence:
        return await asyncio.to_thread(
            deciding.examine, self._encoders, submission, may_decide=may_decide
        )

    async def _clarity(self, verdict: Verdict, evidence: Evidence, layout: int = 0) -> Verdict:
        clear, calls = evidence.clear, verdict.calls
        if not clear:
            prompt = prompts.for_clarity(verdict.submission, layout)
            choice = await choose(self.chat, prompt, prompts.CLARITIES)
            clear = clarity.by_model(choice, verdict.submission.answer)
            calls += _calls("clear", choice)
        return replace(verdict.with_reading(clear=clear), calls=calls)

    async def _correctness(self, verdict: Verdict, evidence: Evidence, layout: int = 0) -> Verdict:
        prompt = prompts.for_correctness(verdict.submission, layout)
        choice = await choose(self.chat, prompt, prompts.MARKS)
        decision = deciding.by_model(evidence, choice)
        verdict = replace(
            verdict.with_reading(correct=decision.light),
            doubt=decision.doubt,
            finding=evidence.finding,
            chances=decision.chances,
            calls=verdict.calls + _calls("correct", choice),
        )
        return _explained_by_code(verdict, evidence)

    async def _sentence(self, verdict: Verdict, light: Light) -> Verdict:
        """The lights stand even if this fails."""
        try:
            completion = await self.chat.complete(prompts.for_sentence(verdict.submission, light))
        except ChatModelError as error:
            log.warning("sin frase de la IA: %s", error.for_console)
            return verdict
        said = sentence.first_sentence(completion)
        objection = await asyncio.to_thread(
            sentence.objection, self._encoders, said, light, verdict.submission
        )
        verdict = replace(
            verdict, calls=(*verdict.calls, Call("sentence", completion, (), objection))
        )
        return verdict if objection else verdict.with_reading(explanation=said)
