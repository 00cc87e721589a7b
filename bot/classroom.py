"""Class groups, the exam pause, and each pupil's limit."""

import time

from bot.pace import Windows
from bot.store import Store


class PupilPace:
    """Generous limits that stop one pupil from taking the class's turn."""

    def __init__(self, searches: int) -> None:
        self._searches = Windows(searches, seconds=120)
        self._posts = Windows(searches // 2, seconds=60)  # A group has 20 messages a minute.
        self._warnings = Windows(1, seconds=60)

    def may_search(self, who: object) -> bool:
        return self._searches.of(who).take()

    def may_post(self, who: object) -> bool:
        return self._posts.of(who).take()

    def should_warn(self, who: object) -> bool:
        return self._warnings.of(who).take()


class Classroom:
    def __init__(self, store: Store) -> None:
        self._store = store

    def is_active(self, chat: str | None) -> bool:
        return bool(self._store.value("SELECT 1 FROM class_groups WHERE chat = ?", chat))

    def is_in_a_group(self, person: int) -> bool:
        """Whether someone has searched in a group that is still active."""
        sql = (
            "SELECT 1 FROM requests JOIN class_groups ON chat = class_group WHERE person "
            "= ? LIMIT 1"
        )
        return bool(self._store.value(sql, person))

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
