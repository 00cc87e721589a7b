"""A school of classes: each teacher reaches their own, and the admin all."""

import re

import pytest

from bot.school.actions import DeleteClass, InvitePupils, Remove, Resume, SetPause, ShowTopics
from tests.school import ADMIN, GROUP, OTHER_PUPIL, PUPIL, STRANGER, TEACHER, until
from tests.stand_ins.telegram import Sent

COLLEAGUE = 4


@pytest.fixture
async def school(idle_school, encoders):
    idle_school.overrides["TEACHER_IDS"] = f"{TEACHER},{COLLEAGUE}"
    async with idle_school.running(encoders) as school:
        await school.admit(PUPIL, by=TEACHER, into="4ºB")
        await school.admit(OTHER_PUPIL, by=COLLEAGUE, into="2 ESO")
        yield school


async def searched(school, pupil, chat=None):
    return (await school.say(pupil, "/busca agua", chat)).text


async def share_with_colleague(school):
    choice = await school.press(TEACHER, await school.say(TEACHER, "/misclases"), "Añadir docente")
    assert "Nombre2 y Nombre4" in (await school.press(TEACHER, choice, "Nombre4")).text
    await until(lambda: "te ha añadido" in school.telegram.chats[COLLEAGUE][-1].text)


async def test_a_name_makes_a_class_once_however_it_is_typed(school):
    assert "Ya estás en la clase «4ºB»" in school.telegram.chats[PUPIL][0].text
    for typed in ("4.º b", "", "alumnos"):
        await school.say(TEACHER, f"/invitar {typed}")
        assert "alumnado de «4ºB»" in school.telegram.chats[TEACHER][-2].text
    await school.say(TEACHER, "/invitar Profundización")
    assert "He creado la clase «Profundización»" in school.telegram.chats[TEACHER][-2].text
    assert list((await school.say(TEACHER, "/invitar")).buttons) == ["4ºB", "Profundización"]
    assert "demasiado largo" in (await school.say(TEACHER, "/invitar " + "ñ" * 21)).text


async def test_a_colleagues_name_makes_another_class_and_says_so(school):
    await school.say(COLLEAGUE, "/invitar 4b")
    assert "Otra persona tiene una con ese nombre" in school.telegram.chats[COLLEAGUE][-2].text
    assert "Nombre10" not in (await school.say(COLLEAGUE, "/personas")).text


async def test_people_and_invitations_belong_to_a_class_and_the_admin_sees_all(school):
    for command, own, others in (
        ("/personas", "Nombre10", "Nombre11"),
        ("/invitaciones", "4ºB", "2 ESO"),
    ):
        mine, every = [str((await school.say(u, command)).buttons) for u in (TEACHER, ADMIN)]
        assert (own in mine, others in mine) == (True, False)
        assert (own in every, others in every) == (True, True)


async def test_a_colleagues_buttons_do_nothing(school):
    ((class_id, pupil),) = school.sql("SELECT class, person FROM members WHERE NOT teaches LIMIT 1")
    await school.say(TEACHER, "/pausa")
    for action in (
        Remove(pupil, "sure"),
        Remove(pupil, "sure", class_id),
        Resume(class_id),
        SetPause(5, class_id),
        InvitePupils(class_id),
        ShowTopics(class_id),
        DeleteClass(class_id, is_sure=True),
    ):
        forged = Sent(1, COLLEAGUE, {}, buttons={"botón": action.token})
        assert await school.press(COLLEAGUE, forged, "botón") is None
    assert "Nombre2 ha pausado" in await searched(school, PUPIL)


async def test_a_pause_is_one_classs_and_says_who_and_until_when(school):
    assert "«4ºB» en pausa" in (await school.say(TEACHER, "/pausa 50")).text
    assert re.search(
        r"Nombre2 ha pausado .* «4ºB» hasta las \d\d:\d\d", await searched(school, PUPIL)
    )
    assert "H₂O" in await searched(school, OTHER_PUPIL)
    for order in ("/pausa 5", "/reanudar", "/reanudar 4ºB", "/pausa 5 4ºB"):
        await school.say(COLLEAGUE, order)
    assert "pausado" in await searched(school, PUPIL)
    await school.say(TEACHER, "/reanudar")
    assert "H₂O" in await searched(school, PUPIL)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("2 ESO", 60), ("30 2 eso", 30), ("2 eso 30 min", 30), ("2 ESO 50", 50), ("30m 2 ESO", 30)],
)
async def test_a_pause_takes_minutes_and_a_name_in_any_order(school, typed, minutes):
    assert "«2 ESO» en pausa" in (await school.say(ADMIN, f"/pausa {typed}")).text
    assert school.sql("SELECT round(until - since) FROM pauses") == [(60 * minutes,)]


