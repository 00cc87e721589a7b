"""What each class asks about: topics and counts by day, never who."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.clock import DAY
from bot.core.store import Store

DAYS_SHOWN = 7
TIED_SECONDS = 1800  # So that erasing oneself just afterwards takes the topic too.


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    is_answered: bool
    times: int


class Topics:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def count(
        self, classes: Iterable[int], topic: str, person: int, *, is_answered: bool
    ) -> None:
        sql = (
            "INSERT INTO topics SELECT id, ?, ?, ?, (SELECT id FROM people WHERE id = ?), ? "
            "FROM classes WHERE id = ?"
        )
        row = (int(time.time() // DAY), topic, is_answered, person, time.time() + TIED_SECONDS)
        await self._store.together(*((sql, *row, each) for each in classes))

    async def recent(self, class_id: int) -> list[Topic]:
        """The commonest first, and then by name: the order of asking could tell who."""
        rows = await self._store.run(
            "SELECT topic, is_answered, count(*) AS total FROM topics WHERE class = ? "
            "AND day >= ? GROUP BY topic, is_answered ORDER BY total DESC, topic",
            *(class_id, time.time() // DAY - DAYS_SHOWN),
        )
        return [Topic(name, bool(is_answered), times) for name, is_answered, times in rows]

    async def expire(self, now: float, before: float) -> None:
        oldest = max(before, now - DAYS_SHOWN * DAY) // DAY
        await self._store.erase(
            (
                "UPDATE topics SET person = NULL, tied_until = NULL WHERE tied_until < ?",
                time.time(),
            ),
            ("DELETE FROM topics WHERE day < ?", oldest),
        )
