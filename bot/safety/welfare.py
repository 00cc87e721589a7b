"""Who and when, never what: alerts for the school's welfare contact."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from cachetools import TTLCache

from bot.errors import StorageError
from bot.people import Login, Person
from bot.reply import Reply
from bot.store import Store
from bot.tasks import Tasks
from bot.wording.safety import Told, alert

log = logging.getLogger("pinsapa.seguridad")

QUIET_SECONDS = 1800  # One alert for each pupil in this time.
WAIT_SECONDS = 3  # A child waits no longer than this for the helplines; the alert goes on.


class Welfare:
    """Alerts from the classroom page are also kept for staff. Those from Telegram are not."""

    def __init__(self, store: Store, contacts: Collection[int], tasks: Tasks) -> None:
        self.notify: Callable[[Login, Reply], Awaitable[bool]] | None = None
        self._store = store
        self._contacts = contacts
        self._tasks = tasks
        self._sent: TTLCache[Login, asyncio.Task[bool]] = TTLCache(4096, ttl=QUIET_SECONDS)

    async def tell(self, login: Login, person: Person) -> Told:
        told: Told = "nobody"
        if login.channel == "web":
            with suppress(StorageError):
                await self._store.run(self._note, person)
                told = "staff_page"
        if not (self.notify and self._contacts):
            return told
        if not (sending := self._sent.get(login)):
            where = "página del aula" if login.channel == "web" else f"id {login.key}"
            message = alert(f"{person.name} ({where})", time.time())
            sends = [self.notify(Login("telegram", str(key)), message) for key in self._contacts]
            sending = self._sent[login] = self._tasks.spawn(self._any_arrives(login, sends))
        await asyncio.wait([sending], timeout=WAIT_SECONDS)
        return "trying" if not sending.done() else "contact" if sending.result() else told

    async def _any_arrives(self, login: Login, sends: list[Awaitable[bool]]) -> bool:
        if True in await asyncio.gather(*sends, return_exceptions=True):
            return True
        log.error("no se ha podido entregar un aviso de bienestar; ejecuta «pinsapa doctor»")
        self._sent.pop(login, None)
        return False

    def _note(self, person: Person) -> None:
        now, recent = time.time(), "SELECT 1 FROM alerts WHERE person = ? AND created > ?"
        if not self._store.value(recent, person.id, now - QUIET_SECONDS):
            self._store.execute("INSERT INTO alerts VALUES (?, ?, ?)", person.name, now, person.id)

    def recent(self) -> list[tuple[str, float]]:
        rows = self._store.execute(
            "SELECT name, created FROM alerts ORDER BY created DESC LIMIT 50"
        )
        return [(name, created) for name, created in rows]

    def expire(self, before: float) -> int:
        return self._store.execute("DELETE FROM alerts WHERE created < ?", before).rowcount
