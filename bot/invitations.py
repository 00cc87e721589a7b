"""The codes that admit people. Only their digests are stored."""

import re
import secrets
import sqlite3
import time
from dataclasses import dataclass

from bot.people import LESSON_SECONDS, Channel, Login, People, Person, Role, digest
from bot.store import Store

INVITATION_SECONDS = 7 * 86_400
KEY_SECONDS = 365 * 86_400
_EASY_TO_TYPE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_SHORT, _KEY = 6, 16


@dataclass(frozen=True, slots=True)
class Invitation:
    id: int
    role: Role
    expires: float
    holder: int | None = None  # If set, the code is this person's own way back into the page.
    author: int | None = None


def _invitation(row: sqlite3.Row) -> Invitation:
    return Invitation(row["id"], Role(row["role"]), row["expires"], row["holder"], row["author"])


def _as_issued(code: str) -> str:
    return re.sub(r"[\s-]", "", code).upper()


def is_short(code: str) -> bool:
    """Short codes could be guessed, so they work only on the page, which throttles guessing."""
    return len(_as_issued(code)) < _KEY


def _typable(length: int) -> str:
    return "".join(secrets.choice(_EASY_TO_TYPE) for _ in range(length))


class Invitations:
    def __init__(self, store: Store, people: People) -> None:
        self._store = store
        self._people = people

    def _add(
        self,
        code: str,
        role: Role,
        channel: Channel,
        seconds: int,
        author: int | None = None,
        holder: int | None = None,
    ) -> Invitation:
        rows = self._store.execute(
            "INSERT INTO invitations (digest, role, channel, expires, author, holder) "
            "VALUES (?, ?, ?, ?, ?, ?) RETURNING *",
            digest(_as_issued(code)),
            role,
            channel,
            time.time() + seconds,
            author,
            holder,
        ).fetchall()
        return _invitation(rows[0])

    def issue(self, role: Role, channel: Channel, author: Person) -> tuple[str, Invitation]:
        if channel == "web" and role == Role.PUPIL:
            code, seconds = _typable(_SHORT), LESSON_SECONDS
        else:
            code, seconds = secrets.token_hex(16), INVITATION_SECONDS
        return code, self._add(code, role, channel, seconds, author.id)

    def console_code(self, channel: Channel) -> str | None:
        """The admin's way in, replacing the last one. Telegram needs it only once."""
        last = "DELETE FROM invitations WHERE role = ? AND channel = ? RETURNING holder"
        holder = self._store.value(last, Role.ADMIN, channel)
        if channel == "telegram" and self._people.telegram_admins():
            return None
        if channel == "web":
            holder = holder or self._people.add(Role.ADMIN, "Consola").id
        code = secrets.token_hex(16)
        self._add(
            code, Role.ADMIN, channel, KEY_SECONDS if holder else INVITATION_SECONDS, holder=holder
        )
        return code

    def find(self, code: str, channel: Channel) -> Invitation | None:
        sql = "SELECT * FROM invitations WHERE digest = ? AND channel = ? AND expires > ?"
        row = self._store.execute(sql, digest(_as_issued(code)), channel, time.time()).fetchone()
        return _invitation(row) if row else None

    def redeem(self, code: str, login: Login, name: str) -> str | None:
        """Admit whoever brings a valid code. A teacher who is new to the page gets a key.

        Their link works once because it stays in the browser's history; the key is typed.
        """
        invitation, known = self.find(code, login.channel), self._people.find(login)
        if not invitation or (known and known.role >= invitation.role):
            return None
        if invitation.holder and (holder := self._people.get(invitation.holder)):
            self._people.log_in(login, holder)
            return None
        person = self._people.admit(login, invitation.role, name, invitation.author)
        if not person.is_staff:
            return None
        self._store.execute("DELETE FROM invitations WHERE id = ?", invitation.id)
        if login.channel != "web":
            return None
        key = "-".join(_typable(4) for _ in range(_KEY // 4))
        self._add(key, person.role, "web", KEY_SECONDS, holder=person.id)
        return key

    def revocable_by(self, person: Person) -> list[Invitation]:
        sql = "SELECT * FROM invitations WHERE holder IS NULL AND expires > ? AND role < ?"
        return [_invitation(row) for row in self._store.execute(sql, time.time(), person.role)]

    def revoke(self, invitation_id: int, person: Person) -> bool:
        sql = "DELETE FROM invitations WHERE id = ? AND role < ? AND holder IS NULL"
        return bool(self._store.execute(sql, invitation_id, person.role).rowcount)

    def expire(self, now: float) -> int:
        return self._store.execute("DELETE FROM invitations WHERE expires < ?", now).rowcount
