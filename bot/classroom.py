"""Class groups, the exam pause, and each pupil's limit."""

import time

from bot.incoming import Seat
from bot.language.text import bare
from bot.pace import Windows
from bot.people import Person
from bot.store import Store

SAME_MOMENT_SECONDS = 5  # Telegram's dates are not exact.
PUPILS_AN_ADDRESS = 10  # A proxy or a router may give a whole class one address.


class PupilPace:
    """Generous limits that stop one pupil from taking the class's turn."""

    def __init__(self, searches: int) -> None:
        self._searches = Windows(searches, seconds=120)
        self._addresses = Windows(searches * PUPILS_AN_ADDRESS, seconds=120)
        self._posts = Windows(searches // 2, seconds=60)  # A group has 20 messages a minute.
        self._warnings = Windows(1, seconds=60)

    def may_search(self, pupil: Person, seat: Seat | None) -> bool:
        windows = [self._searches.of(pupil.id)]
        if seat:
            windows += map(self._searches.of, (seat.browser, (seat.address, bare(pupil.name))))
            windows.append(self._addresses.of(seat.address))
        return not any(window.delay for window in windows) and all(w.take() for w in windows)

    def may_knock(self, stranger: object) -> bool:
        return self._searches.of(stranger).take()

    def may_post(self, who: object) -> bool:
        return self._posts.of(who).take()

    def should_warn(self, who: object) -> bool:
        return self._warnings.of(who).take()


class Classroom:
    def __init__(self, store: Store) -> None:
        self._store = store

    def is_active(self, chat: str | None) -> bool:
        return bool(self._store.value("SELECT 1 FROM class_groups WHERE chat = ?", chat))

    def teacher_of(self, chat: str | None) -> int | None:
        teacher: int | None = self._store.value(
            "SELECT teacher FROM class_groups WHERE chat = ?", chat
        )
        return teacher

    def activate(self, chat: str, teacher: int) -> None:
        self._store.execute("REPLACE INTO class_groups VALUES (?, ?)", chat, teacher)

    def deactivate(self, chat: str) -> None:
        self._store.execute("DELETE FROM class_groups WHERE chat = ?", chat)

    def move(self, old: str, new: str) -> None:
        """A group gets a new id when it becomes a supergroup."""
        self._store.execute("UPDATE OR REPLACE class_groups SET chat = ? WHERE chat = ?", new, old)
        self._store.execute("UPDATE requests SET class_group = ? WHERE class_group = ?", new, old)
        self._store.execute("UPDATE people SET class_group = ? WHERE class_group = ?", new, old)

    def pause(self, since: float, until: float) -> bool:
        """Not if a later order was given, as when this one waited while the bot was off."""
        later = "SELECT 1 FROM pauses WHERE since BETWEEN ? AND ?"
        if self._store.value(later, since + SAME_MOMENT_SECONDS, time.time()):
            return False
        self._store.execute("DELETE FROM pauses")
        self._store.execute("INSERT INTO pauses VALUES (?, ?)", until, since)
        return True

    def paused_until(self) -> float | None:
        until: float | None = self._store.value(
            "SELECT until FROM pauses WHERE until > ?", time.time()
        )
        return until
