"""The codes that admit people. Only their digests are stored."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.clock import DAY, HOUR
from bot.core.identity import Channel, Person, Role, digest
from bot.core.store import Store

LESSON_SECONDS, INVITATION_SECONDS, KEY_SECONDS = HOUR, 7 * DAY, 365 * DAY
_EASY_TO_TYPE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_SHORT, _KEY = 6, 16


@dataclass(frozen=True, slots=True)
class Invitation:
    id: int
    role: Role
    expires: float
    class_id: int | None  # A pupil's has one.
    holder: int | None  # If set, the code is this person's own way back into the page.


def _invitation(row: sqlite3.Row) -> Invitation:
    return Invitation(row["id"], Role(row["role"]), row["expires"], row["class"], row["holder"])


def _as_issued(code: str) -> str:
    return re.sub(r"[\s-]", "", code).upper()


def is_short(code: str) -> bool:
    """Short codes could be guessed, so they work only on the page, which throttles guessing."""
    return len(_as_issued(code)) < _KEY


def _typable(length: int) -> str:
    return "".join(secrets.choice(_EASY_TO_TYPE) for _ in range(length))


class Invitations:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def _add(
        self,
        code: str,
        role: Role,
        channel: Channel,
        seconds: int,
        class_id: int | None = None,
        holder: int | None = None,
    ) -> tuple[str, Invitation]:
        rows = await self._store.run(
            "INSERT INTO invitations (digest, role, channel, expires, class, holder) "
            "VALUES (?, ?, ?, ?, ?, ?) RETURNING *",
            *(digest(_as_issued(code)), role, channel, time.time() + seconds, class_id, holder),
        )
        return code, _invitation(rows[0])

    async def for_class(self, channel: Channel, class_id: int) -> tuple[str, Invitation]:
        if channel == "web":
            return await self._add(_typable(_SHORT), Role.PUPIL, channel, LESSON_SECONDS, class_id)
        code = secrets.token_hex(16)
        return await self._add(code, Role.PUPIL, channel, INVITATION_SECONDS, class_id)

    async def for_staff(
        self, channel: Channel, role: Role, holder: int | None = None
    ) -> tuple[str, Invitation]:
        seconds = KEY_SECONDS if holder else INVITATION_SECONDS
        return await self._add(secrets.token_hex(16), role, channel, seconds, holder=holder)

    async def key_for(self, teacher: Person) -> str:
        key = "-".join(_typable(4) for _ in range(_KEY // 4))
        return (await self._add(key, teacher.role, "web", KEY_SECONDS, holder=teacher.id))[0]

    async def withdraw_admins(self, channel: Channel) -> int | None:
        """Returns whose it was."""
        sql = "DELETE FROM invitations WHERE role = ? AND channel = ? RETURNING holder"
        holder: int | None = await self._store.value(sql, Role.ADMIN, channel)
        return holder

    async def find(self, code: str, channel: Channel) -> Invitation | None:
        sql = "SELECT * FROM invitations WHERE digest = ? AND channel = ? AND expires > ?"
        rows = await self._store.run(sql, digest(_as_issued(code)), channel, time.time())
        return _invitation(rows[0]) if rows else None

    async def open_ones(self, classes: Iterable[int], *, for_teachers: bool) -> list[Invitation]:
        rows = await self._store.run(
            "SELECT * FROM invitations WHERE holder IS NULL AND expires > ? "
            "AND (class IN (SELECT value FROM json_each(?)) OR (role = ? AND ?))",
            *(time.time(), json.dumps([*classes]), Role.TEACHER, for_teachers),
        )
        return list(map(_invitation, rows))

    async def use_up(self, invitation: Invitation) -> bool:
        """False if someone else got there first."""
        sql = "DELETE FROM invitations WHERE id = ? RETURNING 1"
        return bool(await self._store.run(sql, invitation.id))

    async def expire(self, now: float) -> None:
        await self._store.erase(("DELETE FROM invitations WHERE expires < ?", now))
