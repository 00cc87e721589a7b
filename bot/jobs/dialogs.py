"""What each person's next message is awaited for: one thing at a time."""

import json
import time
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.core.action import Action
from bot.core.store import Store

T = TypeVar("T")

EXPIRY_SECONDS = 900


class Leave(Action, verb="cancel"): ...


class Dialogs:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def read(self, person: int, name: str) -> object:
        sql = "SELECT state FROM dialogs WHERE person = ? AND expires > ?"
        return json.loads(await self._store.value(sql, person, time.time()) or "{}").get(name)

    async def write(self, person: int, name: str, state: object) -> None:
        written = json.dumps({name: state}, ensure_ascii=False)
        expires = time.time() + EXPIRY_SECONDS
        await self._store.run("REPLACE INTO dialogs VALUES (?, ?, ?)", person, written, expires)

    async def close(self, person: int) -> bool:
        sql = "DELETE FROM dialogs WHERE person = ? RETURNING 1"
        return bool(await self._store.run(sql, person))

    async def expire(self, now: float) -> None:
        await self._store.erase(("DELETE FROM dialogs WHERE expires < ?", now))


class Awaited(Generic[T]):
    """One feature's dialog. Its name is stored."""

    def __init__(self, dialogs: Dialogs, name: str, state: type[T]) -> None:
        self._dialogs = dialogs
        self._name = name
        self._adapter = TypeAdapter(state)
        self.close = dialogs.close

    async def get(self, person: int) -> T | None:
        state = await self._dialogs.read(person, self._name)
        return None if state is None else self._adapter.validate_python(state)

    async def open(self, person: int, state: T) -> None:
        await self._dialogs.write(person, self._name, self._adapter.dump_python(state, mode="json"))
