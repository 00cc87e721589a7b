"""Search, judge, evaluate or check from a terminal."""

import asyncio
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict

from bot.app.assistant import Assistant
from bot.app.doctor import Checkup
from bot.app.status import checks
from bot.app.wiring import open_services
from bot.core.errors import ChatModelError, PinsapaError
from bot.core.identity import Login
from bot.core.incoming import Incoming
from bot.core.reply import Block, Reply, line
from bot.core.settings import Settings, env_path
from bot.jobs.job import Job
from bot.judge import deciding
from bot.judge.form import read_form
from bot.judge.service import Judge
from bot.judge.submission import NAMES, Submission
from bot.models.chat.switch import EngineUse
from bot.models.encoders import Encoders
from handlers.cli.evaluate import evaluate
from handlers.cli.parts import finish_loading
from handlers.cli.render import plain
from handlers.telegram.client import CHECKS

TERMINAL = Login("terminal", "")


def _print(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if block.kind not in ("hint", "status"):
            print(plain(block))


async def _show(assistant: Assistant, incoming: Incoming) -> Reply:
    """Print the quote as soon as there is one, and the rest at the end."""
    outcome = await assistant.receive(incoming)
    printed: tuple[Block, ...] = ()
    if isinstance(outcome, Job):
        async for outcome, _ in assistant.watch(outcome):  # noqa: B020 (the last reply is the outcome)
            kinds = [block.kind for block in outcome.blocks]
            if "quote" in kinds and not printed:
                _print(printed := outcome.blocks[: kinds.index("quote") + 1])
    reply = outcome if isinstance(outcome, Reply) else Reply(())
    _print(reply.blocks[len(printed) :])
    _print(line(b.label) for row in reply.buttons for b in row if b.purpose == "option")
    return reply


def _submission(words: list[str]) -> Submission:
    # Three quoted arguments are the three fields.
    is_apart = len(words) in (3, 4) and not any("|" in word for word in words[:2])
    submission = Submission(*words) if is_apart else read_form(" ".join(words))
    if submission.missing:
        raise PinsapaError(
            f'Falta la {NAMES[submission.missing]}. Uso: pinsapa juzga "asignatura | pregunta | '
            'respuesta"'
        )
    return submission


async def _ask(assistant: Assistant, incoming: Incoming, *, with_audit: bool) -> bool:
    reply = await _show(assistant, incoming)
    actions = {b.purpose: b.action for row in reply.buttons for b in row}
    if with_audit and (action := actions.get("audit")):
        print()
        await _show(assistant, Incoming(TERMINAL, action=action.token))
    return "retry" not in actions


async def _wait_for_model(judge: Judge) -> None:
    """Beforehand, so that a download counts against neither a deadline nor a timing."""
    with suppress(ChatModelError):  # The job itself names the cause.
        await judge.chat.served()


async def _doctor(settings: Settings, encoders: Encoders, engine: EngineUse) -> bool:
    await asyncio.to_thread(encoders.load)
    async with open_services(
        settings, encoders, settings.database, engine=engine, front_end_checks=CHECKS
    ) as services:
        checkup = await anext(services.doctor.run(Checkup()))
    _print([line(f"Ajustes: {env_path()}"), *checks(checkup)])
    return all(check.level != "fault" for check in checkup.checks)


async def do_job(settings: Settings, encoders: Encoders, options: Namespace) -> bool:
    """Whether it went well. Only the doctor opens the database: the rest keep nothing."""
    # A verdict is worth waiting for a download; a quote or a checkup is not.
    may_download = options.job in ("juzga", "evalua")
    engine = EngineUse(encoders.cache, may_download, is_awaited=True)
    if options.job == "doctor":
        return await _doctor(settings, encoders, engine)
    await finish_loading(encoders)
    async with open_services(settings, encoders, engine=engine) as services:
        if options.job == "evalua":
            if not options.file or options.file.is_file():
                await _wait_for_model(services.judge)
            return await evaluate(services.judge, options.file)
        if options.job == "juzga":
            submission = _submission(options.words)
            incoming = Incoming(TERMINAL, "/juzga", form=asdict(submission))
            if not deciding.glance(submission).is_enough:
                await _wait_for_model(services.judge)
        else:
            incoming = Incoming(TERMINAL, f"/busca {' '.join(options.words)}")
        return await _ask(services.reception.assistant, incoming, with_audit=options.audit)
