"""The one SQLite file. Its own thread runs SQL, one transaction at a time, and nothing else."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.core.errors import PinsapaError, StorageError

Statement = tuple[Any, ...]  # The SQL, and then its values.

_DAMAGED = "la base de datos está dañada; hay que restaurar una copia de pinsapa.db"
_CAUSES = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: "la base de datos es de solo lectura; hay que revisar DATA_DIR",
    sqlite3.SQLITE_BUSY: "otro programa tiene bloqueada la base de datos",
    sqlite3.SQLITE_FULL: "quizá el disco esté lleno",
}


def _named(error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    cause = _CAUSES.get(code, "la base de datos falla; «pinsapa doctor» dirá más")
    return StorageError(f"No puedo leer o guardar datos: {cause}.")


@dataclass(frozen=True, slots=True)
class Schema:
    steps: Sequence[str]
    functions: Mapping[str, Callable[..., str]]  # That the steps call.


class Store:
    def __init__(self, path: Path | None, schema: Schema) -> None:
        """With no path, nothing is kept. A damaged file opens, so that helplines still work."""
        self.path = path
        self._steps = schema.steps
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._must_scrub = self._is_ready = False
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)
                with suppress(OSError):  # A read-only disk.
                    path.chmod(0o600)
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"No puedo abrir la base de datos {path} ({error}). Revisa DATA_DIR."
            ) from error
        self._db.row_factory = sqlite3.Row
        self._db.text_factory = lambda stored: stored.decode(errors="replace")  # If damaged.
        for name, function in schema.functions.items():
            self._db.create_function(name, -1, function)
        with suppress(sqlite3.Error):  # Each use tries again, and names the cause.
            self._prepare()

    def _prepare(self) -> None:
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        ((version,),) = self._db.execute("PRAGMA user_version").fetchall()
        if version > len(self._steps):
            raise PinsapaError(f"{self.path} es de una versión más nueva de Pinsapa. Actualízalo.")
        for number, script in enumerate(self._steps[version:], version + 1):
            with self._db:
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}")
        self._is_ready = True

    async def together(self, *statements: Statement) -> list[sqlite3.Row]:
        """All of them or none. It returns the rows of the last."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._transaction, statements)

    async def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return await self.together((sql, *values))

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.run(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        return next(iter(await self.column(sql, *values)), None)

    async def erase(self, *statements: Statement) -> None:
        """If they change anything, the file is rewritten, so that no byte lingers in a page."""
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(self._thread, self._transaction, statements, True)

    def _transaction(
        self, statements: Sequence[Statement], is_erasure: bool = False
    ) -> list[sqlite3.Row]:
        rows, changes = [], self._db.total_changes
        try:
            if not self._is_ready:
                self._prepare()
            with self._db:
                for sql, *values in statements:
                    rows = self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _named(error) from error
        self._must_scrub |= is_erasure and self._db.total_changes > changes
        if self._must_scrub:
            with suppress(sqlite3.Error):  # With no room for it now, it is tried again.
                self._db.execute("VACUUM")
                self._must_scrub = False
        return rows

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()
