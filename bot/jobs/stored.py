"""Jobs as rows, each with its work so far and so its audit."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.core.errors import StaleError
from bot.core.identity import Channel
from bot.core.store import Store
from bot.jobs.feature import Turn
from bot.jobs.job import NOBODY, Job, Work

log = logging.getLogger("pinsapa.peticiones")

W = TypeVar("W", bound=Work)

MAX_RESTARTS = 3  # A job that has been cut short more often may be the cause.


@cache
def _adapter(work: type) -> TypeAdapter[Any]:
    return TypeAdapter(work)


def _json(work: Work) -> str:
    return _adapter(type(work)).dump_json(work).decode()


def _jobs(rows: Iterable[sqlite3.Row], kinds: Mapping[str, type[W]]) -> list[Job[W]]:
    jobs = []
    for row in (row for row in rows if row["kind"] in kinds):
        try:
            work = _adapter(kinds[row["kind"]]).validate_json(row["work"])
            location = json.loads(row["location"])
        except ValueError:
            log.error("una petición guardada está dañada, y me la salto")
            continue
        owner = (row["person"] or NOBODY, row["channel"], row["class_group"])
        jobs.append(Job(*owner, work, location, row["state"], row["stopped"], row["id"]))
    return jobs


class Jobs:
    """A reader names the `kinds` that it can read, each with its type of work."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def accept(self, turn: Turn, work: W) -> Job[W]:
        incoming = turn.incoming
        job = Job(turn.person.id, incoming.login.channel, incoming.group, work, incoming.location)
        await self._store.run(
            "INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, 'running', ?, ?, ?, NULL, 0)",
            *(job.id, job.person, job.channel, job.group, incoming.origin, time.time()),
            *(work.kind, json.dumps(job.location), _json(work)),
        )
        return job

    async def save(self, job: Job[Work], *, erases: bool = False) -> None:
        sql = "UPDATE jobs SET state = ?, work = ?, stopped = ? WHERE id = ?"
        change = self._store.erase if erases else self._store.together
        await change((sql, job.state, _json(job.work), job.stopped, job.id))

    async def mark_delivered(self, job_id: str) -> None:
        await self._store.run("UPDATE jobs SET state = 'delivered' WHERE id = ?", job_id)

    async def relocate(self, job_id: str, location: Mapping[str, Any]) -> None:
        sql = "UPDATE jobs SET location = ? WHERE id = ?"
        await self._store.run(sql, json.dumps(location), job_id)

    async def get(self, job_id: str, kinds: Mapping[str, type[W]]) -> Job[W] | None:
        rows = await self._store.run("SELECT * FROM jobs WHERE id = ?", job_id)
        return next(iter(_jobs(rows, kinds)), None)

    async def owned(self, person: int, job_id: str, kinds: Mapping[str, type[W]]) -> Job[W]:
        """The id of a job that is nobody's is a secret that only its own buttons hold."""
        job = await self.get(job_id, kinds)
        if not job or job.person not in (person, NOBODY):
            raise StaleError
        return job

    async def undelivered(
        self, channel: Channel, person: int | None, kinds: Mapping[str, type[W]]
    ) -> list[Job[W]]:
        sql = (
            "SELECT * FROM jobs WHERE state != 'delivered' AND channel = ? "
            "AND person = coalesce(?, person) ORDER BY created"
        )
        return _jobs(await self._store.run(sql, channel, person), kinds)

    async def recent(self, turn: Turn, seconds: int, kinds: Mapping[str, type[W]]) -> list[Job[W]]:
        """This person's in this chat, the last first."""
        rows = await self._store.run(
            "SELECT * FROM jobs WHERE person = ? AND class_group IS ? AND created > ? "
            "AND kind IN (SELECT value FROM json_each(?)) ORDER BY created DESC LIMIT 20",
            *(turn.person.id, turn.incoming.group, time.time() - seconds, json.dumps([*kinds])),
        )
        return _jobs(rows, kinds)

    async def recent_values(self, person: int, path: str, other_path: str) -> list[str]:
        """What this person's last jobs hold at either JSON path, without reading them whole."""
        values = await self._store.column(
            "SELECT coalesce(json_extract(work, ?), json_extract(work, ?)) AS found FROM jobs "
            "WHERE person = ? AND found IS NOT NULL ORDER BY created DESC LIMIT 50",
            *(path, other_path, person),
        )
        return list(dict.fromkeys(values))

    async def has_seen(self, origin: str | None) -> bool:
        return bool(origin and await self._store.run("SELECT 1 FROM jobs WHERE origin = ?", origin))

    async def is_running_for(self, person: int) -> bool:
        sql = "SELECT 1 FROM jobs WHERE person = ? AND state = 'running'"
        return bool(await self._store.run(sql, person))

    async def counts_since(self, moment: float) -> dict[str, int]:
        sql = "SELECT kind, count(*) FROM jobs WHERE created >= ? GROUP BY kind"
        return {kind: count for kind, count in await self._store.run(sql, moment)}  # noqa: C416

    async def count_restart(self, channel: Channel) -> None:
        running = "WHERE state = 'running' AND channel = ?"
        give_up = "UPDATE jobs SET state = 'finished', stopped = 'failed'"
        if await self._store.together(
            (f"UPDATE jobs SET restarts = restarts + 1 {running}", channel),  # noqa: S608
            (f"{give_up} {running} AND restarts > ? RETURNING 1", channel, MAX_RESTARTS),
        ):
            log.error("abandono una petición que se ha cortado en varios arranques seguidos")

    async def untie(self, kind: str, seconds: int) -> None:
        """On the page a job goes whole, with the pupil's session."""
        sql = (
            "UPDATE jobs SET person = NULL, origin = NULL, location = '{}', "
            "created = CAST(created / 3600 AS INTEGER) * 3600 "
            "WHERE kind = ? AND channel = 'telegram' AND state = 'delivered' "
            "AND person IS NOT NULL AND created < ?"
        )
        await self._store.erase((sql, kind, time.time() - seconds))

    async def expire(self, before: float) -> None:
        await self._store.erase(("DELETE FROM jobs WHERE created < ?", before))
