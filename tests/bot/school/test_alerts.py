"""An alert reaches the right people, and only they learn the name."""

import time

import pytest

from bot.school import welfare
from bot.spanish.phrasing import date_and_time
from tests.school import ADMIN, GROUP, OTHER_PUPIL, PUPIL, STRANGER, TEACHER, WELFARE, until
from tests.stand_ins.telegram import Refusal

COLLEAGUE = 4
GRAVE, BULLIED = "me quiero suicidar", "me hacen bullying"


@pytest.fixture(autouse=True)
def staff(idle_school):
    idle_school.overrides |= {"WELFARE_IDS": str(WELFARE), "TEACHER_IDS": f"{TEACHER},{COLLEAGUE}"}


def notices(school, user):
    return [sent for sent in school.telegram.chats[user] if "bienestar" in sent.text]


def refuse_the_contact(_, fields):
    if fields.get("chat_id") == str(WELFARE):
        raise Refusal(502, "Bad Gateway")


async def test_the_contact_learns_who_how_and_when_once_and_only_of_members(school, caplog):
    last_night = int(time.time()) - 9 * 3600 - int(time.time()) % 60 + 30
    assert "He avisado" in (await school.say(PUPIL, GRAVE, date=last_night)).text
    assert "He avisado" in (await school.say(PUPIL, GRAVE, date=last_night + 5)).text
    assert "Nadie del centro" in (await school.say(STRANGER, GRAVE)).text
    (alert,) = school.telegram.chats[WELFARE]
    for fact in ("Nombre10", "con invitación (id 10)", date_and_time(last_night)):
        assert fact in alert.text
    assert "suicid" not in alert.text
    assert "Hay 1 aviso de bienestar sin atender" in caplog.text


async def test_only_the_pupils_teacher_the_coordinator_and_the_admin_can_open_it(school):
    await school.say(PUPIL, BULLIED)
    (notice,) = await until(lambda: notices(school, TEACHER))
    assert "Nombre10" not in notice.text
    assert "Nombre10" in (await school.press(TEACHER, notice, "Ver avisos")).text
    assert await school.press(OTHER_PUPIL, notice, "Ver avisos") is None
    for reader in (WELFARE, ADMIN):
        assert "Nombre10" in (await school.say(reader, "/avisos")).text
    other = await school.say(COLLEAGUE, "/avisos")
    assert "Hay 1 aviso" in other.text
    assert "Nombre10" not in other.text
    await school.press(COLLEAGUE, school.telegram.chats[WELFARE][0], "Atendido")
    assert await school.say(TEACHER, "/avisos", GROUP) is None
    assert "Nombre10" in school.telegram.chats[TEACHER][-1].text


async def test_a_teachers_own_call_is_not_shown_to_colleagues(school):
    await school.say(COLLEAGUE, GRAVE)
    await school.press(COLLEAGUE, await school.say(COLLEAGUE, "/olvidame"), "Sí")
    assert "Nombre4" not in (await school.say(TEACHER, "/avisos")).text
    assert "Nombre4" in school.telegram.chats[WELFARE][0].text


async def test_a_groups_member_is_reported_to_its_teacher_from_a_private_chat_too(school):
    await school.say(COLLEAGUE, "/activar", GROUP)
    await school.say(STRANGER, "/busca agua", GROUP)
    school.sql("UPDATE jobs SET created = created - 7200")
    await school.keep_house_for_an_hour()
    assert "He avisado" in (await school.say(STRANGER, GRAVE)).text
    await until(lambda: notices(school, COLLEAGUE))
    assert "grupo de clase de Telegram (id 99)" in (await school.say(COLLEAGUE, "/avisos")).text


