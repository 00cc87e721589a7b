"""A bad day: each fault mends itself, and no request is lost."""

import random
import re
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.app import assistant
from bot.app.wiring import Limits
from bot.jobs import runner
from bot.jobs.stored import MAX_RESTARTS
from handlers.telegram.suspects import MAX_DEATHS
from tests.school import GROUP, OTHER_PUPIL, PUPIL, TEACHER, WELFARE, until
from tests.stand_ins.lmstudio import marking
from tests.stand_ins.server import Answer, HangUp
from tests.stand_ins.telegram import Refusal

VERDICT = "/juzga Mates | ¿Qué es un ángulo recto? | El de una escuadra"
CALL = "me quiero morir"
FILTER_PAGE = b"<html>Bloqueado por el centro</html>"


async def test_it_starts_with_no_network_and_answers_the_nights_backlog(
    idle_school, encoders, caplog
):
    idle_school.telegram.is_down = True
    for number in range(120):
        idle_school.telegram.say(TEACHER, f"/juzga Mates | ¿Cuánto es {number} + 0? | {number}")
    async with idle_school.running(encoders) as school:
        await until(lambda: "no hay conexión con Telegram" in caplog.text)
        school.telegram.is_down = False
        await school.settle(180)
    assert sum("Orientativo" in sent.text for sent in school.telegram.chats[TEACHER]) == 120


async def test_a_verdict_outlasts_telegram_going_away(school, caplog):
    school.lmstudio.interrupt = lambda _: vars(school.telegram).update(is_down=True)
    school.telegram.say(TEACHER, VERDICT)
    await until(lambda: "correcta: si" in caplog.text and "no hay conexión" in caplog.text)
    school.telegram.is_down = False
    await school.settle()
    assert "Orientativo" in school.telegram.chats[TEACHER][-1].text


@pytest.mark.parametrize(
    ("error", "times"),
    [
        (Refusal(400, "Bad Request: message to edit not found"), 99),
        (Refusal(429, "Too Many Requests: retry after 1", {"retry_after": 1}), 2),
        (Refusal(502, "Bad Gateway"), 3),
    ],
)
async def test_failed_edits_never_lose_the_final_message(school, error, times):
    errors = [error] * times

    def sabotage(method, _):
        if method == "editMessageText" and errors:
            raise errors.pop()

    school.telegram.sabotage, school.lmstudio.interrupt = sabotage, lambda _: time.sleep(0.01)
    assert "Orientativo" in (await school.say(TEACHER, VERDICT)).text


async def test_a_blocked_bot_goes_on_with_everyone_else(school):
    school.telegram.blocked.add(PUPIL)
    assert await school.say(PUPIL, "/busca agua") is None
    assert "H₂O" in (await school.say(OTHER_PUPIL, "/busca agua")).text
    assert not await school.services.reception.runner.owed("telegram")


async def test_a_second_copy_on_the_token_is_named(school, caplog):
    def conflict(*_):
        raise Refusal(409, "Conflict: terminated by other getUpdates request")

    school.telegram.sabotage = conflict
    await until(lambda: "otra copia del bot" in caplog.text)
    school.telegram.sabotage = None
    assert "¡Hola!" in (await school.say(PUPIL, "hola")).text


async def test_a_full_disk_is_named_and_helplines_still_work(school):
    store = school.services.doctor.store
    await store.run("VACUUM")  # No free page is left.
    await store.run("PRAGMA max_page_count = 1")  # SQLite then reports a full disk.
    assert "disco esté lleno" in (await school.say(TEACHER, VERDICT + " ñññ" * 1000)).text
    assert "024" in (await school.say(PUPIL, "me quiero suicidar")).text
    await store.run("PRAGMA max_page_count = 100000")
    assert "Orientativo" in (await school.say(TEACHER, VERDICT)).text


async def test_a_waiting_request_shows_its_place_can_be_cancelled_and_has_a_deadline(
    school, monkeypatch
):
    with school.services.judge.queue.ticket(owner=0):
        school.telegram.say(TEACHER, VERDICT)
        chat = school.telegram.chats[TEACHER]
        await until(lambda: "puesto 1" in chat[-1].text)
        await school.press(TEACHER, chat[-1], "Cancelar")
        assert "Cancelado" in chat[-1].text
        monkeypatch.setattr(runner, "DEADLINE_SECONDS", 0.2)
        assert "tardado demasiado" in (await school.say(TEACHER, VERDICT)).text
    assert not school.lmstudio.requests


async def test_messages_and_edits_keep_inside_the_flood_limits(idle_school, encoders):
    idle_school.telegram.enforces_flood = True
    idle_school.lmstudio.interrupt = lambda _: time.sleep(0.02)
    async with idle_school.running(encoders, Limits()) as school:
        school.telegram.say(TEACHER, "/activar", GROUP)
        for chat, text in [
            (TEACHER, VERDICT),
            (TEACHER, "/busca agua"),
            (GROUP, "/busca agua"),
            (GROUP, "/busca algoritmo"),
        ]:
            school.telegram.say(TEACHER, text, chat)
        for stranger in range(1000, 1060):
            school.telegram.say(stranger, "hola")
        await school.settle()
    assert (school.telegram.floods, sum(map(len, school.telegram.chats.values()))) == (0, 65)


