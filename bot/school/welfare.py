"""Raise an alert, and go on announcing it until each person who should know has been told."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import StorageError
from bot.core.identity import Person
from bot.core.reply import Reply
from bot.core.retry import HALF_AN_HOUR, Retry
from bot.core.tasks import Tasks
from bot.safety.wording import Told
from bot.school.alerts import Alert, Alerts
from bot.school.classes import Classes
from bot.school.people import People
from bot.school.wording import alerts as wording

log = logging.getLogger("pinsapa.seguridad")

Send = Callable[[int, Reply], Awaitable[bool]]

WAIT_SECONDS = 2  # A child waits no longer than this for the helplines; the alert goes on.


class Welfare:
    def __init__(
        self,
        alerts: Alerts,
        people: People,
        classes: Classes,
        contacts: Collection[int],
        tasks: Tasks,
    ) -> None:
        self._alerts = alerts
        self._people = people
        self._classes = classes
        self._contacts = set(contacts)
        self._tasks = tasks
        self._unsaved: dict[str, Alert] = {}  # While the database cannot be written.
        self._changing = asyncio.Lock()
        self._raised = asyncio.Event()
        self._delivered = asyncio.Event()

    async def _every(self) -> list[Alert]:
        stored: dict[str, Alert] = {}
        with suppress(StorageError):
            stored = {alert.id: alert for alert in await self._alerts.stored()}
        return sorted((stored | self._unsaved).values(), key=lambda alert: alert.first)

    async def waiting(self) -> list[Alert]:
        """All of them, oldest first, so that no flood of later ones hides any."""
        return [alert for alert in await self._every() if not alert.is_dealt_with]

    async def close(self, seen: Alert, by: Person) -> bool:
        """Not if a message has been added to it since it was seen."""
        async with self._changing:
            for alert in await self.waiting():
                if (alert.id, alert.messages) == (seen.id, seen.messages):
                    told = tuple(self._contacts) if by.is_coordinator else alert.told
                    await self._save(replace(alert, is_dealt_with=True, told=told))
                    return True
        return False

    async def tell(self, drafted: Awaitable[Alert | None]) -> Told:
        """What can truly be said to the child, once the alert has arrived or time is up."""
        raising = self._tasks.spawn(self._raise(drafted))
        with suppress(Exception):  # The task logs its own failure, and helplines must follow.
            async with asyncio.timeout(WAIT_SECONDS):
                if not (alert := await asyncio.shield(raising)):
                    return "nobody"
                if not any(alert.names) and alert.way_in == "unknown":
                    return "nameless"
                if not self._contacts:
                    return "trying" if alert.id in self._unsaved else "stored"
                await self._arrival(alert)
                return "contact"
        return "trying"

    async def _arrival(self, alert: Alert) -> None:
        while True:
            delivered = self._delivered
            told = {key for a in await self.waiting() if a.id == alert.id for key in a.told}
            if told & self._contacts:
                return
            await delivered.wait()

    async def _raise(self, drafted: Awaitable[Alert | None]) -> Alert | None:
        if not (alert := await drafted):
            return None
        async with self._changing:
            earlier = next((a for a in await self._every() if a.sender == alert.sender), None)
            await self._save(alert := earlier.updated(alert) if earlier else alert)
        await self.remind()
        return alert

    async def _save(self, alert: Alert) -> None:
        """One that is dealt with goes, once the coordinator has it: its teacher may be the harm."""
        is_owed = self._contacts and not self._contacts.intersection(alert.told)
        write = self._alerts.delete if alert.is_dealt_with and not is_owed else self._alerts.save
        self._unsaved[alert.id] = alert
        with suppress(StorageError):
            await write(alert)
            del self._unsaved[alert.id]

    async def remind(self) -> None:
        """Store any that could not be stored, send those owed, and tell the console."""
        async with self._changing:
            for alert in list(self._unsaved.values()):
                await self._save(alert)
        self._raised.set()
        if count := len(await self.waiting()):
            log.warning("%s Se leen con /avisos o en la página del aula.", wording.notice(count))

    async def deliver(self, send: Send) -> None:
        """For as long as Telegram is served."""
        retry = Retry()
        while True:
            self._raised.clear()
            owed = await self._owed()
            has_tired = retry.failures >= HALF_AN_HOUR
            arrived = await asyncio.gather(
                *(self._send(send, *each, has_tired=has_tired) for each in owed.items())
            )
            if all(arrived):
                retry = Retry()
            with suppress(TimeoutError):
                async with asyncio.timeout(None if all(arrived) else retry.next_pause()):
                    await self._raised.wait()

    async def _owed(self) -> dict[int, list[Alert]]:
        owed = defaultdict(list)
        for alert in await self._every():
            for key in (self._contacts | await self._staff_for(alert)) - set(alert.told):
                owed[key].append(alert)
        return owed

    async def _staff_for(self, alert: Alert) -> set[int]:
        """The pupil's teachers. With no coordinator, the admins stand in."""
        if alert.is_dealt_with:
            return set()
        staff = set() if self._contacts else set(self._people.configured_admins)
        with suppress(StorageError):
            teachers = [t.id for each in alert.classes for t in await self._classes.teachers(each)]
            staff |= await self._people.on_telegram(*teachers)
            staff |= set() if self._contacts else await self._people.telegram_admins()
        return {key for key in staff if str(key) != alert.address}

    async def _send(self, send: Send, key: int, alerts: list[Alert], *, has_tired: bool) -> bool:
        """A teacher's phone or screen may be in front of a class, so it gets no name."""
        is_contact = key in self._contacts
        if not await send(key, wording.named(alerts) if is_contact else wording.nameless(alerts)):
            if is_contact:
                log.error("no consigo entregar un aviso de bienestar a %d; sigo intentándolo", key)
            if is_contact or not has_tired:
                return False
        async with self._changing:
            for alert in await self._every():
                if alert.gist in (sent.gist for sent in alerts):
                    await self._save(replace(alert, told=(*alert.told, key)))
        delivered, self._delivered = self._delivered, asyncio.Event()
        delivered.set()
        return True
