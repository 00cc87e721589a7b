"""Classes: their names, teachers, pupils and Telegram groups."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.core.errors import PinsapaError, StaleError
from bot.core.identity import Person, Role
from bot.core.settings import Settings
from bot.core.store import Store
from bot.school.people import IS_STAFF, person_of, staff_logins
from bot.spanish.text import fold, one_line

MAX_NAME_BYTES = 40  # A button must carry it.


@dataclass(frozen=True, slots=True)
class SchoolClass:
    id: int
    name: str


def _essence(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(re.sub("[ºª°]", "", name))) or name


def called(name: str, among: Iterable[SchoolClass]) -> list[SchoolClass]:
    """«4ºB», «4.º B» and «4b» are one name."""
    return [each for each in among if _essence(each.name) == _essence(name)]


def checked_name(typed: str) -> str:
    if len((name := one_line(typed)).encode()) > MAX_NAME_BYTES:
        raise PinsapaError("Ese nombre de clase es demasiado largo. Usa uno corto, como «4.º B».")
    return name


def fitted_name(name: str) -> str:
    """For one that nobody typed, such as a group's title."""
    return one_line(name).encode()[:MAX_NAME_BYTES].decode(errors="ignore").strip()


class Classes:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._staff_logins = staff_logins(settings)

    async def _where(self, condition: str, *values: object) -> list[SchoolClass]:
        sql = f"SELECT id, name FROM classes WHERE {condition} ORDER BY name, id"  # noqa: S608
        return [SchoolClass(*row) for row in await self._store.run(sql, *values)]

    async def every(self) -> list[SchoolClass]:
        return await self._where("1")

    async def among(self, ids: Collection[int]) -> list[SchoolClass]:
        return await self._where("id IN (SELECT value FROM json_each(?))", json.dumps([*ids]))

    async def of(self, person: int, *, teaching: bool) -> list[SchoolClass]:
        condition = "id IN (SELECT class FROM members WHERE person = ? AND teaches = ?)"
        return await self._where(condition, person, teaching)

    async def managed_by(self, person: Person) -> list[SchoolClass]:
        if person.role == Role.ADMIN:
            return await self.every()
        return await self.of(person.id, teaching=True) if person.is_staff else []

    async def managed(self, person: Person, class_id: int) -> SchoolClass:
        """For a button, which anyone could have kept or forged."""
        for each in await self.managed_by(person):
            if each.id == class_id:
                return each
        raise StaleError

    async def create(self, name: str, teacher: Person) -> SchoolClass:
        rows = await self._store.together(
            ("INSERT INTO classes (name) VALUES (?)", name),
            ("INSERT INTO members VALUES (last_insert_rowid(), ?, 1) RETURNING class", teacher.id),
        )
        return SchoolClass(rows[0][0], name)

    async def rename(self, class_id: int, name: str) -> None:
        await self._store.run("UPDATE classes SET name = ? WHERE id = ?", name, class_id)

    async def delete(self, class_id: int) -> None:
        await self._store.erase(
            ("DELETE FROM classes WHERE id = ?", class_id),
            ("DELETE FROM people WHERE role = 1 AND id NOT IN (SELECT person FROM members)",),
        )

    async def join(self, class_id: int, person: int, *, teaching: bool = False) -> None:
        await self._store.run(
            "INSERT INTO members VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET teaches = 1 WHERE excluded.teaches",
            *(class_id, person, teaching),
        )

    async def leave(self, class_id: int, person: int) -> None:
        sql = "DELETE FROM members WHERE class = ? AND person = ?"
        await self._store.run(sql, class_id, person)

    async def _members(self, class_id: int, condition: str, *values: object) -> list[Person]:
        sql = "SELECT people.* FROM people JOIN members ON person = id WHERE class = ?"
        rows = await self._store.run(f"{sql} AND {condition} ORDER BY name", class_id, *values)
        return list(map(person_of, rows))

    async def teachers(self, class_id: int) -> list[Person]:
        return await self._members(class_id, f"teaches AND {IS_STAFF}", self._staff_logins)

    async def pupils(self, class_id: int) -> list[Person]:
        """Those who were invited. A group's guests have no name here."""
        return await self._members(class_id, f"NOT teaches AND role = {Role.PUPIL}")

    async def of_group(self, chat: str | None) -> int | None:
        sql = "SELECT class FROM class_groups WHERE chat = ?"
        return await self._store.value(sql, chat) if chat else None

    async def has_group(self, class_id: int) -> bool:
        return bool(await self._store.run("SELECT 1 FROM class_groups WHERE class = ?", class_id))

    async def link_group(self, chat: str, class_id: int) -> None:
        await self._store.run("REPLACE INTO class_groups VALUES (?, ?)", chat, class_id)

    async def unlink_group(self, chat: str, class_id: int) -> None:
        """With the class's last group go those who were known only from it."""
        await self._store.together(
            ("DELETE FROM class_groups WHERE chat = ?", chat),
            (
                "DELETE FROM members WHERE class = ? AND NOT teaches "
                "AND person IN (SELECT id FROM people WHERE role = 0) "
                "AND class NOT IN (SELECT class FROM class_groups)",
                class_id,
            ),
        )

    async def move_group(self, old: str, new: str) -> None:
        """A group gets a new id when it becomes a supergroup."""
        await self._store.together(
            ("UPDATE OR REPLACE class_groups SET chat = ? WHERE chat = ?", new, old),
            ("UPDATE jobs SET class_group = ? WHERE class_group = ?", new, old),
        )
