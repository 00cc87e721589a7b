"""The one entry point: safety, access and limits first, and only then is a request accepted."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import Any, TypeVar

from cachetools import TTLCache

from bot.clock import SteadyClock
from bot.errors import PinsapaError, StorageError
from bot.incoming import Incoming
from bot.invitations import Invitation
from bot.language.text import tidy
from bot.people import DAY, Channel, Login, Person
from bot.reply import Reply, compose
from bot.requests import Request
from bot.routing.commands import split_command
from bot.routing.router import is_link, route
from bot.routing.sender import Sender, alert_about, alert_about_anyone, identify, is_for_us
from bot.routing.turn import School, Stop
from bot.runner import Runner
from bot.safety.alerts import Alert
from bot.safety.concern import Assessment, Call
from bot.safety.listener import Listener
from bot.safety.welfare import Welfare
from bot.store import Store
from bot.wording import common, progress, safety

log = logging.getLogger("pinsapa.peticiones")

T = TypeVar("T")

STORE_SECONDS = 2


class Assistant:
    def __init__(
        self, school: School, store: Store, runner: Runner, listener: Listener, welfare: Welfare
    ) -> None:
        self.settings = school.settings
        self.welfare = welfare
        self._school = school
        self._store = store
        self._runner = runner
        self._listener = listener
        self._clock = SteadyClock(store.last_written)
        # Not stored: it is a guess about a child.
        self._unsure: TTLCache[str, bool] = TTLCache(maxsize=1000, ttl=3600)

    async def receive(self, incoming: Incoming) -> Reply | Request | None:
        """An immediate reply, or a stored request to `watch`, or nothing to say."""
        incoming = replace(incoming, text=tidy(incoming.text).strip())
        try:
            return await self._decide(incoming)
        except StorageError as error:
            log.error("%s", error)
            trouble = common.problem(error)
        except PinsapaError as error:
            return common.problem(error)
        except Exception:  # Silence would be worse than an apology.
            log.exception("fallo inesperado al leer un mensaje")
            trouble = compose(common.STOPPED["failed"])
        return safety.with_gentle_line(trouble) if incoming.is_addressed else None

    async def _decide(self, incoming: Incoming) -> Reply | Request | None:
        heard = await self._hear(incoming)
        if heard.call:
            return safety.helplines(
                heard.call, await self.welfare.tell(self._alert(incoming, heard.call))
            )
        match decision := await self._store.run(route, self._school, incoming, heard.unfit):
            case Stop():
                self._runner.cancel(request_id=decision.request_id, person=decision.person)
                return decision.reply
            case Request():
                if heard.is_unsure:
                    self._unsure[decision.id] = True
                self._runner.start(decision)
            case Reply() if heard.is_unsure:
                return safety.with_gentle_line(decision)
        return decision

    async def _hear(self, incoming: Incoming) -> Assessment:
        """It does not depend on the database, nor wait long for it."""
        text = split_command(incoming.text)[1]
        if incoming.action or not text or is_link(incoming):
            return Assessment()
        sender = Sender(None, in_class=False, is_member=True, is_grading=False)
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(STORE_SECONDS):
                sender = await self._store.run(identify, self._school, incoming)
        if sender.is_grading:
            return Assessment()
        if not is_for_us(incoming, sender):
            return await self._listener.hear(text, "chatter")
        return await self._listener.hear(text, "member" if sender.is_member else "stranger")

    async def _alert(self, incoming: Incoming, call: Call) -> Alert | None:
        if incoming.login.channel == "terminal":
            return None
        try:
            return await self._store.run(alert_about, self._school, incoming, call)
        except StorageError:
            return alert_about_anyone(incoming, call)

    async def watch(self, request: Request) -> AsyncGenerator[tuple[Reply, bool]]:
        """The reply so far, and whether it is the last. Say `delivered` once that one is."""
        async with aclosing(self._runner.watch(request)) as states:
            async for state in states:
                try:
                    reply = await asyncio.to_thread(progress.render, state)
                except Exception:  # Silence would be worse than an apology.
                    log.exception("fallo inesperado al redactar una respuesta")
                    reply = compose(common.STOPPED["failed"])
                if request.id in self._unsure:
                    reply = safety.with_gentle_line(reply)
                yield reply, state.state != "running"

    async def delivered(self, request: Request) -> None:
        await self._quietly(self._school.requests.mark_delivered, request.id)

    async def relocate(self, request: Request, location: Mapping[str, Any]) -> None:
        """Remember the message that shows a request, to go on with it after a restart."""
        await self._quietly(self._school.requests.relocate, request.id, location)

    async def move_group(self, old: str, new: str) -> None:
        await self._quietly(self._school.classroom.move, old, new)

    async def _quietly(self, work: Callable[..., T], *arguments: object) -> T | None:
        """For what must not stop the bot when the database fails."""
        try:
            return await self._store.run(work, *arguments)
        except StorageError as error:
            log.error("%s", error)
            return None

    async def owed(self, channel: Channel, owner: int | None = None) -> list[Request]:
        """Accepted requests whose reply has not been delivered."""
        return await self._quietly(self._school.requests.undelivered, channel, owner) or []

    async def resume(self, channel: Channel) -> list[Request]:
        """Run again what the last stop cut short."""
        await self._quietly(self._school.requests.count_restart, channel)
        for request in (owed := await self.owed(channel)):
            self._runner.start(request)
        return owed

    async def request(self, request_id: str, owner: Login) -> Request | None:
        person = await self.person(owner)
        request = await self._store.run(self._school.requests.get, request_id)
        return request if request and person and request.person == person.id else None

    async def person(self, login: Login) -> Person | None:
        return await self._quietly(self._school.people.find, login)

    async def invitation(self, code: str, channel: Channel) -> Invitation | None:
        return await self._store.run(self._school.invitations.find, code, channel)

    async def enter(self, code: str, login: Login, name: str) -> str | None:
        """Returns the key, if this made one."""
        return await self._store.run(self._school.invitations.redeem, code, login, name)

    async def leave(self, login: Login) -> None:
        await self._store.run(self._school.people.log_out, login)

    async def console_code(self, channel: Channel) -> str | None:
        return await self._quietly(self._school.invitations.console_code, channel)

    async def expire(self) -> None:
        def erase_what_is_old() -> None:
            school, now = self._school, self._clock.read()
            before = now - self.settings.retention_days * DAY
            erased = school.requests.untie_searches() + school.requests.expire(before)
            erased += school.dialogs.expire(now) + school.invitations.expire(now)
            erased += school.people.expire(now, before)
            if erased:
                self._store.scrub()

        await self._quietly(erase_what_is_old)
