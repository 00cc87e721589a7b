"""People, their roles and their logins."""

import json
import sqlite3
import time
from dataclasses import replace

from bot.core.clock import DAY, HOUR
from bot.core.identity import Login, Person, Role, digest
from bot.core.settings import Settings
from bot.core.store import Statement, Store
from bot.spanish.text import one_line, shorten

PUPIL_SESSION, STAFF_SESSION = 2 * HOUR, 12 * HOUR
IS_STAFF = (  # It takes `staff_logins`.
    "(role > 1 OR people.id IN "
    "(SELECT person FROM logins WHERE login IN (SELECT value FROM json_each(?))))"
)


def person_of(row: sqlite3.Row) -> Person:
    return Person(row["id"], Role(row["role"]), row["name"], row["source"])


def configured_roles(settings: Settings) -> dict[Login, Role]:
    """These are never stored, so taking an id out of the settings takes the role away."""
    listed = {
        Role.GUEST: settings.welfare_ids,
        Role.TEACHER: settings.teacher_ids,
        Role.ADMIN: settings.admin_ids,
    }
    return {Login("telegram", str(key)): role for role, keys in listed.items() for key in keys}


def staff_logins(settings: Settings) -> str:
    """Those of the settings, as JSON for a query."""
    roles = configured_roles(settings)
    return json.dumps([login.stored for login, role in roles.items() if role >= Role.TEACHER])


def _logging_in(login: Login, role: Role, person: int | None = None) -> Statement:
    """With no `person`, as the one just added."""
    session = STAFF_SESSION if role >= Role.TEACHER else PUPIL_SESSION
    expires = time.time() + session if login.channel == "web" else None
    sql = (
        "INSERT INTO logins VALUES (?, coalesce(?, last_insert_rowid()), ?) "
        "ON CONFLICT DO UPDATE SET expires = excluded.expires"
    )
    return sql, login.stored, person, expires


class People:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self.configured_admins = settings.admin_ids
        self._staff_logins = staff_logins(settings)
        self._coordinators = {Login("telegram", str(key)) for key in settings.welfare_ids}
        self._configured = configured_roles(settings) | {Login("terminal", ""): Role.ADMIN}

    async def find(self, login: Login) -> Person | None:
        rows = await self._store.run(
            "SELECT people.* FROM people JOIN logins ON person = id "
            "WHERE login = ? AND (expires IS NULL OR expires > ?)",
            *(login.stored, time.time()),
        )
        if login not in self._configured:
            return person_of(rows[0]) if rows else None
        person = person_of(rows[0]) if rows else await self.admit(login, Role.GUEST)
        role = max(person.role, self._configured[login])
        return replace(person, role=role, is_coordinator=login in self._coordinators)

    async def get(self, person_id: int) -> Person | None:
        rows = await self._store.run("SELECT * FROM people WHERE id = ?", person_id)
        return person_of(rows[0]) if rows else None

    async def add(self, role: Role, name: str) -> Person:
        sql = "INSERT INTO people (role, name) VALUES (?, ?) RETURNING *"
        return person_of((await self._store.run(sql, role, name))[0])

    async def admit(
        self, login: Login, role: Role, name: str = "", browser: str = "", into: int | None = None
    ) -> Person:
        """Give a login this role and class, as a new person or as the one that it already is."""
        rows = await self._store.together(
            (
                "INSERT INTO people (role, name) SELECT 0, '' "
                "WHERE NOT EXISTS (SELECT 1 FROM logins WHERE login = ?)",
                login.stored,
            ),
            _logging_in(login, role),
            (
                "INSERT OR IGNORE INTO members SELECT ?, person, 0 FROM logins WHERE login = ?",
                *(into, login.stored),
            ),
            (
                "UPDATE people SET role = ?, name = ?, browser = ? "
                "WHERE id = (SELECT person FROM logins WHERE login = ?) RETURNING *",
                *(role, shorten(one_line(name), 60), digest(browser) if browser else None),
                login.stored,
            ),
        )
        return person_of(rows[0])

    async def log_in(self, login: Login, person: Person) -> None:
        await self._store.together(_logging_in(login, person.role, person.id))

    async def log_out(self, login: Login) -> None:
        await self._store.run("DELETE FROM logins WHERE login = ?", login.stored)

    async def rename(self, person: Person, name: str) -> Person:
        name = shorten(one_line(name), 60)
        await self._store.run("UPDATE people SET name = ? WHERE id = ?", name, person.id)
        return replace(person, name=name)

    async def note_seen(self, person: Person) -> None:
        """A guest is kept for a while. Only the day is noted, which points to no search."""
        sql = "UPDATE people SET seen = ? WHERE id = ? AND role = 0"
        await self._store.run(sql, time.time() // DAY * DAY, person.id)

    async def prefer(self, person: Person, source: str) -> None:
        await self._store.run("UPDATE people SET source = ? WHERE id = ?", source, person.id)

    async def staff(self) -> list[Person]:
        """Those from the settings have the role of a guest here, and no name until they write."""
        sql = f"SELECT * FROM people WHERE {IS_STAFF} ORDER BY name"  # noqa: S608
        rows = await self._store.run(sql, self._staff_logins)
        return list(map(person_of, rows))

    async def erase(self, person: int) -> None:
        """Their logins, jobs, dialog and keys go too. Their classes, codes and alerts stay."""
        await self._store.erase(
            ("DELETE FROM topics WHERE person = ?", person),
            ("DELETE FROM people WHERE id = ?", person),
        )

    async def erase_all_but_access(self, person: int) -> None:
        await self._store.erase(
            ("UPDATE people SET name = '', source = NULL WHERE id = ?", person),
            ("DELETE FROM jobs WHERE person = ?", person),
            ("DELETE FROM dialogs WHERE person = ?", person),
        )

    async def on_telegram(self, *people: int) -> set[int]:
        logins = await self._store.column(
            "SELECT login FROM logins WHERE login LIKE 'telegram:%' "
            "AND person IN (SELECT value FROM json_each(?))",
            json.dumps(people),
        )
        return {int(login.removeprefix("telegram:")) for login in logins}

    async def telegram_admins(self) -> set[int]:
        stored = await self._store.column("SELECT id FROM people WHERE role = ?", Role.ADMIN)
        return await self.on_telegram(*stored) | self.configured_admins

    async def expire(self, now: float, seen_before: float) -> None:
        """Drop old sessions, guests not seen for long, and whoever is left with no way in."""
        await self._store.erase(
            ("DELETE FROM logins WHERE expires < ?", now),
            (
                "DELETE FROM logins WHERE person IN "
                "(SELECT id FROM people WHERE role = 0 AND coalesce(seen, 0) < ?) "
                "AND person NOT IN (SELECT person FROM jobs WHERE person IS NOT NULL) "
                "AND login NOT IN (SELECT value FROM json_each(?))",
                *(seen_before, json.dumps([login.stored for login in self._configured])),
            ),
            (
                "DELETE FROM people WHERE id NOT IN (SELECT person FROM logins) "
                "AND id NOT IN (SELECT holder FROM invitations WHERE holder IS NOT NULL)",
            ),
        )
