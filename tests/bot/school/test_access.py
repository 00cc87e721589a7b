"""Who gets in, class groups, and privacy."""

import os
import re
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from bot.school import invitations
from handlers.telegram.wire import Wire
from tests.school import ADMIN, GROUP, OTHER_PUPIL, PUPIL, STRANGER, TEACHER, until
from tests.stand_ins.telegram import BOT


async def test_a_stranger_learns_their_id_and_leaves_no_trace(school):
    sent = await school.say(987654321, "busca en internet agua")
    assert "987654321" in sent.text
    assert "invitación" in sent.text
    assert not school.wikipedia.calls
    assert b"987654321" not in school.stored_bytes


async def test_help_says_it_is_an_ai_and_menus_follow_the_role(school):
    welcome = await school.say(PUPIL, "/ayuda")
    assert "inteligencia artificial" in welcome.text
    assert "/juzga" not in welcome.text
    assert "Marie Curie · Wikipedia" in (await school.press(PUPIL, welcome, "Marie Curie")).text
    menus = school.telegram.menus
    assert [
        ("juzga" in menus[who], "estado" in menus[who]) for who in ("default", TEACHER, ADMIN)
    ] == [
        (False, False),
        (True, False),
        (True, True),
    ]


async def test_the_first_start_prints_a_link_that_works_once(idle_school, encoders, caplog):
    idle_school.overrides["ADMIN_IDS"] = ""
    async with idle_school.running(encoders) as school:
        code = (await until(lambda: re.search(r"start=(\w+)", caplog.text)))[1]
        assert "/estado" in (await school.say(50, f"/start {code}")).text
        assert "no vale" in (await school.say(51, f"/start {code}")).text
    async with idle_school.running(encoders) as school:
        await school.say(50, "hola")
    assert caplog.text.count("start=") == 1


async def test_only_admins_invite_teachers_one_at_a_time(school):
    assert "solo para quien administra" in (await school.say(TEACHER, "/invitar profesor")).text
    code = await school.invitation(ADMIN, "/invitar profesor")
    assert school.telegram.chats[ADMIN][-1].file.startswith(b"\x89PNG")
    assert "/juzga" in (await school.say(PUPIL, f"/start {code}")).text
    assert "no vale" in (await school.say(STRANGER, f"/start {code}")).text


async def test_invitations_can_be_revoked_and_expire(school, monkeypatch):
    revoked = await school.invitation()
    await school.press(TEACHER, school.telegram.chats[TEACHER][-2], "Anular")
    assert len((await school.say(TEACHER, "/invitaciones")).buttons) == 1
    monkeypatch.setattr(invitations, "INVITATION_SECONDS", 0)
    for code in (revoked, await school.invitation()):
        assert "no vale" in (await school.say(STRANGER, f"/start {code}")).text


async def test_a_removed_pupil_is_a_stranger_again(school):
    question = await school.press(TEACHER, await school.say(TEACHER, "/personas"), "Nombre10")
    await school.press(TEACHER, question, "Sí, quitar")
    assert "invitación" in (await school.say(PUPIL, "/busca agua")).text


async def test_an_id_taken_out_of_the_settings_loses_its_role(idle_school, encoders):
    async with idle_school.running(encoders) as school:
        verdict = await school.say(TEACHER, "/juzga Mates | ¿2 + 2? | 4")
    idle_school.overrides["TEACHER_IDS"] = ""
    async with idle_school.running(encoders) as school:
        assert "invitación" in (await school.say(TEACHER, "/juzga")).text
        assert await school.press(TEACHER, verdict, "Repetir") is None


async def test_an_exam_pause_stops_pupils_buttons_too(school):
    sent = await school.say(PUPIL, "/busca algoritmo")
    pause = await school.say(TEACHER, "/pausa 50")
    assert "pausado" in (await school.press(PUPIL, sent, "Más")).text
    assert "H₂O" in (await school.say(TEACHER, "/busca agua")).text
    await school.press(TEACHER, pause, "Reanudar")
    assert "H₂O" in (await school.say(PUPIL, "/busca agua")).text


