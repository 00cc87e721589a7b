"""The one entry point: a call for help comes first, and only then is a message routed."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.app import wording
from bot.app.router import Router, is_for_us
from bot.core.errors import PinsapaError, StaleError, StorageError
from bot.core.identity import Login
from bot.core.incoming import Incoming
from bot.core.reply import Reply, compose
from bot.jobs.feature import Stop, Turn
from bot.jobs.job import Job, Work
from bot.jobs.runner import Runner
from bot.jobs.stored import Jobs
from bot.jobs.wording import STOPPED, problem
from bot.safety.concern import Assessment
from bot.safety.listener import Listener, Speaker
from bot.safety.wording import helplines, with_gentle_line
from bot.school.calls import alert_about
from bot.school.removals import BarredError
from bot.school.senders import Senders
from bot.school.welfare import Welfare
from bot.spanish.request import is_request
from bot.spanish.text import tidy

log = logging.getLogger("pinsapa.peticiones")

Outcome = Reply | Job[Work] | None

STORE_SECONDS = 2


class Assistant:
    def __init__(
        self,
        router: Router,
        senders: Senders,
        listener: Listener,
        welfare: Welfare,
        jobs: Jobs,
        runner: Runner,
    ) -> None:
        self._router = router
        self._senders = senders
        self._listener = listener
        self._welfare = welfare
        self._jobs = jobs
        self._runner = runner
        self._hearing: WeakValueDictionary[Login, asyncio.Lock] = WeakValueDictionary()
        self._turns: WeakValueDictionary[Login, asyncio.Lock] = WeakValueDictionary()
        # Not stored: it is a guess about a child.
        self._unsure: TTLCache[str, bool] = TTLCache(maxsize=1000, ttl=3600)

    async def receive(self, incoming: Incoming) -> Outcome:
        """An immediate reply, or a job to `watch`, or nothing to say."""
        incoming = replace(incoming, text=tidy(incoming.text).strip())
        try:
            return await self._decide(incoming)
        except StaleError:
            return wording.STALE if incoming.action else replace(wording.STALE, manner="normal")
        except BarredError as error:
            return problem(error).privately()
        except StorageError as error:
            log.error("%s", error)
            trouble = problem(error)
        except PinsapaError as error:
            return problem(error)
        except Exception:  # Silence would be worse than an apology.
            log.exception("fallo inesperado al leer un mensaje")
            trouble = compose(STOPPED["failed"])
        return with_gentle_line(trouble) if incoming.is_addressed else None

    async def watch(self, job: Job[Work]) -> AsyncGenerator[tuple[Reply, bool]]:
        """The reply so far, and whether it is the last."""
        async with aclosing(self._runner.watch(job)) as replies:
            async for reply, is_last in replies:
                yield with_gentle_line(reply) if job.id in self._unsure else reply, is_last

    async def _decide(self, incoming: Incoming) -> Outcome:
        command, text = self._router.split(incoming.text)
        # One at a time, so that nobody's messages keep another's call waiting.
        async with self._hearing.setdefault(incoming.login, asyncio.Lock()):
            heard = await self._hear(incoming, command, text)
        if call := heard.call:
            told = await self._welfare.tell(alert_about(self._senders, incoming, call))
            return helplines(call, told)
        async with self._turns.setdefault(incoming.login, asyncio.Lock()):  # A double tap.
            if await self._jobs.has_seen(incoming.origin):
                return None
            turn = await self._senders.identify(incoming, text)
            decision = await self._router.route(turn, command, heard.unfit)
        match decision:
            case Stop():
                self._runner.cancel(job=decision.job, person=decision.person)
                return decision.reply
            case Job():
                if heard.is_unsure:
                    self._unsure[decision.id] = True
                self._runner.start(decision)
            case Reply() if heard.is_unsure:
                return with_gentle_line(decision)
        return decision

    async def _hear(self, incoming: Incoming, command: str, text: str) -> Assessment:
        """It does not depend on the database, nor wait long for it."""
        if incoming.action or not text:
            return Assessment()
        speaker: Speaker | None
        try:
            # An essay sent for grading must not raise an alert because the database was slow.
            async with asyncio.timeout(None if self._router.grades(command) else STORE_SECONDS):
                speaker = await self._speaker(await self._senders.identify(incoming, text), command)
        except (StorageError, TimeoutError):
            speaker = "member" if incoming.is_addressed or is_request(text) else "chatter"
        return await self._listener.hear(text, speaker) if speaker else Assessment()

    async def _speaker(self, turn: Turn, command: str) -> Speaker | None:
        if await self._router.skips_gate(turn, command):
            return None
        if not is_for_us(turn):
            return "chatter"
        return "member" if await self._senders.is_member(turn) else "stranger"
