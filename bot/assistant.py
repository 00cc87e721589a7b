"""The one entry point: safety, access and limits first, and only then is a request accepted."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from async_lru import alru_cache

from bot.errors import PinsapaError, StorageError
from bot.language.text import tidy
from bot.people import Channel, Login, Person
from bot.reply import Incoming, Reply
from bot.requests import Request
from bot.routing.router import route
from bot.routing.turn import Decision, Help, School, Stop
from bot.runner import Runner
from bot.safety import gate
from bot.safety.concern import Distress
from bot.safety.welfare import QUIET_SECONDS
from bot.store import Store
from bot.wording import common, progress, safety

log = logging.getLogger("pinsapa.peticiones")

ALERT_SECONDS = 4  # A child does not wait longer than this for the helplines.

Notify = Callable[[Login, Reply], Awaitable[bool]]


class _NotToldError(Exception):
    """Raised so that a failed alert is not remembered as sent."""


class Assistant:
    def __init__(self, school: School, store: Store, runner: Runner) -> None:
        self.settings = school.settings
        self.notify: Notify | None = None  # Set by a front end that can write first.
        self._school = school
        self._store = store
        self._runner = runner
        self._alert_once = alru_cache(maxsize=1024, ttl=QUIET_SECONDS)(self._alert)

    async def receive(self, incoming: Incoming) -> Reply | Request | None:
        """An immediate reply, or a stored request to `watch`, or nothing to say."""
        incoming = replace(incoming, text=tidy(incoming.text).strip())
        match decision := await self._decide(incoming):
            case Help():
                return safety.helplines(
                    decision.kind, await self._tell_someone(incoming, decision.who)
                )
            case Stop():
                self._runner.cancel(request_id=decision.request_id, person=decision.person)
                return decision.reply
            case Request():
                self._runner.start(decision)
        return decision

    async def _decide(self, incoming: Incoming) -> Decision:
        try:
            return await self._store.run(route, self._school, incoming)
        except StorageError as error:
            log.error("%s", error)
            concern = await asyncio.to_thread(gate.assess, self._school.models, incoming.text)
            if isinstance(concern, Distress):
                return Help(concern, None)
            return common.problem(error) if incoming.is_addressed else None
        except PinsapaError as error:
            return common.problem(error)

    async def _tell_someone(self, incoming: Incoming, who: Person | None) -> safety.Told:
        if not who:
            return "nobody"
        told: safety.Told = "nobody"
        login, name = incoming.login, incoming.name or who.name
        try:
            if login.channel == "web":
                await self._store.run(self._school.welfare.note, who.id, name)
                told = "staff_page"
            if login.channel != "terminal":
                described = (
                    f"{name} (id {login.key})"
                    if login.channel == "telegram"
                    else f"{name} (página del aula)"
                )
                await self._alert_once(login, described)
                told = "contact"
        except (_NotToldError, StorageError):
            pass
        return told

    async def _alert(self, _login: Login, who: str) -> None:
        if not (self.notify and self.settings.welfare_ids):
            raise _NotToldError
        alert = safety.alert(who, time.time())
        sending = [
            asyncio.wait_for(self.notify(Login("telegram", str(contact)), alert), ALERT_SECONDS)
            for contact in self.settings.welfare_ids
        ]
        if True not in await asyncio.gather(*sending, return_exceptions=True):
            raise _NotToldError

    async def watch(self, request: Request) -> AsyncGenerator[tuple[Reply, bool]]:
        """The reply so far, and whether it is the last. Say `delivered` once that one is."""
        async with aclosing(self._runner.watch(request)) as states:
            async for state in states:
                yield await asyncio.to_thread(progress.render, state), state.state != "running"

    async def delivered(self, request: Request) -> None:
        await self._quietly(self._school.requests.mark_delivered, request.id)

    async def relocate(self, request: Request, location: Mapping[str, Any]) -> None:
        """Remember the message that shows a request, to go on with it after a restart."""
        await self._quietly(self._school.requests.relocate, request.id, location)

    async def move_group(self, old: str, new: str) -> None:
        await self._quietly(self._school.classroom.move, old, new)

    async def _quietly(self, change: Callable[..., None], *arguments: object) -> None:
        try:
            await self._store.run(change, *arguments)
        except StorageError as error:
            log.error("%s", error)

    async def unfinished(self, channel: Channel, owner: Person | None = None) -> list[Request]:
        """Accepted requests whose reply is still owed. Without an `owner`, they run again."""
        owed = await self._store.run(self._school.requests.undelivered, channel, owner and owner.id)
        for request in () if owner else owed:
            self._runner.start(request)
        return owed

    async def request(self, request_id: str, owner: Login) -> Request | None:
        person = await self.person(owner)
        request = await self._store.run(self._school.requests.get, request_id)
        return request if request and person and request.person == person.id else None

    async def person(self, login: Login) -> Person | None:
        return await self._store.run(self._school.people.find, login)

    async def is_personal_code(self, code: str, channel: Channel) -> bool | None:
        """Whether a code is already someone's own key; None if it admits nobody."""
        row = await self._store.run(self._school.people.invitation, code, channel)
        return None if row is None else row["holder"] is not None

    async def enter(self, code: str, login: Login, name: str) -> Person | None:
        return await self._store.run(self._school.people.redeem, code, login, name)

    async def leave(self, login: Login) -> None:
        await self._store.run(self._school.people.log_out, login)

    async def console_code(self, channel: Channel) -> str | None:
        return await self._store.run(self._school.people.console_code, channel)

    async def expire(self) -> None:
        def erase_what_is_old() -> None:
            school, before = self._school, time.time() - self.settings.retention_days * 86_400
            if (
                school.requests.expire(before)
                + school.welfare.expire(before)
                + school.dialogs.expire()
                + school.people.expire()
            ):
                self._store.scrub()

        await self._quietly(erase_what_is_old)