async def test_a_group_gets_one_message_in_its_topic_and_explains_in_private(school):
    school.lmstudio.reply = (
        "Un algoritmo es una serie de pasos ordenados para resolver un problema."
    )
    assert "no está activado" in (await school.say(PUPIL, "/busca agua", GROUP)).text
    assert "solo para" in (await school.say(PUPIL, "/activar", GROUP)).text
    assert "modo de privacidad" in (await school.say(TEACHER, "/activar@pinsapa_bot", GROUP)).text
    for chatter in ("qué es un algoritmo", "/busca@otro_bot agua", "/dados"):
        assert await school.say(STRANGER, chatter, GROUP) is None
    sent = await school.say(
        STRANGER, "busca en internet algoritmo", GROUP, is_topic_message=True, message_thread_id=7
    )
    assert (len(sent.versions), sent.fields["message_thread_id"]) == (1, "7")
    assert not school.lmstudio.requests
    code = sent.button("en privado").partition("start=")[2]
    assert school.lmstudio.reply in (await school.say(STRANGER, f"/start {code}")).text
    assert "invitación" in (await school.say(STRANGER, "/busca agua")).text


async def test_a_group_survives_becoming_a_supergroup_and_hears_mentions_and_replies(school):
    await school.say(TEACHER, "/activar", GROUP)
    await school.say(TEACHER, chat=GROUP, migrate_to_chat_id=-200)
    assert "polaca" in (await school.say(PUPIL, "@pinsapa_bot busca marie curie", -200)).text
    ours = school.telegram.message(1, "…", -200) | {"from": BOT}
    assert "1934" in (await school.say(PUPIL, "¿y cuándo murió?", -200, reply_to_message=ours)).text


async def test_verdicts_and_invitations_asked_in_a_group_go_to_the_teacher(school):
    assert await school.say(TEACHER, "/juzga Mates | ¿2 + 2? | 4", GROUP) is None
    assert "Correcta" in school.telegram.chats[TEACHER][-1].text
    assert await school.say(TEACHER, "/invitar", GROUP) is None
    assert "Invitación" in school.telegram.chats[TEACHER][-2].text
    school.telegram.blocked.add(ADMIN)
    assert "en privado" in (await school.say(ADMIN, "/juzga Mates | ¿2 + 2? | 4", GROUP)).text


async def test_odd_updates_are_handled_on_purpose(school):
    voice = {"file_id": "v", "file_unique_id": "v", "duration": 1}
    assert "Solo entiendo texto" in (await school.say(PUPIL, voice=voice)).text
    assert "No conozco ese comando" in (await school.say(PUPIL, "/bailar")).text
    school.telegram.push(edited_message=school.telegram.message(PUPIL, "/busca agua"))
    school.telegram.push(
        channel_post={
            "message_id": 1,
            "date": 1,
            "chat": {"id": -5, "type": "channel"},
            "text": "/busca agua",
        }
    )
    await school.settle()
    assert "editados" in school.telegram.chats[PUPIL][-1].text
    assert not school.wikipedia.calls


@pytest.mark.parametrize("command", ["/privacidad", "/privacy"])
async def test_anyone_can_read_the_privacy_notice(school, command):
    assert "servidores de Telegram" in (await school.say(STRANGER, command)).text


async def test_erasure_and_expiry_leave_no_bytes(school, monkeypatch):
    await school.say(PUPIL, "/busca zanfoñas medievales")
    await school.say(OTHER_PUPIL, "/busca clavicordios barrocos")
    assert b"zanfo" in school.stored_bytes
    await school.press(PUPIL, await school.say(PUPIL, "/olvidame"), "Sí")
    assert not re.search(rb"zanfo|Nombre10|telegram:10", school.stored_bytes)
    await school.services.housekeeping.expire()
    assert b"clavicordios" in school.stored_bytes
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    await school.keep_house_for_an_hour()
    assert b"clavicordios" not in school.stored_bytes


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the user's folder instead")
async def test_only_its_owner_can_read_the_database(school):
    assert school.settings.database.stat().st_mode & 0o077 == 0


async def test_status_reports_every_part_and_todays_counts(school):
    await school.say(PUPIL, "/busca agua")
    school.vikidia.is_down = True
    text = (await school.say(ADMIN, "/estado")).text
    for expected in (
        "✅ Telegram",
        "⚠️ Vikidia",
        "✅ LM Studio",
        "8192",
        "WELFARE_IDS",
        "Hoy: 1 búsqueda,",
    ):
        assert expected in text


