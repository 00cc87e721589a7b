"""Accepted requests: their state, where the reply goes, and the work so far with its audit."""

import json
import logging
import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from cachetools import TTLCache
from pydantic import Field, TypeAdapter

from bot.doctor import Checkup
from bot.judge.batch import Batch
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.people import DAY, Channel
from bot.search.answer import Answer
from bot.store import Store

log = logging.getLogger("pinsapa.peticiones")

Work = Answer | Verdict | Repeats | Batch | Checkup
State = Literal["running", "finished", "delivered"]
StopReason = Literal["cancelled", "late", "failed"]

FOLLOW_UP_SECONDS = 1800
MAX_RESTARTS = 3  # A request that has been cut short more often may be the cause.
NOBODY = 0  # The owner of a search that is no longer tied to anyone.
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

    def answers_to(self, person: int) -> bool:
        """The id of an untied search is a secret that only its own buttons hold."""
        return self.person in (person, NOBODY)


def _request(row: sqlite3.Row) -> Request:
    work, location = _WORK.validate_json(row["work"]), json.loads(row["location"])
    return Request(
        row["person"] or NOBODY,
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
        self._names: TTLCache[str, Batch] = TTLCache(maxsize=50, ttl=DAY)

    def _where(self, condition: str, *values: object) -> list[Request]:
        rows = self._store.execute(f"SELECT * FROM requests WHERE {condition}", *values)  # noqa: S608
        found = []
        for row in rows:
            try:
                found.append(_request(row))
            except ValueError:
                log.error("una petición guardada está dañada, y me la salto")
        return found

    def add(self, request: Request, origin: str | None) -> Request:
        self._store.execute(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, 0)",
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
        """A class's names leave the disk. If some answers are left to do, memory keeps them."""
        if request := self.get(request_id):
            if isinstance(request.work, Batch):
                if request.work.unmarked:
                    self._names.setdefault(request_id, request.work)
                request = replace(request, work=request.work.without_names())
                self._store.scrub()
            self.save(replace(request, state="delivered"))

    def with_names(self, request_id: str) -> Batch | None:
        return self._names.get(request_id)

    def get(self, request_id: str) -> Request | None:
        return next(iter(self._where("id = ?", request_id)), None)

    def has_seen(self, origin: str | None) -> bool:
        return bool(self._store.value("SELECT 1 FROM requests WHERE origin = ?", origin))

    def undelivered(self, channel: Channel, person: int | None) -> list[Request]:
        condition = "state != 'delivered' AND channel = ? AND person = coalesce(?, person)"
        return self._where(f"{condition} ORDER BY created", channel, person)

    def count_restart(self, channel: Channel) -> None:
        running = "state = 'running' AND channel = ?"
        self._store.execute(f"UPDATE requests SET restarts = restarts + 1 WHERE {running}", channel)  # noqa: S608
        give_up = "UPDATE requests SET state = 'finished', stopped = 'failed'"
        if self._store.execute(
            f"{give_up} WHERE {running} AND restarts > ?", channel, MAX_RESTARTS
        ).rowcount:
            log.error("abandono una petición que se ha cortado en varios arranques seguidos")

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
        sql = "SELECT kind, count(*) FROM requests WHERE created >= ? GROUP BY kind"
        return dict(self._store.execute(sql, moment).fetchall())

    def untie_searches(self) -> int:
        """Once no follow-up can come. On the page they go whole, with the pupil's session."""
        return self._store.execute(
            "UPDATE requests SET person = NULL, origin = NULL, location = '{}', "
            "created = CAST(created / 3600 AS INTEGER) * 3600 "
            "WHERE kind = 'search' AND channel = 'telegram' AND state = 'delivered' "
            "AND person IS NOT NULL AND created < ?",
            time.time() - FOLLOW_UP_SECONDS,
        ).rowcount

    def expire(self, before: float) -> int:
        return self._store.execute("DELETE FROM requests WHERE created < ?", before).rowcount
