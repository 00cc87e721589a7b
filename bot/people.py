"""Who may come in: people, their logins and the invitations that admit them."""

import hashlib
import re
import secrets
import sqlite3
import time
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from bot.language.text import one_line, shorten
from bot.search.request import WikiName
from bot.settings import Settings
from bot.store import Store

Channel = Literal["telegram", "web", "terminal"]

HOUR, DAY = 3600, 86_400
INVITATION_SECONDS = 7 * DAY
LESSON_SECONDS = HOUR
STAFF_LINK_SECONDS = 365 * DAY
_EASY_TO_TYPE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


class Role(IntEnum):
    GUEST = 0  # Known only from a class group.
    PUPIL = 1
    TEACHER = 2
    ADMIN = 3


@dataclass(frozen=True, slots=True)
class Login:
    channel: Channel
    key: str  # A Telegram id, or a web session's secret.

    @property
    def stored(self) -> str:
        return f"{self.channel}:{_digest(self.key) if self.channel == 'web' else self.key}"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    role: Role
    name: str
    wiki: WikiName | None = None

    @property
    def is_staff(self) -> bool:
        return self.role >= Role.TEACHER


@dataclass(frozen=True, slots=True)
class Invitation:
    id: int
    role: Role
    expires: float


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _as_issued(code: str) -> str:
    """A short code may be typed in lower case, or with spaces."""
    compact = re.sub(r"[\s-]", "", code).upper()
    return compact if len(compact) < 10 else code.strip()


def _person(row: sqlite3.Row) -> Person:
    return Person(row["id"], Role(row["role"]), row["name"], row["wiki"])


