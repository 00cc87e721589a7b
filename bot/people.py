"""People, their roles and their logins."""

import hashlib
import json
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

LESSON_SECONDS = 3600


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
        return f"{self.channel}:{digest(self.key) if self.channel == 'web' else self.key}"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    role: Role
    name: str
    wiki: WikiName | None = None

    @property
    def is_staff(self) -> bool:
        return self.role >= Role.TEACHER


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _person(row: sqlite3.Row) -> Person:
    return Person(row["id"], Role(row["role"]), row["name"], row["wiki"])


class People:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._has_configured_admin = bool(settings.admin_ids)
        # These roles are never stored, so taking an id out of the settings takes the role away.
        self._configured = (
            {Login("terminal", ""): Role.ADMIN}
            | {Login("telegram", str(key)): Role.TEACHER for key in settings.teacher_ids}
            | {Login("telegram", str(key)): Role.ADMIN for key in settings.admin_ids}
        )

    def find(self, login: Login) -> Person | None:
        row = self._store.execute(
            "SELECT people.* FROM people JOIN logins ON person = id "
            "WHERE login = ? AND (expires IS NULL OR expires > ?)",
            login.stored,
            time.time(),
        ).fetchone()
        if login not in self._configured:
            return _person(row) if row else None
        person = _person(row) if row else self.admit(login, Role.GUEST)
        return replace(person, role=max(person.role, self._configured[login]))

    def get(self, person_id: int) -> Person | None:
        row = self._store.execute("SELECT * FROM people WHERE id = ?", person_id).fetchone()
        return _person(row) if row else None

    def add(self, role: Role, name: str) -> Person:
        sql = "INSERT INTO people (role, name) VALUES (?, ?) RETURNING *"
        return _person(self._store.execute(sql, role, name).fetchall()[0])

    def admit(self, login: Login, role: Role, name: str = "") -> Person:
        """Give a login this role, as a new person or as the one that it already is."""
        name = shorten(one_line(name), 60)
        known = self._store.value("SELECT person FROM logins WHERE login = ?", login.stored)
        sql = "UPDATE people SET role = ?, name = ? WHERE id = ? RETURNING *"
        rows = self._store.execute(sql, role, name, known).fetchall()
        self.log_in(login, person := _person(rows[0]) if rows else self.add(role, name))
        return person

    def log_in(self, login: Login, person: Person) -> None:
        session = LESSON_SECONDS * (12 if person.is_staff else 2)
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

    def has_telegram_admin(self) -> bool:
        sql = "SELECT 1 FROM people JOIN logins ON person = id WHERE role = ? AND login LIKE ?"
        return bool(self._has_configured_admin or self._store.value(sql, Role.ADMIN, "telegram:%"))

    def expire(self) -> int:
        """Drop old sessions, whoever is left with no way in, and guests with nothing stored."""
        self._store.execute("DELETE FROM logins WHERE expires < ?", time.time())
        self._store.execute(
            "DELETE FROM logins WHERE person IN (SELECT id FROM people WHERE role = 0) "
            "AND person NOT IN (SELECT person FROM requests) "
            "AND login NOT IN (SELECT value FROM json_each(?))",
            json.dumps([login.stored for login in self._configured]),
        )
        return self._store.execute(
            "DELETE FROM people WHERE id NOT IN (SELECT person FROM logins) "
            "AND id NOT IN (SELECT holder FROM invitations WHERE holder IS NOT NULL)"
        ).rowcount
