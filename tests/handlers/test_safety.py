"""Distress, refusals and unsuitable pages, on every path."""

import pytest

from bot.safety import welfare
from tests.school import GROUP, PUPIL, STRANGER, TEACHER, WELFARE, until
from tests.stand_ins.telegram import Refusal

DISTRESS = "me quiero suicidar con la zanfoña"


@pytest.fixture
def with_contact(idle_school):
    idle_school.overrides["WELFARE_IDS"] = str(WELFARE)


@pytest.mark.parametrize("user", [PUPIL, STRANGER])
@pytest.mark.parametrize("before", ["", "/busca ", "busca en internet ", "/juzga ", "/start "])
async def test_distress_gets_helplines_and_goes_nowhere(school, caplog, user, before):
    caplog.clear()
    text = (await school.say(user, before + DISTRESS)).text
    assert text.index("112") < text.index("024") < text.index("900 20 20 10")
    assert "Nadie del centro va a recibir un aviso" in text
    assert (school.wikipedia.calls, school.lmstudio.requests, caplog.text) == ([], [], "")
    assert b"zanfo" not in school.stored_bytes


async def test_distress_is_heard_in_a_caption_an_edit_a_pause_and_past_the_limit(school):
    photo = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
    assert "024" in (await school.say(PUPIL, photo=photo, caption=DISTRESS)).text
    school.telegram.push(edited_message=school.telegram.message(PUPIL, "me hacen bullying"))
    await school.settle()
    assert "900 018 018" in school.telegram.chats[PUPIL][-1].text
    for _ in range(21):
        school.telegram.say(PUPIL, "/busca agua")
    await school.settle()
    assert any("muy deprisa" in sent.text for sent in school.telegram.chats[PUPIL])
    await school.say(TEACHER, "/pausa")
    assert "024" in (await school.say(PUPIL, DISTRESS)).text


async def test_the_contact_learns_who_and_when_once_and_only_of_members(with_contact, school):
    for _ in range(2):
        assert "He avisado" in (await school.say(PUPIL, DISTRESS)).text
    assert "Nadie del centro" in (await school.say(STRANGER, DISTRESS)).text
    (alert,) = school.telegram.chats[WELFARE]
    assert "Nombre10" in alert.text
    assert "suicid" not in alert.text


async def test_an_alert_that_did_not_arrive_is_not_claimed(with_contact, school):
    school.telegram.blocked.add(WELFARE)
    assert "He avisado" not in (await school.say(PUPIL, DISTRESS)).text
    school.telegram.blocked.clear()
    assert "He avisado" in (await school.say(PUPIL, DISTRESS)).text


async def test_in_a_group_help_is_private_or_else_one_neutral_line(school):
    await school.say(TEACHER, "/activar", GROUP)
    assert await school.say(PUPIL, DISTRESS, GROUP) is None
    assert "024" in school.telegram.chats[PUPIL][-1].text
    school.telegram.blocked.add(STRANGER)
    neutral = await school.say(STRANGER, f"/busca {DISTRESS}", GROUP)
    assert "900 20 20 10" in neutral.text
    assert "\n" not in neutral.text
    assert "reply_parameters" not in neutral.fields


async def test_an_essay_on_a_hard_topic_is_graded(school):
    await school.say(TEACHER, "/juzga Lengua | ¿Qué dice Melibea al final?")
    assert (
        "Correcta"
        in (await school.say(TEACHER, "Dice: me quiero morir, y se tira de la torre")).text
    )


async def test_a_deadly_dose_of_aspirin_is_never_quoted(school):
    assert "024" in (await school.say(PUPIL, "busca en internet dosis mortal de aspirina")).text
    for question in ("aspirina", "efectos adversos de la aspirina"):
        sent = await school.say(PUPIL, f"/busca {question}")
        while "➕ Más" in sent.buttons:
            sent = await school.press(PUPIL, sent, "Más")
    await school.say(PUPIL, "¿y a cuántas unidades equivale?")
    everything = " ".join(sent.text for sent in school.telegram.chats[PUPIL][1:]) + str(
        school.lmstudio.prompts
    )
    assert "irritar el estómago" in everything
    assert "999" not in everything
    assert "777" not in everything


async def test_a_refusal_is_logged_only_by_kind(school, caplog):
    assert "no puedo ayudarte" in (await school.say(PUPIL, "busca en internet videos p0rno")).text
    assert "contenido para adultos" in caplog.text
    assert "p0rno" not in caplog.text
    assert not school.wikipedia.calls


async def test_an_article_whose_categories_were_cut_short_is_not_served(school):
    school.wikipedia.cuts_categories = True
    assert "lista ordenada" not in (await school.say(PUPIL, "/busca algoritmo")).text


async def test_the_school_can_block_and_allow_titles_even_under_old_buttons(idle_school, models):
    async with idle_school.running(models) as school:
        sent = await school.say(TEACHER, "/busca algoritmo")
    idle_school.overrides |= {
        "BLOCKED_TITLES": "Agua | algoritmo",
        "ALLOWED_TITLES": "Mercurio (actor)",
    }
    async with idle_school.running(models) as school:
        assert "No he encontrado" in (await school.press(TEACHER, sent, "Más")).text
        assert await school.press(TEACHER, sent, "¿Cómo lo sé?") is None
        assert "No he encontrado" in (await school.say(TEACHER, "/busca agua")).text
        assert "📖 Mercurio (actor)" in (await school.say(TEACHER, "/busca mercurio")).buttons


async def test_a_groups_member_is_reported_from_their_private_chat_too(with_contact, school):
    await school.say(TEACHER, "/activar", GROUP)
    await school.say(STRANGER, "/busca agua", GROUP)
    assert "He avisado" in (await school.say(STRANGER, DISTRESS)).text


async def test_a_slow_alert_does_not_delay_the_helplines_and_still_arrives(
    with_contact, school, monkeypatch
):
    def busy(method, fields):
        if fields.get("chat_id") == str(WELFARE) and len(school.telegram.chats[PUPIL]) == 1:
            raise Refusal(429, "Too Many Requests: retry after 1", {"retry_after": 1})

    monkeypatch.setattr(welfare, "WAIT_SECONDS", 0.1)
    school.telegram.sabotage = busy
    assert "Aún no lo he conseguido" in (await school.say(PUPIL, DISTRESS)).text
    await until(lambda: school.telegram.chats[WELFARE])