class People:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        # These roles are never stored, so taking an id out of the settings takes the role away.
        self.configured = (
            {Login("terminal", ""): Role.ADMIN}
            | {Login("telegram", str(key)): Role.TEACHER for key in settings.teacher_ids}
            | {Login("telegram", str(key)): Role.ADMIN for key in settings.admin_ids}
        )

    def find(self, login: Login) -> Person | None:
        row = self._store.execute(
            "SELECT people.* FROM people JOIN logins ON person = id "
            "WHERE login = ? AND (expires IS NULL OR expires > ?)",
            *(login.stored, time.time()),
        ).fetchone()
        if login not in self.configured:
            return _person(row) if row else None
        person = _person(row) if row else self.add_guest(login)
        return replace(person, role=max(person.role, self.configured[login]))

    def get(self, person_id: int) -> Person | None:
        row = self._store.execute("SELECT * FROM people WHERE id = ?", person_id).fetchone()
        return _person(row) if row else None

    def add_guest(self, login: Login) -> Person:
        person = self._add(Role.GUEST, "")
        self._log_in(login, person)
        return person

    def _add(self, role: Role, name: str) -> Person:
        sql = "INSERT INTO people (role, name) VALUES (?, ?) RETURNING *"
        return _person(self._store.execute(sql, role, name).fetchall()[0])

    def _log_in(self, login: Login, person: Person) -> None:
        session = 12 * HOUR if person.is_staff else 2 * LESSON_SECONDS
        expires = time.time() + session if login.channel == "web" else None
        self._store.execute(
            "REPLACE INTO logins VALUES (?, ?, ?)", login.stored, person.id, expires
        )

    def log_out(self, login: Login) -> None:
        self._store.execute("DELETE FROM logins WHERE login = ?", login.stored)

    def members(self, below: Role) -> list[Person]:
        sql = "SELECT * FROM people WHERE role > 0 AND role < ? ORDER BY role DESC, name"
        return [_person(row) for row in self._store.execute(sql, below)]

    def prefer(self, person: Person, wiki: WikiName) -> None:
        self._store.execute("UPDATE people SET wiki = ? WHERE id = ?", wiki, person.id)

    def erase(self, person_id: int) -> None:
        """Their logins, requests, dialog and invitations go with them."""
        self._store.execute("DELETE FROM people WHERE id = ?", person_id)
        # Not by cascade: an alert must outlast the web session of the pupil who raised it.
        self._store.execute("DELETE FROM alerts WHERE person = ?", person_id)
        self._store.scrub()

    def invite(self, role: Role, channel: Channel, author: Person | None) -> tuple[str, Invitation]:
        """A new code. Short ones are for the page alone, where guessing is throttled."""
        is_short = channel == "web" and role == Role.PUPIL
        code = (
            "".join(secrets.choice(_EASY_TO_TYPE) for _ in range(6))
            if is_short
            else secrets.token_hex(16)
        )
        expires = time.time() + (LESSON_SECONDS if is_short else INVITATION_SECONDS)
        number = self._store.execute(
            "INSERT INTO invitations (digest, role, channel, expires, author) VALUES (?, ?, ?, ?, ?)",
            *(_digest(code), role, channel, expires, author and author.id),
        ).lastrowid
        return code, Invitation(number or 0, role, expires)

    def console_code(self, channel: Channel) -> str | None:
        """The admin's way in, replacing the last start's. Telegram needs it only once."""
        last = "FROM invitations WHERE role = ? AND channel = ?"
        holder = self._store.value(f"SELECT holder {last}", Role.ADMIN, channel)
        self._store.execute(f"DELETE {last}", Role.ADMIN, channel)
        admins = "SELECT 1 FROM people JOIN logins ON person = id WHERE role = ? AND login LIKE 'telegram:%'"
        is_set = any(
            who.channel == channel and role == Role.ADMIN for who, role in self.configured.items()
        )
        if channel == "telegram" and (is_set or self._store.value(admins, Role.ADMIN)):
            return None
        code, invitation = self.invite(Role.ADMIN, channel, None)
        if channel == "web":
            self._hand_to(invitation.id, holder or self._add(Role.ADMIN, "Consola").id)
        return code

    def _hand_to(self, invitation_id: int, person_id: int) -> None:
        self._store.execute(
            "UPDATE invitations SET holder = ?, author = NULL, expires = ? WHERE id = ?",
            *(person_id, time.time() + STAFF_LINK_SECONDS, invitation_id),
        )

    def invitation(self, code: str, channel: Channel) -> sqlite3.Row | None:
        sql = "SELECT * FROM invitations WHERE digest = ? AND channel = ? AND expires > ?"
        row: sqlite3.Row | None = self._store.execute(
            sql, _digest(_as_issued(code)), channel, time.time()
        ).fetchone()
        return row

    def redeem(self, code: str, login: Login, name: str) -> Person | None:
        """A staff invitation serves one person; on the page it stays as their key."""
        if not (invitation := self.invitation(code, login.channel)):
            return None
        name = shorten(one_line(name), 60) or "Sin nombre"
        role, known = Role(invitation["role"]), self.find(login)
        if known and known.role >= role:
            return known
        if known:
            self._store.execute(
                "UPDATE people SET role = ?, name = ? WHERE id = ?", role, name, known.id
            )
        person = self.get(known.id if known else invitation["holder"]) or self._add(role, name)
        self._log_in(login, person)
        if person.is_staff and login.channel == "web":
            self._hand_to(invitation["id"], person.id)
        elif person.is_staff:
            self._store.execute("DELETE FROM invitations WHERE id = ?", invitation["id"])
        return person

    def invitations(self, person: Person) -> list[Invitation]:
        """The open ones that this person may revoke."""
        rows = self._store.execute(
            "SELECT * FROM invitations WHERE holder IS NULL AND expires > ? AND role < ?",
            *(time.time(), person.role),
        )
        return [Invitation(row["id"], Role(row["role"]), row["expires"]) for row in rows]

    def revoke(self, invitation_id: int, person: Person) -> bool:
        sql = "DELETE FROM invitations WHERE id = ? AND role < ?"
        return bool(self._store.execute(sql, invitation_id, person.role).rowcount)

    def expire(self) -> int:
        """Drop old logins and invitations, and whoever is left with no way in."""
        now = time.time()
        self._store.execute("DELETE FROM logins WHERE expires < ?", now)
        self._store.execute("DELETE FROM invitations WHERE expires < ?", now)
        return self._store.execute(
            "DELETE FROM people WHERE id NOT IN (SELECT person FROM logins) "
            "AND id NOT IN (SELECT holder FROM invitations WHERE holder IS NOT NULL)"
        ).rowcount
