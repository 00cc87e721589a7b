"""Who asked for help and when, never what they wrote. Each is kept until it is dealt with."""

import json
import secrets
import sqlite3
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from bot.people import Person, Role
from bot.store import Store

# unknown: the database could not say who they are.
WayIn = Literal["invitation", "group", "page", "unknown"]

QUIET_SECONDS = 1800  # Sooner than this, only a graver message is announced again.
MAX_NAMES = 100


@dataclass(frozen=True, slots=True)
class Alert:
    sender: str  # A Telegram account, or a browser in one teacher's lesson.
    names: tuple[str, ...]
    way_in: WayIn
    address: str  # The Telegram id, or the computer's address.
    teacher: int | None  # None if it is not known, and then any teacher may read the alert.
    first: float
    last: float
    gravity: int
    is_for_another: bool
    messages: int = 1
    told: tuple[int, ...] = ()  # The Telegram ids that it has reached.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def updated(self, later: "Alert") -> "Alert":
        merged = replace(
            self,
            names=tuple(dict.fromkeys(self.names + later.names))[:MAX_NAMES],
            last=max(self.last, later.last),
            gravity=max(self.gravity, later.gravity),
            is_for_another=self.is_for_another and later.is_for_another,
            messages=self.messages + 1,
        )
        is_graver = (merged.gravity, merged.is_for_another) != (self.gravity, self.is_for_another)
        is_news = is_graver or later.last - self.last > QUIET_SECONDS
        return replace(merged, told=()) if is_news else merged

    def is_for(self, reader: Person) -> bool:
        is_theirs = reader.is_staff and self.teacher in (None, reader.id)
        return is_theirs or reader.is_coordinator or reader.role == Role.ADMIN


def _alert(row: sqlite3.Row) -> Alert:
    fields: dict[str, Any] = dict(row)
    fields |= {name: tuple(json.loads(row[name])) for name in ("names", "told")}
    return Alert(**fields)


class Alerts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.unsaved: dict[str, Alert] = {}  # While the database cannot be written.

    def waiting(self) -> list[Alert]:
        """All of them, oldest first, so that no flood of later ones hides any."""
        stored = {a.id: a for a in map(_alert, self._store.execute("SELECT * FROM alerts"))}
        return sorted((stored | self.unsaved).values(), key=lambda alert: alert.first)

    def save(self, alert: Alert) -> None:
        row = asdict(alert) | {
            "names": json.dumps(alert.names, ensure_ascii=False),
            "told": json.dumps(alert.told),
        }
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self._store.execute(f"REPLACE INTO alerts ({columns}) VALUES ({marks})", *row.values())  # noqa: S608

    def close(self, alert: Alert) -> None:
        self._store.execute("DELETE FROM alerts WHERE id = ?", alert.id)
        self.unsaved.pop(alert.id, None)
        self._store.scrub()
