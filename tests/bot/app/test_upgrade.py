"""A database that the released version wrote opens whole."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from bot.app.wiring import open_services
from bot.core.identity import Login, Person, Role
from bot.judge.rosters.table import read_table
from bot.judge.wording import audit
from tests.school import GROUP, PUPIL, ROOT, STRANGER, TEACHER, until
from tests.stand_ins.telegram import Sent

# The fixture holds their digests.
TEACHERS_KEY, INVITATION = "TDJU-9NBS-SHKD-N757", "630eb19e284963baa4a865baed1707dc"


@pytest.fixture
def database(idle_school):
    """Written by commit 0f9c14f, and stopped with a class half marked."""
    path = idle_school.settings.database
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript((ROOT / "tests/fixtures/version_1.sql").read_text("utf-8"))
        connection.execute("UPDATE requests SET created = ?", (time.time(),))
        for table, column in (("invitations", "expires"), ("pauses", "until")):
            connection.execute(f"UPDATE {table} SET {column} = ?", (time.time() + 600,))
    return path


@pytest.mark.usefixtures("database")
async def test_old_verdicts_keep_their_lights_warnings_and_audits(idle_school, encoders):
    owners = idle_school.sql("SELECT person, id FROM requests ORDER BY rowid LIMIT 9")
    settings = idle_school.settings
    async with open_services(settings, encoders, settings.database) as services:
        runner = services.reception.runner
        jobs = [await runner.owned(*owner) for owner in owners]
    plain, overruled, repeated, matching, disowned, unread, search, failed, batch = (
        runner.kinds[job.work.kind].reply(job).text for job in jobs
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
    shown = audit.render(jobs[1], as_file=False).text
    for part in ("modelo-de-prueba", "0,2", "119 de entrada", "«En 1512.»", "EXPLICACION: La"):
        assert part in shown


@pytest.mark.usefixtures("database")
async def test_a_half_marked_class_is_finished(idle_school, encoders):
    async with idle_school.running(encoders) as school:
        (sent,) = await until(lambda: [s for s in school.telegram.chats[TEACHER] if s.file])
    table = read_table(sent.file)
    assert [row[1] for row in table[1:]] == [f"Alumno {letter}" for letter in "ABCD"]
    assert [row[3] for row in table[1:]] == ["Sí", "Sí", "No", "Sí"]
    assert "Revísala" in table[2][5]


async def test_people_keys_codes_groups_alerts_and_buttons_are_kept(
    database, idle_school, encoders
):
    sql, unseen_teacher = idle_school.sql, 7
    idle_school.overrides["TEACHER_IDS"] = f"{TEACHER},{unseen_teacher}"
    search_id, verdict_id = (
        sql("SELECT id FROM requests WHERE kind = ? ORDER BY rowid", kind)[0][0]
        for kind in ("search", "verdict")
    )
    assert b"zanfo" in idle_school.stored_bytes  # Offered for searching, and never accepted.

    def old(chat, token):
        return Sent(1, chat, {}, buttons={"botón": token}), "botón"

    async with idle_school.running(encoders) as school:
        await until(lambda: any(sent.file for sent in school.telegram.chats[TEACHER]))
        assert b"zanfo" not in school.stored_bytes
        assert "Zoraida" in (await school.say(TEACHER, "/avisos")).text
        assert "Tokens" in (await school.press(TEACHER, *old(TEACHER, f"audit:{verdict_id}"))).text
        assert "Pasaje 1" in (await school.press(PUPIL, *old(PUPIL, f"how:{search_id}"))).text
        assert "«Clase inicial» hasta" in (await school.say(PUPIL, "/busca agua")).text
        await school.press(TEACHER, *old(TEACHER, "resume"))
        assert "📖" in (await school.press(PUPIL, *old(PUPIL, f"more:{search_id}"))).text
        assert "H₂O" in (await school.say(50, "/busca agua", GROUP)).text
        assert "He dejado un aviso" in (await school.say(STRANGER, "me quiero morir")).text
        assert "Clase inicial" in (await school.say(51, f"/start {INVITATION}")).text
        listed = (await school.say(unseen_teacher, "/personas")).text
        assert all(f"Nombre{pupil} (Clase inicial)" in listed for pupil in (10, 11, 51))
        door, login = school.services.reception.door, Login("web", "nueva")
        await door.enter(await door.invitation(TEACHERS_KEY, "web"), login, "")
        assert await door.person(login) == Person(5, Role.TEACHER, "Docente", "vikidia")
    assert not sql("PRAGMA foreign_key_check")