@pytest.mark.slow
async def test_three_thousand_requests_among_faults_all_reach_their_own_sender(
    idle_school, encoders
):
    dice, users = random.Random(7), range(1000, 1300)
    idle_school.overrides["TEACHER_IDS"] = ",".join(map(str, [TEACHER, *users[:60]]))

    def telegram_fault(method, fields):
        roll = dice.random()
        if roll < 0.005:
            raise Refusal(429, "Too Many Requests: retry after 1", {"retry_after": 1})
        if roll < 0.02:
            raise HangUp if roll < 0.015 or method != "getUpdates" else Refusal(409, "Conflict")

    def stream_fault(_):
        if dice.random() < 0.003:
            raise HangUp

    async with idle_school.running(
        encoders, Limits(10**6, 10**6, 10**6, paces_messages=False)
    ) as school:
        await school.admit(*users[60:])
        school.telegram.sabotage, school.lmstudio.interrupt = telegram_fault, stream_fault
        school.lmstudio.reply = lambda p: Answer(b"", 503) if dice.random() < 0.05 else marking()(p)
        expected = {user: [] for user in users}
        for number in range(3000):
            user, mark = dice.choice(users), f"{number}x"
            text, sign = dice.choice(
                [
                    (f"/juzga Mates | Pregunta {mark} | 4", f"Pregunta {mark}")
                    if user < 1060
                    else ("hola", "¡Hola!"),
                    (f"cuánto pesa el objeto {mark}", f"objeto {mark}|No he encontrado eso"),
                    (f"/busca {mark}", f"«{mark}»|no responde"),
                    ("/busca algoritmo", "📖 Algoritmo|no responde"),
                ]
            )
            school.telegram.say(user, text)
            expected[user].append(sign)
            if number % 100 == 99:
                school.wikipedia.is_down, school.lmstudio.is_down = (
                    dice.random() < 0.2,
                    dice.random() < 0.2,
                )
                await until(lambda: len(school.telegram.pending) < 50, 300)
        await school.settle(600)

    for user, signs in expected.items():
        replies = school.telegram.chats[user][user >= 1060 :]
        assert len(replies) == len(signs)
        shown = " ".join(sent.text for sent in replies)
        assert not re.search("Corrigiendo…|Buscando…|En cola|Preparo", shown)
        assert set(re.findall(r"\b\d+x\b", shown)) <= set(re.findall(r"\d+x", " ".join(signs)))
        assert all(re.search(sign, shown) for sign in signs)


async def test_a_slow_reply_neither_holds_up_nor_repeats_anyone_elses(school):
    def slow_for_one(method, fields):
        if method == "sendMessage" and fields["chat_id"] == str(PUPIL):
            others_answered.wait(30)

    others_answered, chat = threading.Event(), school.telegram.chats[OTHER_PUPIL]
    school.telegram.sabotage = slow_for_one
    for user in (PUPIL, OTHER_PUPIL):
        school.telegram.say(user, "hola")
    await until(lambda: len(chat) == 2)
    school.telegram.say(OTHER_PUPIL, "gracias")
    await until(lambda: len(chat) == 3, 10)
    others_answered.set()
    await school.settle()
    assert len(chat) == 3


def overwritten(start, length, byte):
    return lambda whole: whole[:start] + byte * length + whole[start + length :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (overwritten(0, 100, b"x"), "está dañada"),
        (lambda whole: whole[:4096] + b"x" * (len(whole) - 4096), "está dañada"),
        (overwritten(18, 1, b"\x03"), "solo lectura"),
    ],
)
async def test_helplines_and_the_alert_need_no_sound_database(idle_school, encoders, damage, cause):
    idle_school.overrides["WELFARE_IDS"] = str(WELFARE)
    async with idle_school.running(encoders) as school:
        await school.admit(PUPIL)
    database = school.settings.database
    database.write_bytes(damage(database.read_bytes()))
    async with idle_school.running(encoders) as school:
        await school.services.housekeeping.expire()
        assert "024" in (await school.say(PUPIL, CALL)).text
        assert cause in (await school.say(PUPIL, "/busca agua")).text
        assert "Nombre10" in (await until(lambda: school.telegram.chats[WELFARE]))[0].text


async def test_helplines_do_not_wait_for_a_locked_database(school):
    chat = school.telegram.chats[PUPIL]
    with closing(sqlite3.connect(school.settings.database)) as backup:
        store = school.services.doctor.store
        await store.run("PRAGMA busy_timeout = 600000")
        backup.execute("BEGIN EXCLUSIVE")
        school.telegram.say(PUPIL, CALL)
        await until(lambda: "024" in chat[-1].text)
    await until(lambda: school.sql("SELECT * FROM alerts"))


