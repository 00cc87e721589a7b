"""A database that the released version wrote opens whole."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from bot.judge.table import read_table
from bot.requests import Requests
from bot.store import Store
from bot.wording import audit, progress
from tests.school import PUPIL, ROOT, STRANGER, TEACHER, until
from tests.stand_ins.telegram import Sent


@pytest.fixture
def database(idle_school):
    """Written by commit 0f9c14f, and stopped with a class half marked."""
    path = idle_school.settings.database
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript((ROOT / "tests/fixtures/version_1.sql").read_text("utf-8"))
        connection.execute("UPDATE requests SET created = ?", (time.time(),))
    return path


def test_old_verdicts_keep_their_lights_warnings_and_audits(database):
    with closing(Store(database)) as store:
        ids = [row["id"] for row in store.execute("SELECT id FROM requests ORDER BY rowid")]
        requests = list(map(Requests(store).get, ids))
    plain, overruled, repeated, matching, disowned, unread, search, failed, batch = (
        progress.render(request).text for request in requests
    )
    assert "🟢 Correcta: Sí\n🟢 Clara: Sí\n💬 La respuesta recoge la idea principal" in plain
    assert re.search(r"⏱ \d,\d s", plain)
    assert "🔴 Correcta: No (tu decisión; la IA dijo 🟢 Sí)" in overruled
    assert "Revísala: no da la cifra de la solución (1492)" in overruled
    assert "🟢🟢🟢🟢🟢 Correcta: Sí, 5 de 5" in repeated
    assert "Revísala: parece coincidir con la solución" in matching
    assert "no casa con su semáforo" in disowned
    assert "⚪ Correcta" in unread
    assert "CORRECTA: Lisboa" in unread
    assert "📖 Algoritmo" in search
    assert "LM Studio está apagado" in failed
    assert "2 de 4" in batch
    shown = audit.render(requests[1], requests[1].work, as_file=False).text
    for part in ("modelo-de-prueba", "0,2", "119 de entrada", "«En 1512.»", "EXPLICACION: La"):
        assert part in shown


@pytest.mark.usefixtures("database")
async def test_a_half_marked_class_is_finished(idle_school, models):
    async with idle_school.running(models) as school:
        (sent,) = await until(lambda: [s for s in school.telegram.chats[TEACHER] if s.file])
    table = read_table(sent.file)
    assert [row[1] for row in table[1:]] == [f"Alumno {letter}" for letter in "ABCD"]
    assert [row[3] for row in table[1:]] == ["Sí", "Sí", "No", "Sí"]
    assert "Revísala" in table[2][5]


async def test_old_alerts_offers_and_guests_are_kept(database, idle_school, models):
    """The rows are as that commit's own statements write them."""
    now, sql = time.time(), idle_school.sql
    sql("INSERT INTO alerts VALUES ('Zoraida', ?, 77)", now)
    sql("INSERT INTO pauses VALUES (?)", now + 600)
    sql("INSERT INTO people VALUES (5, 0, '', NULL)")
    sql("INSERT INTO logins VALUES ('telegram:99', 5, NULL)")
    offer = '{"question": "agua", "outcome": "offered", "kind": "search"}'
    values = "?, ?, 'telegram', ?, NULL, ?, 'delivered', 'search', '{}', ?, NULL"
    row = f"INSERT INTO requests VALUES ({values})"
    sql(row, "a1", 2, None, now, offer)
    sql(row, "a2", 5, "-100", now, offer)
    old_message = Sent(1, TEACHER, {}, buttons={"Buscar esto": "go:a1"})
    async with idle_school.running(models) as school:
        await until(lambda: any(sent.file for sent in school.telegram.chats[TEACHER]))
        assert "Zoraida" in (await school.say(TEACHER, "/avisos")).text
        assert "H₂O" in (await school.press(TEACHER, old_message, "Buscar esto")).text
        assert "pausado" in (await school.say(PUPIL, "/busca agua")).text
        assert "He dejado un aviso" in (await school.say(STRANGER, "me quiero morir")).text
