"""The one entry point: safety, access and limits first, and only then is a request accepted."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from bot.errors import PinsapaError, StorageError
from bot.incoming import Incoming
from bot.invitations import Invitation
from bot.language.text import tidy
from bot.people import Channel, Login, Person
from bot.reply import Reply, compose
from bot.requests import Request
from bot.routing.router import route
from bot.routing.turn import Decision, Help, School, Stop
from bot.runner import Runner
from bot.safety import gate
from bot.safety.concern import Distress
from bot.store import Store
from bot.wording import common, progress, safety

log = logging.getLogger("pinsapa.peticiones")


class Assistant:
    def __init__(self, school: School, store: Store, runner: Runner) -> None:
        self.settings = school.settings
        self.welfare = school.welfare
        self._school = school
        self._store = store
        self._runner = runner

    async def receive(self, incoming: Incoming) -> Reply | Request | None:
        """An immediate reply, or a stored request to `watch`, or nothing to say."""
        incoming = replace(incoming, text=tidy(incoming.text).strip())
        match decision := await self._decide(incoming):
            case Help():
                who = decision.who
                told = await self.welfare.tell(incoming.login, who) if who else "nobody"
                return safety.helplines(decision.kind, told)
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

    async def watch(self, request: Request) -> AsyncGenerator[tuple[Reply, bool]]:
        """The reply so far, and whether it is the last. Say `delivered` once that one is."""
        async with aclosing(self._runner.watch(request)) as states:
            async for state in states:
                try:
                    reply = await asyncio.to_thread(progress.render, state)
                except Exception:  # Silence would be worse than an apology.
                    log.exception("fallo inesperado al redactar una respuesta")
                    reply = compose(common.STOPPED["failed"])
                yield reply, state.state != "running"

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

    async def owed(self, channel: Channel, owner: int | None = None) -> list[Request]:
        """Accepted requests whose reply has not been delivered."""
        return await self._store.run(self._school.requests.undelivered, channel, owner)

    async def resume(self, channel: Channel) -> list[Request]:
        """Run again what the last stop cut short."""
        for request in (owed := await self.owed(channel)):
            self._runner.start(request)
        return owed

    async def request(self, request_id: str, owner: Login) -> Request | None:
        person = await self.person(owner)
        request = await self._store.run(self._school.requests.get, request_id)
        return request if request and person and request.person == person.id else None

    async def person(self, login: Login) -> Person | None:
        return await self._store.run(self._school.people.find, login)

    async def invitation(self, code: str, channel: Channel) -> Invitation | None:
        return await self._store.run(self._school.invitations.find, code, channel)

    async def enter(self, code: str, login: Login, name: str) -> str | None:
        """Returns the key, if this made one."""
        return await self._store.run(self._school.invitations.redeem, code, login, name)

    async def leave(self, login: Login) -> None:
        await self._store.run(self._school.people.log_out, login)

    async def console_code(self, channel: Channel) -> str | None:
        return await self._store.run(self._school.invitations.console_code, channel)

    async def expire(self) -> None:
        def erase_what_is_old() -> None:
            school, before = self._school, time.time() - self.settings.retention_days * 86_400
            erased = school.requests.expire(before) + school.welfare.expire(before)
            erased += school.dialogs.expire() + school.invitations.expire() + school.people.expire()
            if erased:
                self._store.scrub()

        await self._quietly(erase_what_is_old)