async def test_a_graver_message_updates_it_and_an_older_button_cannot_close_it(school):
    await school.say(PUPIL, BULLIED)
    await school.say(PUPIL, GRAVE)
    first, second = school.telegram.chats[WELFARE]
    assert "urgente" not in first.text.lower()
    assert "Muy urgente" in second.text
    assert "Van 2 mensajes" in second.text
    await school.press(WELFARE, first, "Atendido")
    assert "ha cambiado" in first.text
    await school.press(WELFARE, first, "Atendido")
    assert "No hay avisos" in first.text
    assert not school.sql("SELECT * FROM alerts")


async def test_it_outlasts_a_502_a_restart_erasure_and_a_year(idle_school, encoders, monkeypatch):
    monkeypatch.setattr(welfare, "WAIT_SECONDS", 0.2)
    async with idle_school.running(encoders) as school:
        await school.admit(PUPIL, OTHER_PUPIL)
        school.telegram.sabotage = refuse_the_contact
        for pupil in (PUPIL, OTHER_PUPIL):
            assert "Aún no lo he conseguido" in (await school.say(pupil, GRAVE)).text
        await school.press(PUPIL, await school.say(PUPIL, "/olvidame"), "Sí")
        removal = await school.press(TEACHER, await school.say(TEACHER, "/personas"), "Nombre11")
        await school.press(TEACHER, removal, "Sí, quitar")
        school.sql("UPDATE alerts SET first = first - 4e7, last = last - 4e7")
        await school.keep_house_for_an_hour()
    school.telegram.sabotage = None
    async with idle_school.running(encoders) as school:
        (alert,) = await until(lambda: school.telegram.chats[WELFARE])
    assert "Nombre10" in alert.text
    assert "Nombre11" in alert.text


async def test_it_arrives_once_the_contact_can_be_reached(school, monkeypatch):
    monkeypatch.setattr(welfare, "WAIT_SECONDS", 0.2)
    school.telegram.blocked.add(WELFARE)
    assert "He avisado" not in (await school.say(PUPIL, GRAVE)).text
    school.telegram.blocked.clear()
    await until(lambda: school.telegram.chats[WELFARE])
    assert len(notices(school, TEACHER)) == 1


async def test_one_that_cannot_be_stored_is_sent_and_stored_later(school):
    store = school.services.doctor.store
    await store.run("PRAGMA query_only = ON")
    assert "He avisado" in (await school.say(PUPIL, GRAVE)).text
    await store.run("PRAGMA query_only = OFF")
    await school.services.reception.welfare.remind()
    assert school.sql("SELECT names FROM alerts") == [('["Nombre10"]',)]
    assert len(school.telegram.chats[WELFARE]) == 1


async def test_a_teacher_cannot_close_it_before_the_coordinator_has_it(school, monkeypatch):
    monkeypatch.setattr(welfare, "WAIT_SECONDS", 0.2)
    school.telegram.sabotage = refuse_the_contact
    await school.say(PUPIL, GRAVE)
    await until(lambda: notices(school, TEACHER))
    await school.press(TEACHER, listed := await school.say(TEACHER, "/avisos"), "Atendido")
    assert "No hay avisos" in listed.text
    school.telegram.sabotage = None
    assert "Nombre10" in (await until(lambda: school.telegram.chats[WELFARE]))[0].text
    await until(lambda: not school.sql("SELECT * FROM alerts"))


async def test_a_friends_danger_is_not_put_down_to_the_one_who_tells(school):
    await school.say(PUPIL, BULLIED)
    await school.say(PUPIL, "mi amiga dice que se quiere suicidar")
    own, friends = (await school.say(WELFARE, "/avisos")).text.splitlines()[2:]
    assert "urgente" not in own.lower()
    assert "Muy urgente" in friends
    assert "habla de otra persona" in friends


async def test_a_damaged_alert_stops_no_other(school, caplog):
    await school.say(PUPIL, GRAVE)
    school.sql("UPDATE alerts SET names = CAST(x'5b22ff' AS TEXT)")
    assert "He avisado" in (await school.say(OTHER_PUPIL, GRAVE)).text
    assert "está dañado" in caplog.text
