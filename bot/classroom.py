"""Class groups, the exam pause, and each pupil's limit."""

import time

from cachetools import TTLCache

from bot.pace import Window
from bot.store import Store

LIMIT_SECONDS = 120


class Classroom:
    def __init__(self, store: Store, searches_each: int) -> None:
        self._store = store
        self._searches_each = searches_each
        self._recent: TTLCache[object, Window] = TTLCache(maxsize=10_000, ttl=LIMIT_SECONDS)

    def is_active(self, chat: str) -> bool:
        return bool(self._store.value("SELECT 1 FROM class_groups WHERE chat = ?", chat))

    def activate(self, chat: str) -> None:
        self._store.execute("REPLACE INTO class_groups VALUES (?)", chat)

    def deactivate(self, chat: str) -> None:
        self._store.execute("DELETE FROM class_groups WHERE chat = ?", chat)

    def move(self, old: str, new: str) -> None:
        """A group gets a new id when it becomes a supergroup."""
        self._store.execute("UPDATE OR REPLACE class_groups SET chat = ? WHERE chat = ?", new, old)
        self._store.execute("UPDATE requests SET class_group = ? WHERE class_group = ?", new, old)

    def pause(self, minutes: int) -> float:
        until = time.time() + 60 * minutes
        self._store.execute("DELETE FROM pauses")
        self._store.execute("INSERT INTO pauses VALUES (?)", until)
        return until

    def paused_until(self) -> float | None:
        until: float | None = self._store.value(
            "SELECT until FROM pauses WHERE until > ?", time.time()
        )
        return until

    def allows(self, who: object) -> bool:
        """Count one more request from someone, if they are within their limit."""
        window = self._recent.get(who) or Window(self._searches_each, LIMIT_SECONDS)
        self._recent[who] = window
        return window.take()
