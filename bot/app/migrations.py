"""The database's layout, step by step. A released step never changes: add another."""

from collections.abc import Callable

from bot.core.settings import Settings
from bot.core.store import Schema
from bot.judge.migration import with_calls
from bot.school.people import staff_logins
from bot.search.migration import split_answer

STEPS = (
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
    """
    ALTER TABLE people RENAME wiki TO source;
    ALTER TABLE people ADD browser TEXT;
    ALTER TABLE people ADD seen REAL;
    UPDATE people SET seen = (
        SELECT max(created) FROM requests WHERE person = people.id AND class_group IS NOT NULL
    ) WHERE role = 0;
    UPDATE people SET name = 'Administración' WHERE role = 3 AND name = 'Consola';

    CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
    CREATE TABLE members (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        teaches INTEGER NOT NULL, PRIMARY KEY (person, class)
    );
    CREATE TABLE topics (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, day INTEGER NOT NULL,
        topic TEXT NOT NULL, is_answered INTEGER NOT NULL,
        person INTEGER REFERENCES people ON DELETE SET NULL, tied_until REAL
    );
    CREATE TABLE removals (
        key TEXT NOT NULL, class INTEGER, last_invitation INTEGER NOT NULL, expires REAL NOT NULL
    );

    -- Whatever there is goes into one class, which all the staff of that day teach.
    INSERT INTO classes SELECT 1, 'Clase inicial' WHERE EXISTS (
        SELECT 1 FROM people WHERE role = 1 UNION SELECT 1 FROM invitations WHERE role = 1
        UNION SELECT 1 FROM class_groups UNION SELECT 1 FROM alerts
    );
    CREATE TEMP TABLE unseen AS
    SELECT value AS login, row_number() OVER () + coalesce(
        (SELECT seq FROM sqlite_sequence WHERE name = 'people'), 0
    ) AS id FROM json_each(staff_logins()) WHERE value NOT IN (SELECT login FROM logins);
    INSERT INTO people (id, role, name) SELECT id, 0, '' FROM unseen;
    INSERT INTO logins SELECT login, id, NULL FROM unseen;
    DROP TABLE unseen;
    INSERT INTO members SELECT classes.id, people.id, 1 FROM classes, people
    WHERE role > 1 OR people.id IN (
        SELECT person FROM logins WHERE login IN (SELECT value FROM json_each(staff_logins()))
    );
    INSERT OR IGNORE INTO members SELECT classes.id, people.id, 0 FROM classes, people
    WHERE role = 1 OR people.id IN (
        SELECT person FROM requests JOIN class_groups ON chat = class_group
    );

    ALTER TABLE class_groups RENAME TO old;
    CREATE TABLE class_groups (
        chat TEXT PRIMARY KEY, class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE
    );
    INSERT INTO class_groups SELECT chat, 1 FROM old;
    DROP TABLE old;

    ALTER TABLE pauses RENAME TO old;
    CREATE TABLE pauses (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        author INTEGER REFERENCES people ON DELETE SET NULL,
        since REAL NOT NULL, until REAL NOT NULL, UNIQUE (class, author)
    );
    INSERT INTO pauses SELECT id, NULL, 0, until FROM classes, old;
    DROP TABLE old;

    ALTER TABLE invitations ADD class INTEGER REFERENCES classes ON DELETE CASCADE;
    UPDATE invitations SET class = 1 WHERE role = 1;
    ALTER TABLE invitations DROP author;

    ALTER TABLE alerts RENAME TO old;
    CREATE TABLE alerts (
        id TEXT PRIMARY KEY, sender TEXT NOT NULL, names TEXT NOT NULL, classes TEXT NOT NULL,
        class_names TEXT NOT NULL, way_in TEXT NOT NULL, address TEXT NOT NULL,
        first REAL NOT NULL, last REAL NOT NULL, gravity INTEGER NOT NULL,
        is_for_another INTEGER NOT NULL, messages INTEGER NOT NULL, told TEXT NOT NULL,
        is_dealt_with INTEGER NOT NULL
    );
    INSERT INTO alerts SELECT
        lower(hex(randomblob(8))), person, json_array(name), '[1]', '[]', 'page', '', created,
        created, 0, 0, 1, '[]', 0
    FROM old;
    DROP TABLE old;

    CREATE TABLE jobs (
        id TEXT PRIMARY KEY, person INTEGER REFERENCES people ON DELETE CASCADE,
        channel TEXT NOT NULL, class_group TEXT, origin TEXT UNIQUE, created REAL NOT NULL,
        state TEXT NOT NULL, kind TEXT NOT NULL,
        location TEXT NOT NULL, work TEXT NOT NULL, stopped TEXT, restarts INTEGER NOT NULL
    );
    INSERT INTO jobs SELECT *, 0 FROM requests;
    DROP TABLE requests;
    CREATE INDEX jobs_by_person ON jobs (person, created);
    CREATE INDEX jobs_owed ON jobs (created) WHERE state != 'delivered';
    -- Text that nobody asked to search should never have been stored.
    DELETE FROM jobs WHERE json_extract(work, '$.outcome') = 'offered';
    UPDATE jobs SET work = split_answer(work) WHERE kind = 'search'
    """,
)


def schema(settings: Settings) -> Schema:
    functions: dict[str, Callable[..., str]] = {
        "with_calls": with_calls,
        "split_answer": split_answer,
        "staff_logins": lambda: staff_logins(settings),
    }
    return Schema(STEPS, functions)