async def test_with_several_classes_one_tap_chooses(school):
    question = await school.say(ADMIN, "/pausa 20")
    assert "H₂O" in await searched(school, PUPIL)
    await school.press(ADMIN, question, "Todas")
    await school.press(ADMIN, await school.say(ADMIN, "/reanudar"), "2 ESO")
    assert "pausado" in await searched(school, PUPIL)
    assert "H₂O" in await searched(school, OTHER_PUPIL)
    await school.press(ADMIN, await school.say(ADMIN, "/pausa todas 5"), "Reanudar ya")
    for pupil in (PUPIL, OTHER_PUPIL):
        assert "H₂O" in await searched(school, pupil)


async def test_a_second_teacher_cannot_end_the_firsts_pause_in_silence(school):
    await share_with_colleague(school)
    await school.say(TEACHER, "/pausa 50")
    assert "Esa pausa sigue" in (await school.say(COLLEAGUE, "/pausa 5 4ºB")).text
    refusal = await school.say(COLLEAGUE, "/reanudar")
    assert "Nombre2 ha pausado" in await searched(school, PUPIL)
    await school.press(COLLEAGUE, refusal, "de todos modos")
    await until(lambda: "Nombre4 ha quitado tu pausa" in school.telegram.chats[TEACHER][-1].text)
    assert "H₂O" in await searched(school, PUPIL)


async def test_a_pupil_in_two_classes_has_both_pauses_and_both_teachers(school):
    await school.admit(PUPIL, by=COLLEAGUE)
    await school.say(COLLEAGUE, "/pausa")
    assert "«2 ESO»" in await searched(school, PUPIL)
    await school.say(PUPIL, "me hacen bullying")
    for teacher in (TEACHER, COLLEAGUE):
        await until(lambda t=teacher: "bienestar" in school.telegram.chats[t][-1].text)
        assert "Nombre10 (2 ESO y 4ºB)" in (await school.say(teacher, "/avisos")).text
    asked = await school.press(COLLEAGUE, await school.say(COLLEAGUE, "/personas"), "Nombre10")
    await school.press(COLLEAGUE, asked, "Sí, quitar")
    assert "borrado" not in asked.text
    await until(lambda: "Te han quitado de «2 ESO»" in school.telegram.chats[PUPIL][-1].text)
    assert "H₂O" in await searched(school, PUPIL)


async def test_a_removed_pupil_is_told_and_needs_a_new_code(school):
    code = await school.invitation()
    asked = await school.press(TEACHER, await school.say(TEACHER, "/personas"), "Nombre10")
    await school.press(TEACHER, asked, "Sí, quitar")
    await until(lambda: "Te han quitado de «4ºB»" in school.telegram.chats[PUPIL][-1].text)
    assert not re.search(rb"Nombre10|telegram:10", school.stored_bytes)
    assert "Te han quitado" in await searched(school, PUPIL)
    await school.say(TEACHER, "/activar", GROUP)
    assert await school.say(PUPIL, "/busca agua", GROUP) is None
    assert "ya no te vale" in (await school.say(PUPIL, f"/start {code}")).text
    assert "Ya estás" in (await school.say(STRANGER, f"/start {code}")).text
    assert "Ya estás" in (await school.say(PUPIL, f"/start {await school.invitation()}")).text
    assert "H₂O" in await searched(school, PUPIL, GROUP)


async def test_a_lesson_outlasts_its_teacher(school):
    await school.say(50, f"/start {await school.invitation(ADMIN, '/invitar profesora de Lengua')}")
    code = await school.invitation(50, "/invitar 1ºA")
    await school.say(50, "/pausa")
    asked = await school.press(ADMIN, await school.say(ADMIN, "/personas"), "Nombre50")
    await school.press(ADMIN, asked, "Sí, quitar")
    assert "Ya estás en la clase «1ºA»" in (await school.say(STRANGER, f"/start {code}")).text
    assert "El profesorado ha pausado" in await searched(school, STRANGER)
    await school.say(ADMIN, "/reanudar")
    assert "H₂O" in await searched(school, STRANGER)


async def test_an_admin_who_erases_their_data_stays_in(idle_school, encoders, caplog):
    idle_school.overrides["ADMIN_IDS"] = ""
    async with idle_school.running(encoders) as school:
        await school.say(
            50, f"/start {(await until(lambda: re.search('start=(.+)', caplog.text)))[1]}"
        )
        code = await school.invitation(50, "/invitar 1ºA")
        await school.say(50, "/busca zanfoñas")
        await school.press(50, await school.say(50, "/olvidame"), "Sí")
        assert not re.search(rb"zanfo|Nombre50", school.stored_bytes)
        assert "Ya estás" in (await school.say(PUPIL, f"/start {code}")).text
        assert "Base de datos" in (await school.say(50, "/estado")).text