@pytest.mark.parametrize(
    "page", [*(Answer(FILTER_PAGE, status) for status in (200, 401, 403, 404)), Answer({"a": 1})]
)
async def test_a_filters_page_in_place_of_telegram_loses_nothing(
    idle_school, encoders, caplog, page
):
    blocked = ["getMe", "getUpdates", *["sendMessage"] * 8]
    idle_school.telegram.sabotage = lambda method, _: (
        method in blocked and (blocked.remove(method) or page)
    )
    async with idle_school.running(encoders) as school:
        assert "024" in (await school.say(PUPIL, CALL)).text
    assert not blocked
    assert "filtro del centro" in caplog.text
    assert "TOKEN" not in caplog.text


async def test_helplines_that_could_not_be_sent_come_after_a_restart(idle_school, encoders, caplog):
    telegram = idle_school.telegram
    telegram.sabotage = lambda method, _: method == "sendMessage" and Answer(FILTER_PAGE)
    async with idle_school.running(encoders):
        telegram.say(PUPIL, CALL)
        await until(lambda: "filtro del centro" in caplog.text and telegram.polls > 3)
    telegram.sabotage = None
    async with idle_school.running(encoders):
        assert "024" in (await until(lambda: telegram.chats[PUPIL]))[0].text


async def test_a_token_revoked_while_running_is_named_and_ends_nothing(school, caplog):
    school.telegram.sabotage = lambda *_: Answer({"ok": False, "error_code": 401}, 401)
    await until(lambda: "TELEGRAM_BOT_TOKEN" in caplog.text)
    school.telegram.sabotage = None
    assert "¡Hola!" in (await school.say(PUPIL, "hola")).text


async def test_an_update_that_cannot_be_parsed_is_skipped_without_its_text(school, caplog):
    school.telegram.say(PUPIL, "zanfoña", sticker={"odd": True})
    assert "¡Hola!" in (await school.say(OTHER_PUPIL, "hola")).text
    assert "que no sé leer" in caplog.text
    assert "zanfo" not in caplog.text


async def test_only_the_update_that_kills_the_program_is_skipped(idle_school, encoders, caplog):
    marks = idle_school.settings.data_dir / "updates"
    marks.mkdir(parents=True)
    for user, deaths in ((PUPIL, MAX_DEATHS), (TEACHER, MAX_DEATHS - 1)):
        idle_school.telegram.say(user, "/busca agua")
        (marks / str(idle_school.telegram.pending[-1]["update_id"])).write_text("." * deaths)
    async with idle_school.running(encoders) as school:
        await school.settle()
    assert "No he podido leer" in school.telegram.chats[PUPIL][0].text
    assert "H₂O" in school.telegram.chats[TEACHER][0].text
    assert "que ha parado el programa" in caplog.text


async def test_a_request_that_no_run_finishes_is_given_up_with_a_retry(idle_school, encoders):
    async with idle_school.running(encoders) as school:
        await school.say(TEACHER, VERDICT)
    school.sql(
        "UPDATE jobs SET state = 'running', work = json_set(work, '$.seconds', NULL), restarts = ?",
        MAX_RESTARTS,
    )
    async with idle_school.running(encoders) as school:
        await until(lambda: "Algo ha fallado" in school.telegram.chats[TEACHER][-1].text)
    assert "🔄 Reintentar" in school.telegram.chats[TEACHER][-1].buttons


async def test_a_restart_repeats_neither_an_answered_update_nor_a_failed_file(
    idle_school, encoders
):
    telegram = idle_school.telegram
    telegram.sabotage = lambda method, fields: (
        Answer(b"", 413)
        if method == "sendDocument"
        else method == "sendMessage" and fields["chat_id"] == str(PUPIL) and Answer(b"", 502)
    )
    async with idle_school.running(encoders) as school:
        await school.say(TEACHER, "/clase Mates | ¿2 + 2?\nSolución: 4")
        await school.press(TEACHER, await school.say(TEACHER, "4\n5"), "Corregir")
        for user in (PUPIL, TEACHER):
            telegram.say(user, "hola")
        await until(lambda: "¡Hola!" in telegram.chats[TEACHER][-1].text)
        await until((school.settings.data_dir / "answered").exists)
    before, telegram.sabotage = len(telegram.chats[TEACHER]), None
    async with idle_school.running(encoders) as school:
        await school.settle()
    assert (len(telegram.chats[PUPIL]), len(telegram.chats[TEACHER])) == (1, before)


async def test_a_slow_database_lets_nothing_unfit_through(school, monkeypatch):
    await school.say(TEACHER, "/activar", GROUP)
    monkeypatch.setattr(assistant, "STORE_SECONDS", 0)
    assert "no puedo ayudarte" in (await school.say(PUPIL, "busca en internet porno", GROUP)).text
    essay = "/juzga Lengua | ¿Qué dice Melibea? | Me quiero morir"
    assert "Correcta" in (await school.say(TEACHER, essay)).text
