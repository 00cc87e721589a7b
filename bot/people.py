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

LESSON_SECONDS, DAY = 3600, 86_400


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
    teacher: int | None = None  # Whose invitation they came with.
    class_group: str | None = None  # For a guest, the group that they are known from.
    is_coordinator: bool = False  # Of welfare.

    @property
    def reads_alerts(self) -> bool:
        return self.is_staff or self.is_coordinator

    @property
    def is_staff(self) -> bool:
        return self.role >= Role.TEACHER


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _person(row: sqlite3.Row) -> Person:
    return Person(
        row["id"], Role(row["role"]), row["name"], row["wiki"], row["teacher"], row["class_group"]
    )


class People:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._admins = settings.admin_ids
        self._coordinators = {Login("telegram", str(key)) for key in settings.welfare_ids}
        # These roles are never stored, so taking an id out of the settings takes the role away.
        self._configured = (
            dict.fromkeys(self._coordinators, Role.GUEST)
            | {Login("terminal", ""): Role.ADMIN}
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
        role = max(person.role, self._configured[login])
        return replace(person, role=role, is_coordinator=login in self._coordinators)

    def get(self, person_id: int) -> Person | None:
        row = self._store.execute("SELECT * FROM people WHERE id = ?", person_id).fetchone()
        return _person(row) if row else None

    def add(self, role: Role, name: str) -> Person:
        sql = "INSERT INTO people (role, name) VALUES (?, ?) RETURNING *"
        return _person(self._store.execute(sql, role, name).fetchall()[0])

    def admit(self, login: Login, role: Role, name: str = "", teacher: int | None = None) -> Person:
        """Give a login this role, as a new person or as the one that it already is."""
        name = shorten(one_line(name), 60)
        known = self._store.value("SELECT person FROM logins WHERE login = ?", login.stored)
        sql = (
            "UPDATE people SET role = ?, name = ?, teacher = ?, class_group = NULL "
            "WHERE id = ? RETURNING *"
        )
        rows = self._store.execute(sql, role, name, teacher, known or self.add(role, name).id)
        self.log_in(login, person := _person(rows.fetchall()[0]))
        return person

    def seen_in(self, person: Person, group: str | None) -> None:
        """A guest is kept for a while. Only the day is noted, which points to no search."""
        sql = "UPDATE people SET class_group = ?, seen = ? WHERE id = ? AND role = 0"
        self._store.execute(sql, group, time.time() // DAY * DAY, person.id)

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
        """Their logins, requests, dialog and invitations go with them. An alert stays."""
        self._store.execute("DELETE FROM people WHERE id = ?", person_id)
        self._store.execute("UPDATE alerts SET teacher = NULL WHERE teacher = ?", person_id)
        self._store.scrub()

    def _telegram_ids(self, condition: str, value: object) -> set[int]:
        sql = "SELECT login FROM people JOIN logins ON person = id WHERE login LIKE 'telegram:%'"
        rows = self._store.execute(f"{sql} AND {condition}", value)
        return {int(login.removeprefix("telegram:")) for (login,) in rows}

    def on_telegram(self, person_id: int | None) -> set[int]:
        return self._telegram_ids("id = ?", person_id)

    def telegram_admins(self) -> set[int]:
        return self._telegram_ids("role = ?", Role.ADMIN) | self._admins

    def expire(self, now: float, seen_before: float) -> int:
        """Drop old sessions, whoever is left with no way in, and guests not seen for long."""
        self._store.execute("DELETE FROM logins WHERE expires < ?", now)
        self._store.execute(
            "DELETE FROM logins WHERE person IN "
            "(SELECT id FROM people WHERE role = 0 AND coalesce(seen, 0) < ?) "
            "AND person NOT IN (SELECT person FROM requests WHERE person IS NOT NULL) "
            "AND login NOT IN (SELECT value FROM json_each(?))",
            seen_before,
            json.dumps([login.stored for login in self._configured]),
        )
        return self._store.execute(
            "DELETE FROM people WHERE id NOT IN (SELECT person FROM logins) "
            "AND id NOT IN (SELECT holder FROM invitations WHERE holder IS NOT NULL)"
        ).rowcount