async def test_a_teacher_sees_topics_and_counts_and_never_who(school):
    for text in ("agua", "qué es el agua", "para qué sirve una zanfoña"):
        sent = await school.say(PUPIL, f"/busca {text}")
        if "➕ Más" in sent.buttons:
            await school.press(PUPIL, sent, "Más")
    await school.say(OTHER_PUPIL, "/busca algoritmo")
    await school.say(TEACHER, "/busca marie curie")
    await school.say(PUPIL, "me quiero morir")
    await until(lambda: "bienestar" in school.telegram.chats[TEACHER][-1].text)
    assert (await school.say(TEACHER, "/temas")).text == (
        "📈 4ºB: 3 búsquedas en los últimos 7 días\n\nLo más buscado\n• Agua: 2\n\n"
        "Sin respuesta\n• zanfoña: 1"
    )


async def test_a_class_is_renamed_left_and_deleted(school):
    await share_with_colleague(school)
    assert "se llama ahora «4ºC»" in (await school.say(TEACHER, "/renombrar 4ºC")).text
    card = await school.say(TEACHER, "/misclases")
    assert "no borrarla" in (await school.press(TEACHER, card, "Borrar")).text
    await school.press(TEACHER, card, "Dejar")
    assert "ninguna clase" in (await school.say(TEACHER, "/pausa")).text
    asked = await school.press(COLLEAGUE, await school.say(COLLEAGUE, "/misclases 4c"), "Borrar")
    await school.press(COLLEAGUE, asked, "Sí")
    await until(lambda: "Te han quitado" in school.telegram.chats[PUPIL][-1].text)
    assert school.sql("SELECT name FROM classes") == [("2 ESO",)]


async def test_a_group_is_a_class_that_only_its_teachers_run(school):
    assert "«4ºB»" in (await school.say(TEACHER, "/activar", GROUP - 1)).text
    group = {"id": GROUP, "type": "supergroup", "title": "Biología de 3.º"}
    school.telegram.push(message=school.telegram.message(TEACHER, "/activar") | {"chat": group})
    await school.settle()
    assert "«Biología de 3.º»" in school.telegram.chats[GROUP][-1].text
    assert "en pausa" in (await school.say(TEACHER, "/pausa", GROUP)).text
    for order in ("/reanudar", "/desactivar", "/activar"):
        assert "La da Nombre2" in (await school.say(COLLEAGUE, order, GROUP)).text
    assert "pausado" in await searched(school, STRANGER, GROUP)
    assert "H₂O" in await searched(school, PUPIL)
    assert "en pausa" in (await school.say(TEACHER, "/activar 4b", GROUP)).text
    await school.say(TEACHER, "/reanudar", GROUP)
    assert "La da Nombre2" in (await school.say(COLLEAGUE, "/activar 2 ESO", GROUP)).text
    assert "«4ºB»" in (await school.say(TEACHER, "/activar 4b", GROUP)).text


async def test_in_a_group_commands_name_the_bot_and_an_anonymous_admin_is_told_why_not(school):
    assert "con /activar@pinsapa_bot." in await searched(school, PUPIL, GROUP)
    as_group = {"sender_chat": {"id": GROUP, "type": "supergroup"}}
    assert "anónima" in (await school.say(1087968824, "/activar", GROUP, **as_group)).text
    activated = (await school.say(TEACHER, "/activar", GROUP)).text
    assert "/busca@pinsapa_bot y" in activated
    assert "(/setprivacy)" in activated
    assert "@" not in (await school.say(PUPIL, "/ayuda")).text


async def test_a_link_presses_no_other_button(school):
    await school.say(TEACHER, "/pausa")
    for verb in ("forget", "lift", "resume"):
        assert "caducado" in (await school.say(TEACHER, f"/start {verb}_{1:016}")).text
    assert "Nombre2 ha pausado" in await searched(school, PUPIL)


async def test_a_teacher_taken_out_of_the_settings_hears_no_more_of_the_class(
    idle_school, encoders
):
    async with idle_school.running(encoders) as school:
        await school.admit(PUPIL)
    idle_school.overrides["TEACHER_IDS"] = ""
    async with idle_school.running(encoders) as school:
        await school.say(PUPIL, "me hacen bullying")
        await until(lambda: school.telegram.chats[ADMIN])
        assert "No la da nadie" in (await school.say(ADMIN, "/misclases")).text
    assert not any("bienestar" in sent.text for sent in school.telegram.chats[TEACHER])
