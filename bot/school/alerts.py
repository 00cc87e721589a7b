"""Who asked for help and when, never what they wrote. Each is kept until it is dealt with."""

import json
import logging
import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from pydantic import TypeAdapter

from bot.core.store import Store

log = logging.getLogger("pinsapa.seguridad")

# unknown: the database could not say who they are.
WayIn = Literal["invitation", "group", "page", "unknown"]

QUIET_SECONDS = 1800  # Sooner than this, only a graver message is announced again.
MAX_NAMES = 100


@dataclass(frozen=True, slots=True)
class Alert:
    sender: str  # A Telegram account, or a browser in one class; apart, if for another.
    names: tuple[str, ...]
    classes: tuple[int, ...]  # Their teachers may read it.
    class_names: tuple[str, ...]
    way_in: WayIn
    address: str  # The Telegram id, or the computer's address.
    first: float
    last: float
    gravity: int
    is_for_another: bool
    messages: int = 1
    told: tuple[int, ...] = ()  # The Telegram ids that it has reached.
    is_dealt_with: bool = False  # And kept only until it reaches the coordinator.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def updated(self, later: "Alert") -> "Alert":
        merged = replace(
            self,
            names=tuple(dict.fromkeys(self.names + later.names))[:MAX_NAMES],
            classes=tuple(dict.fromkeys(self.classes + later.classes)),
            class_names=tuple(dict.fromkeys(self.class_names + later.class_names)),
            last=max(self.last, later.last),
            gravity=max(self.gravity, later.gravity),
            messages=self.messages + 1,
            is_dealt_with=False,
        )
        is_news = merged.gist != self.gist or later.last - self.last > QUIET_SECONDS
        return replace(merged, told=()) if is_news else merged

    @property
    def gist(self) -> object:
        """If this changes, those who were told must be told again."""
        return self.id, self.gravity, self.names


_ALERT = TypeAdapter(Alert)
_LISTS = ("names", "classes", "class_names", "told")


def _readable(rows: list[sqlite3.Row]) -> Iterator[Alert]:
    for row in rows:
        try:
            yield _ALERT.validate_python(
                dict(row) | {name: json.loads(row[name]) for name in _LISTS}
            )
        except (ValueError, TypeError):
            log.error("un aviso de bienestar está dañado, y no puedo leerlo")


class Alerts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def stored(self) -> list[Alert]:
        return list(_readable(await self._store.run("SELECT * FROM alerts")))

    async def save(self, alert: Alert) -> None:
        row = asdict(alert)
        row |= {name: json.dumps(row[name], ensure_ascii=False) for name in _LISTS}
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        await self._store.run(f"REPLACE INTO alerts ({columns}) VALUES ({marks})", *row.values())  # noqa: S608

    async def delete(self, alert: Alert) -> None:
        await self._store.erase(("DELETE FROM alerts WHERE id = ?", alert.id))
