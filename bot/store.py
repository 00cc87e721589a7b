"""The one SQLite file. Only its own thread touches it, one transaction at a time."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from bot.errors import PinsapaError, StorageError
from bot.judge.migration import with_calls

T = TypeVar("T")

# A released migration never changes: add another.
MIGRATIONS = (
    """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT, role INTEGER NOT NULL, name TEXT NOT NULL, wiki TEXT
    );
    CREATE TABLE logins (
        login TEXT PRIMARY KEY,
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        expires REAL
    );
    CREATE TABLE invitations (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, role INTEGER NOT NULL,
        channel TEXT NOT NULL, expires REAL NOT NULL,
        author INTEGER REFERENCES people ON DELETE CASCADE,
        holder INTEGER REFERENCES people ON DELETE CASCADE
    );
    CREATE TABLE class_groups (chat TEXT PRIMARY KEY);
    CREATE TABLE pauses (until REAL NOT NULL);
    CREATE TABLE dialogs (
        person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
        state TEXT NOT NULL, expires REAL NOT NULL
    );
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        channel TEXT NOT NULL, class_group TEXT, origin TEXT UNIQUE, created REAL NOT NULL,
        state TEXT NOT NULL, kind TEXT NOT NULL,
        location TEXT NOT NULL, work TEXT NOT NULL, stopped TEXT
    );
    CREATE INDEX requests_by_person ON requests (person, created);
    CREATE INDEX requests_owed ON requests (created) WHERE state != 'delivered';
    CREATE TABLE alerts (name TEXT NOT NULL, created REAL NOT NULL, person INTEGER NOT NULL);
    """,
    "UPDATE requests SET work = with_calls(work) WHERE kind IN ('verdict', 'repeats', 'batch')",
)


class Store:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        self.path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._must_scrub = False
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
                path.chmod(0o600)
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            self._db.row_factory = sqlite3.Row
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"No puedo abrir la base de datos {path} ({error}). Revisa DATA_DIR."
            ) from error

    def _migrate(self) -> None:
        version = self.value("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise PinsapaError(f"{self.path} es de una versión más nueva de Pinsapa. Actualízalo.")
        self._db.create_function("with_calls", 1, with_calls)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Do `work` off the event loop, all of it or none."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._transaction, work, *arguments)

    def _transaction(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            with self._db:
                result = work(*arguments)
        except sqlite3.OperationalError as error:
            raise StorageError(
                f"No puedo guardar datos; quizá el disco esté lleno ({error})."
            ) from error
        if self._must_scrub:
            with suppress(sqlite3.OperationalError):  # With no room for it now, it is tried again.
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
