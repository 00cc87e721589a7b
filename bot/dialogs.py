"""What each person's next message is awaited for."""

import time
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.judge.dialog import Dialog
from bot.search.request import WikiName
from bot.store import Store

EXPIRY_SECONDS = 900


@dataclass(frozen=True, slots=True)
class _Awaited:
    judging: Dialog | None = None
    topic_for: WikiName | None = None  # After a bare "busca".


_AWAITED = TypeAdapter(_Awaited)


class Dialogs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def _get(self, person: int) -> _Awaited:
        sql = "SELECT state FROM dialogs WHERE person = ? AND expires > ?"
        return _AWAITED.validate_json(self._store.value(sql, person, time.time()) or "{}")

    def judging(self, person: int) -> Dialog | None:
        return self._get(person).judging

    def topic_for(self, person: int) -> WikiName | None:
        return self._get(person).topic_for

    def open(
        self, person: int, judging: Dialog | None = None, topic_for: WikiName | None = None
    ) -> None:
        state = _AWAITED.dump_json(_Awaited(judging, topic_for)).decode()
        expires = time.time() + EXPIRY_SECONDS
        self._store.execute("REPLACE INTO dialogs VALUES (?, ?, ?)", person, state, expires)

    def close(self, person: int) -> bool:
        return bool(self._store.execute("DELETE FROM dialogs WHERE person = ?", person).rowcount)

    def expire(self, now: float) -> int:
        return self._store.execute("DELETE FROM dialogs WHERE expires < ?", now).rowcount
