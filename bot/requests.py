"""Accepted requests: their state, where the reply goes, and the work so far with its audit."""

import json
import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from bot.doctor import Checkup
from bot.judge.batch import Batch
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.people import Channel
from bot.search.answer import Answer
from bot.store import Store

Work = Answer | Verdict | Repeats | Batch | Checkup
State = Literal["running", "finished", "delivered"]
StopReason = Literal["cancelled", "late", "failed"]

FOLLOW_UP_SECONDS = 1800
_WORK: TypeAdapter[Work] = TypeAdapter(Annotated[Work, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class Request:
    person: int
    channel: Channel
    group: str | None
    work: Work
    location: Mapping[str, Any]  # Where the reply goes, in its front end's own terms.
    state: State = "running"
    stopped: StopReason | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))


def _request(row: sqlite3.Row) -> Request:
    work, location = _WORK.validate_json(row["work"]), json.loads(row["location"])
    return Request(
        row["person"],
        row["channel"],
        row["class_group"],
        work,
        location,
        row["state"],
        row["stopped"],
        row["id"],
    )


class Requests:
    def __init__(self, store: Store) -> None:
        self._store = store

    def _where(self, condition: str, *values: object) -> list[Request]:
        rows = self._store.execute(f"SELECT * FROM requests WHERE {condition}", *values)  # noqa: S608
        return [_request(row) for row in rows]

    def add(self, request: Request, origin: str | None) -> Request:
        self._store.execute(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            request.id,
            request.person,
            request.channel,
            request.group,
            origin,
            time.time(),
            request.state,
            request.work.kind,
            json.dumps(request.location),
            _WORK.dump_json(request.work).decode(),
        )
        return request

    def save(self, request: Request) -> None:
        self._store.execute(
            "UPDATE requests SET state = ?, work = ?, stopped = ? WHERE id = ?",
            request.state,
            _WORK.dump_json(request.work).decode(),
            request.stopped,
            request.id,
        )

    def relocate(self, request_id: str, location: Mapping[str, Any]) -> None:
        self._store.execute(
            "UPDATE requests SET location = ? WHERE id = ?", json.dumps(location), request_id
        )

    def mark_delivered(self, request_id: str) -> None:
        """From here on a class's names are not needed."""
        if request := self.get(request_id):
            if isinstance(request.work, Batch):
                request = replace(request, work=request.work.without_names())
                self._store.scrub()
            self.save(replace(request, state="delivered"))

    def get(self, request_id: str) -> Request | None:
        return next(iter(self._where("id = ?", request_id)), None)

    def has_seen(self, origin: str | None) -> bool:
        return bool(self._store.value("SELECT 1 FROM requests WHERE origin = ?", origin))

    def undelivered(self, channel: Channel, person: int | None) -> list[Request]:
        condition = "state != 'delivered' AND channel = ? AND person = coalesce(?, person)"
        return self._where(f"{condition} ORDER BY created", channel, person)

    def is_running_for(self, person: int) -> bool:
        return bool(
            self._store.value(
                "SELECT 1 FROM requests WHERE person = ? AND state = 'running'", person
            )
        )

    def under_discussion(self, person: int, group: str | None) -> Answer | None:
        """The last quote that this person got in this chat, if it is recent."""
        found = self._where(
            "person = ? AND class_group IS ? AND created > ? AND json_extract(work, '$.outcome') "
            "= 'quoted' "
            "ORDER BY created DESC LIMIT 1",
            person,
            group,
            time.time() - FOLLOW_UP_SECONDS,
        )
        return next((request.work for request in found if isinstance(request.work, Answer)), None)

    def recent_subjects(self, person: int) -> list[str]:
        rows = self._store.execute(
            "SELECT coalesce(json_extract(work, '$.submission.subject'), "
            "json_extract(work, '$.entries[0].submission.subject')) FROM requests "
            "WHERE person = ? AND kind IN ('verdict', 'batch') ORDER BY created DESC LIMIT 50",
            person,
        )
        return list(dict.fromkeys(row[0] for row in rows))

    def counts_since(self, moment: float) -> dict[str, int]:
        sql = (
            "SELECT kind, count(*) FROM requests WHERE created >= ? "
            "AND json_extract(work, '$.outcome') IS NOT 'offered' GROUP BY kind"
        )
        return dict(self._store.execute(sql, moment).fetchall())

    def expire(self, before: float) -> int:
        return self._store.execute("DELETE FROM requests WHERE created < ?", before).rowcount
