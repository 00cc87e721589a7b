"""Raise an alert, and go on announcing it until each person who should know has been told."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

from bot.errors import StorageError
from bot.people import People
from bot.reply import Reply
from bot.retry import Retry
from bot.safety.alerts import Alert, Alerts
from bot.store import Store
from bot.tasks import Tasks
from bot.wording import alerts as wording
from bot.wording.safety import Told

log = logging.getLogger("pinsapa.seguridad")

Send = Callable[[int, Reply], Awaitable[bool]]

WAIT_SECONDS = 2  # A child waits no longer than this for the helplines; the alert goes on.


class Welfare:
    def __init__(
        self, store: Store, alerts: Alerts, people: People, contacts: Collection[int], tasks: Tasks
    ) -> None:
        self._store = store
        self._alerts = alerts
        self._people = people
        self._contacts = set(contacts)
        self._tasks = tasks
        self._changing = asyncio.Lock()
        self._raised = asyncio.Event()
        self._delivered = asyncio.Event()

    async def waiting(self) -> list[Alert]:
        try:
            return await self._store.run(self._alerts.waiting)
        except StorageError:
            return list(self._alerts.unsaved.values())

    async def tell(self, drafted: Awaitable[Alert | None]) -> Told:
        """What can truly be said to the child, once the alert has arrived or time is up."""
        raising = self._tasks.spawn(self._raise(drafted))
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                if not (alert := await asyncio.shield(raising)):
                    return "nobody"
                if not self._contacts:
                    return "trying" if alert.id in self._alerts.unsaved else "stored"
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
            earlier = next((a for a in await self.waiting() if a.sender == alert.sender), None)
            await self._save(alert := earlier.updated(alert) if earlier else alert)
        await self.remind()
        return alert

    async def _save(self, alert: Alert) -> None:
        self._alerts.unsaved[alert.id] = alert
        with suppress(StorageError):
            await self._store.run(self._alerts.save, alert)
            self._alerts.unsaved.pop(alert.id, None)

    async def remind(self) -> None:
        """Store any that could not be stored, send those owed, and tell the console."""
        async with self._changing:
            for alert in list(self._alerts.unsaved.values()):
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
            arrived = await asyncio.gather(*(self._send(send, *each) for each in owed.items()))
            if all(arrived):
                retry = Retry()
            else:
                log.error("no he podido entregar un aviso de bienestar; sigo intentándolo")
            with suppress(TimeoutError):
                async with asyncio.timeout(None if all(arrived) else retry.next_pause()):
                    await self._raised.wait()

    async def _owed(self) -> dict[int, list[Alert]]:
        owed = defaultdict(list)
        for alert in await self.waiting():
            for key in await self._recipients(alert) - set(alert.told):
                owed[key].append(alert)
        return owed

    async def _recipients(self, alert: Alert) -> set[int]:
        """The coordinator and the pupil's teacher. With no coordinator, the admins stand in."""
        with suppress(StorageError):
            staff = await self._store.run(self._people.on_telegram, alert.teacher)
            stand_ins = self._contacts or await self._store.run(self._people.telegram_admins)
            return self._contacts | {key for key in staff | stand_ins if str(key) != alert.address}
        return self._contacts

    async def _send(self, send: Send, key: int, alerts: list[Alert]) -> bool:
        """A teacher's phone or screen may be in front of a class, so it gets no name."""
        is_contact = key in self._contacts
        if not await send(key, wording.named(alerts) if is_contact else wording.nameless(alerts)):
            return False
        sent = {(alert.id, alert.gravity, alert.is_for_another) for alert in alerts}
        async with self._changing:
            for alert in await self.waiting():
                if (alert.id, alert.gravity, alert.is_for_another) in sent:
                    await self._save(replace(alert, told=(*alert.told, key)))
        delivered, self._delivered = self._delivered, asyncio.Event()
        delivered.set()
        return True
