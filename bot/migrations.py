"""The database's layout, step by step. A released step never changes: add another."""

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
    """
    ALTER TABLE people ADD teacher INTEGER REFERENCES people ON DELETE SET NULL;
    ALTER TABLE people ADD class_group TEXT;
    ALTER TABLE people ADD seen REAL;
    UPDATE people SET (class_group, seen) = (
        SELECT class_group, max(created) FROM requests
        WHERE person = people.id AND class_group IS NOT NULL
    ) WHERE role = 0;
    ALTER TABLE class_groups ADD teacher INTEGER REFERENCES people ON DELETE SET NULL;
    ALTER TABLE pauses ADD since REAL NOT NULL DEFAULT 0;

    ALTER TABLE alerts RENAME TO old_alerts;
    CREATE TABLE alerts (
        id TEXT PRIMARY KEY, sender TEXT NOT NULL, names TEXT NOT NULL, way_in TEXT NOT NULL,
        address TEXT NOT NULL, teacher INTEGER, first REAL NOT NULL, last REAL NOT NULL,
        gravity INTEGER NOT NULL, is_for_another INTEGER NOT NULL, messages INTEGER NOT NULL,
        told TEXT NOT NULL
    );
    INSERT INTO alerts SELECT
        lower(hex(randomblob(8))), person, json_array(name), 'page', '', NULL, created, created,
        0, 0, 1, '[]'
    FROM old_alerts;
    DROP TABLE old_alerts;

    ALTER TABLE requests RENAME TO old_requests;
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, person INTEGER REFERENCES people ON DELETE CASCADE,
        channel TEXT NOT NULL, class_group TEXT, origin TEXT UNIQUE, created REAL NOT NULL,
        state TEXT NOT NULL, kind TEXT NOT NULL,
        location TEXT NOT NULL, work TEXT NOT NULL, stopped TEXT, restarts INTEGER NOT NULL
    );
    INSERT INTO requests SELECT *, 0 FROM old_requests;
    DROP TABLE old_requests;
    CREATE INDEX requests_by_person ON requests (person, created);
    CREATE INDEX requests_owed ON requests (created) WHERE state != 'delivered';
    UPDATE requests SET state = 'delivered', work = json_set(work, '$.outcome', 'searching')
    WHERE json_extract(work, '$.outcome') = 'offered'
    """,
)
