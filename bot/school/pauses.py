"""Exam pauses. Each teacher has their own in a class, so nobody's order ends another's."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.store import Store

SAME_MOMENT_SECONDS = 5  # Telegram's dates are not exact.


@dataclass(frozen=True, slots=True)
class Pause:
    class_id: int
    class_name: str
    author: int | None  # None if they are gone. Then it is any of the class's teachers'.
    author_name: str | None
    until: float


class Pauses:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def set(self, class_id: int, author: int, since: float, until: float) -> bool:
        """Not if they gave a later order, as when this one waited while the bot was off."""
        return bool(
            await self._store.run(
                "INSERT INTO pauses VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
                "SET since = excluded.since, until = excluded.until "
                "WHERE since NOT BETWEEN ? AND ? RETURNING 1",
                *(class_id, author, since, until, since + SAME_MOMENT_SECONDS, time.time()),
            )
        )

    async def lift(self, class_id: int, author: int | None) -> None:
        sql = "UPDATE pauses SET until = 0 WHERE class = ? AND author IS ?"
        await self._store.run(sql, class_id, author)

    async def running(self, classes: Iterable[int]) -> list[Pause]:
        """The one that ends last comes first."""
        rows = await self._store.run(
            "SELECT class, classes.name, author, people.name, until FROM pauses "
            "JOIN classes ON class = classes.id LEFT JOIN people ON author = people.id "
            "WHERE until > ? AND class IN (SELECT value FROM json_each(?)) ORDER BY until DESC",
            *(time.time(), json.dumps([*classes])),
        )
        return [Pause(*row) for row in rows]
