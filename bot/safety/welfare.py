"""Who and when, never what: alerts for the school's welfare contact."""

import time

from bot.store import Store

QUIET_SECONDS = 1800  # One alert for each pupil in this time.


class Welfare:
    """Alerts from the classroom page wait here for staff. Those from Telegram are not stored."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def note(self, person: int, name: str) -> None:
        now = time.time()
        if not self._store.value(
            "SELECT 1 FROM alerts WHERE person = ? AND created > ?", person, now - QUIET_SECONDS
        ):
            self._store.execute("INSERT INTO alerts VALUES (?, ?, ?)", name, now, person)

    def recent(self) -> list[tuple[str, float]]:
        rows = self._store.execute(
            "SELECT name, created FROM alerts ORDER BY created DESC LIMIT 50"
        )
        return [(name, created) for name, created in rows]

    def expire(self, before: float) -> int:
        return self._store.execute("DELETE FROM alerts WHERE created < ?", before).rowcount
