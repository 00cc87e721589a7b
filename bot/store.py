"""The one SQLite file. Only its own thread touches it, one transaction at a time."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from bot.errors import PinsapaError, StorageError
from bot.judge.migration import with_calls
from bot.migrations import MIGRATIONS

T = TypeVar("T")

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


class Store:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept. A damaged file opens, so that helplines still work."""
        self.path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._must_scrub = self._is_ready = False
        self.last_written = time.time()
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)
                self.last_written = path.stat().st_mtime
                with suppress(OSError):  # A read-only disk.
                    path.chmod(0o600)
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"No puedo abrir la base de datos {path} ({error}). Revisa DATA_DIR."
            ) from error
        self._db.row_factory = sqlite3.Row
        self._db.create_function("with_calls", 1, with_calls)
        with suppress(sqlite3.Error):  # Each use tries again, and names the cause.
            self._prepare()

    def _prepare(self) -> None:
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        version = self.value("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise PinsapaError(f"{self.path} es de una versión más nueva de Pinsapa. Actualízalo.")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            with self._db:
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}")
        self._is_ready = True

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Do `work` off the event loop, all of it or none."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._transaction, work, *arguments)

    def _transaction(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            if not self._is_ready:
                self._prepare()
            with self._db:
                result = work(*arguments)
        except sqlite3.Error as error:
            raise _named(error) from error
        if self._must_scrub:
            with suppress(sqlite3.Error):  # With no room for it now, it is tried again.
                self._db.execute("VACUUM")
                self._must_scrub = False
        return result

    def scrub(self) -> None:
        """Rewrite the file after this transaction, so that no erased byte lingers in a page."""
        self._must_scrub = True

    def execute(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._db.execute(sql, values)

    def value(self, sql: str, *values: object) -> Any:
        rows = self.execute(sql, *values).fetchall()
        return rows[0][0] if rows else None

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()
