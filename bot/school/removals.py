"""Who was taken out: to tell them so, and to refuse them the codes that they may have seen."""

import json
import time

from bot.core.errors import PinsapaError
from bot.core.identity import Login, digest
from bot.core.store import Store
from bot.school.invitations import INVITATION_SECONDS, Invitation


class BarredError(PinsapaError):
    """Someone who was taken out of a class has come back by its old code, or its group."""


def _keys(login: Login, browser: str) -> str:
    return json.dumps([digest(login.stored), digest(browser)])


class Removals:
    """They hold digests of accounts and browsers, for as long as a code can last."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, person: int, class_id: int | None) -> None:
        logins = await self._store.column("SELECT login FROM logins WHERE person = ?", person)
        browser = await self._store.value("SELECT browser FROM people WHERE id = ?", person)
        sql = "INSERT INTO removals SELECT ?, ?, coalesce(max(id), 0), ? FROM invitations"
        expires = time.time() + INVITATION_SECONDS
        keys = filter(None, [*map(digest, logins), browser])
        await self._store.together(*((sql, key, class_id, expires) for key in keys))

    async def has(self, login: Login, class_id: int | None = None) -> bool:
        """From this class, or from any."""
        sql = "SELECT 1 FROM removals WHERE key = ? AND class IS coalesce(?, class)"
        return bool(await self._store.run(sql, digest(login.stored), class_id))

    async def bars(self, login: Login, browser: str, invitation: Invitation) -> bool:
        return bool(
            await self._store.run(
                "SELECT 1 FROM removals WHERE key IN (SELECT value FROM json_each(?)) "
                "AND class = ? AND last_invitation >= ?",
                *(_keys(login, browser), invitation.class_id, invitation.id),
            )
        )

    async def expire(self, now: float) -> None:
        await self._store.erase(("DELETE FROM removals WHERE expires < ?", now))