async def test_one_pupil_cannot_use_up_a_groups_messages(school):
    await school.say(TEACHER, "/activar", GROUP)
    for _ in range(30):
        school.telegram.say(PUPIL, "/busca", GROUP)
    await school.settle()
    texts = [sent.text for sent in school.telegram.chats[GROUP][1:]]
    assert ["en un mensaje" in text for text in texts] == [True] * 10 + [False]
    assert "¡Hola!" in (await school.say(PUPIL, "hola")).text


async def test_old_buttons_do_not_search_in_a_deactivated_group(school):
    await school.say(TEACHER, "/activar", GROUP)
    welcome = await school.say(PUPIL, "/ayuda", GROUP)
    await school.say(TEACHER, "/desactivar", GROUP)
    assert "no está activado" in (await school.press(PUPIL, welcome, "algoritmo")).text


async def test_a_groups_member_is_forgotten_in_time(school, monkeypatch):
    await school.say(TEACHER, "/activar", GROUP)
    await school.say(987654321, "/busca agua", GROUP)
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    await school.keep_house_for_an_hour()
    assert b"987654321" not in school.stored_bytes
    assert b"Nombre10" in school.stored_bytes


async def test_a_clock_that_jumps_for_a_moment_erases_nothing(idle_school, encoders, monkeypatch):
    async with idle_school.running(encoders) as school:
        code = await school.invitation()
        verdict = await school.say(TEACHER, "/juzga Mates | ¿2 + 2? | 4")
    later = time.time() + 400 * 86_400
    with monkeypatch.context() as jump:
        jump.setattr(time, "time", lambda: later)
        for _ in range(2):
            async with idle_school.running(encoders) as school:
                await school.services.housekeeping.expire()
            os.utime(school.settings.database, (later, later))
    async with idle_school.running(encoders) as school:
        await school.keep_house_for_an_hour()
        assert "Soy Pinsapa, una" in (await school.say(PUPIL, f"/start {code}")).text
        assert await school.press(TEACHER, verdict, "auditoría")


async def test_a_pause_runs_from_when_it_was_sent_and_yields_to_later_orders(school):
    async def sent_minutes_ago(minutes, text):
        return (await school.say(TEACHER, text, date=int(time.time()) - 60 * minutes)).text

    assert "me llega tarde" in await sent_minutes_ago(14 * 60, "/pausa")
    assert "H₂O" in (await school.say(PUPIL, "/busca agua")).text
    assert "en pausa" in await sent_minutes_ago(50, "/pausa")
    assert school.sql("SELECT until FROM pauses")[0][0] - time.time() == pytest.approx(600, abs=30)
    assert "me llega tarde" in await sent_minutes_ago(55, "/reanudar")
    assert "pausado" in (await school.say(PUPIL, "/busca agua")).text


async def test_a_laptop_hours_ahead_of_telegram_still_takes_a_fresh_pause():
    wire, theirs = Wire(), datetime.now(UTC) - timedelta(hours=3)
    headers = {"Date": format_datetime(theirs, usegmt=True)}
    asked = httpx.Request("POST", "http://telegram.example")
    await wire.inspect(httpx.Response(200, headers=headers, json={"result": []}, request=asked))
    assert wire.by_our_clock(theirs) == pytest.approx(time.time(), abs=30)


async def test_text_is_stored_only_once_its_search_is_accepted(school):
    offer = await school.say(PUPIL, "a mi prima le gusta la zanfoña")
    assert b"zanfo" not in school.stored_bytes
    await school.press(PUPIL, offer, "Buscar esto")
    assert b"zanfo" in school.stored_bytes


async def test_a_search_is_soon_tied_to_nobody_and_its_buttons_still_work(school):
    await school.say(TEACHER, "/activar", GROUP)
    await school.say(987654321, "/busca agua", GROUP)
    sent = await school.say(PUPIL, "/busca algoritmo")
    school.sql("UPDATE jobs SET created = created - 1801")
    school.sql("UPDATE topics SET tied_until = tied_until - 1801")
    await school.services.housekeeping.expire()
    ties = school.sql("SELECT DISTINCT person, origin, location, created % 3600 FROM jobs")
    assert ties == [(None, None, "{}", 0)]
    assert school.sql("SELECT person, tied_until FROM topics") == [(None, None)] * 2
    assert "Pasaje 1" in (await school.press(PUPIL, sent, "¿Cómo lo sé?")).text
