"""/juzga, as a teacher sees it in Telegram."""

import time

import pytest

from bot import dialogs
from bot.judge import batch
from bot.judge.table import read_table
from tests.school import ADMIN, PUPIL, TEACHER, until
from tests.stand_ins.lmstudio import ALL_YES, MODEL
from tests.stand_ins.server import Answer, HangUp

MITOSIS = "/juzga Biología | ¿Qué es la mitosis? | Una célula se divide en dos iguales"
CLASS = "/clase Geografía | ¿Cuál es la capital de Francia?\nSolución: París"


def rows(sent):
    return read_table(sent.file)


async def test_a_verdict_has_lights_an_explanation_and_its_time(school, caplog):
    school.lmstudio.reply = "CORRECTA: Sí\nCLARA: Más o menos\nEXPLICACION: Bien, pero <breve>."
    sent = await school.say(TEACHER, MITOSIS)
    assert "🟢 Correcta: Sí\n🟠 Clara: Más o menos\n💬 Bien, pero <breve>." in sent.text
    assert "solo lo ha mirado la IA" in sent.text
    assert " s · Orientativo" in sent.text
    assert school.lmstudio.requests[0]["temperature"] == 0.2
    assert "correcta: si, clara: parcial" in caplog.text
    assert "divide" not in caplog.text


async def test_an_echoed_template_is_shown_whole_with_no_light(school):
    school.lmstudio.reply = "CORRECTA: Sí / Más o menos / No\nCLARA: Sí / Más o menos / No"
    sent = await school.say(TEACHER, MITOSIS)
    assert "⚪ Correcta" in sent.text
    assert school.lmstudio.reply in sent.text
    assert not any("🟢" in text for _, text in sent.versions)


async def test_the_audit_is_the_real_request_after_a_restart_and_only_for_its_owner(
    idle_school, models
):
    async with idle_school.running(models) as school:
        sent = await school.say(TEACHER, MITOSIS)
    async with idle_school.running(models) as school:
        assert await school.press(ADMIN, sent, "auditoría") is None
        audit = await school.press(TEACHER, sent, "auditoría")
    for expected in (
        MODEL,
        "0,2",
        " de entrada + ",
        ALL_YES,
        *(m["content"] for m in school.lmstudio.requests[0]["messages"]),
    ):
        assert expected in audit.text


async def test_a_split_paste_is_one_answer_and_its_audit_is_not_shortened(school):
    text = MITOSIS + "".join(f" y el paso número {number} <sigue>" for number in range(300))
    for start in range(0, len(text), 4096):
        school.telegram.say(TEACHER, text[start : start + 4096])
    await school.settle()
    (prompt,) = school.lmstudio.prompts
    assert text.split(" | ")[2] in prompt
    chat = school.telegram.chats[TEACHER]
    last = await school.press(TEACHER, chat[-1], "auditoría")
    assert text.split(" | ")[2] in "".join(sent.text for sent in chat)
    assert text.split(" | ")[2].encode() in (await school.press(TEACHER, last, "Guardar")).file


def hang_up(_):
    raise HangUp


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"is_down": True}, "apagado"),
        ({"models": []}, "ningún modelo"),
        ({"reply": Answer({"error": {"message": "No models loaded."}}, 404)}, "ningún modelo"),
        ({"reply": Answer({"error": "Context size has been exceeded."})}, "no cabe"),
        ({"reply": ""}, "vacía"),
        ({"interrupt": hang_up}, "cortado"),
        ({"interrupt": lambda _: time.sleep(6)}, "silencio"),
    ],
)
async def test_a_failure_is_named_and_the_retry_needs_no_retyping(idle_school, models, fault, said):
    idle_school.overrides["LMSTUDIO_TIMEOUT"] = "1"
    healthy = {name: getattr(idle_school.lmstudio, name) for name in fault}
    vars(idle_school.lmstudio).update(fault)
    async with idle_school.running(models) as school:
        sent = await school.say(TEACHER, MITOSIS)
        assert said in sent.text
        vars(school.lmstudio).update(healthy)
        assert "🟢 Correcta" in (await school.press(TEACHER, sent, "Reintentar")).text


async def test_the_guide_asks_only_for_what_is_missing(school):
    assert (
        "Qué ha respondido" in (await school.say(TEACHER, "/juzga Latín | Acusativo de rosa")).text
    )
    await school.say(TEACHER, "rosam | rosas\nSolución: mía")
    assert "«rosam | rosas\nSolución: mía»" in school.lmstudio.prompts[-1]
    subjects = await school.say(TEACHER, "/juzga")
    assert next(iter(subjects.buttons)) == "Latín"
    await school.press(TEACHER, subjects, "Lengua")
    await school.say(TEACHER, "Plural de lápiz\nSolución: lápices\nCurso: 1.º de ESO")
    verdict = await school.say(TEACHER, "lápices")
    assert (
        "Curso: 1.º de ESO\nPregunta: Plural de lápiz\nSolución: lápices"
        in school.lmstudio.prompts[-1]
    )
    await school.press(TEACHER, verdict, "Otra respuesta")
    assert "Plural de lápiz" in (await school.say(TEACHER, "lápizs")).text
    assert await school.press(TEACHER, subjects, "Lengua") is None


async def test_a_dialog_can_be_left_and_expires(school, monkeypatch):
    await school.say(TEACHER, "/juzga")
    assert "Cancelado" in (await school.say(TEACHER, "/cancelar")).text
    monkeypatch.setattr(dialogs, "EXPIRY_SECONDS", 0)
    await school.say(TEACHER, "/juzga")
    assert "¡Hola!" in (await school.say(TEACHER, "hola")).text


async def test_as_a_reply_it_takes_that_message_as_the_answer(school):
    answer = school.telegram.message(PUPIL, "En 1492", TEACHER)
    await school.say(TEACHER, "/juzga Historia | ¿Cuándo cayó Granada?", reply_to_message=answer)
    assert school.lmstudio.prompts[0].endswith(
        "¿Cuándo cayó Granada?\nRespuesta del alumno: «En 1492»"
    )


async def test_a_doubt_shows_with_the_first_lights_and_hides_nothing(school):
    school.lmstudio.interrupt = lambda _: time.sleep(0.02)
    sent = await school.say(TEACHER, "/juzga Historia | ¿Cuándo cayó Granada? | En 1512")
    await school.press(TEACHER, sent, "Añadir solución")
    doubted = await school.say(TEACHER, "En 1492")
    lit = [text for _, text in doubted.versions if "🟢 Correcta: Sí" in text]
    assert "💬 …" in lit[0]
    assert all("Revísala: no da la cifra de la solución (1492)" in text for text in lit)


async def test_repeating_asks_afresh_five_times(school):
    sent = await school.say(TEACHER, MITOSIS)
    replies = iter(["CORRECTA: No\nCLARA: Sí", *[ALL_YES] * 4])
    school.lmstudio.reply = lambda _: next(replies)
    repeated = await school.press(TEACHER, sent, "Repetir")
    assert "🔴🟢🟢🟢🟢 Correcta: Sí, 4 de 5" in repeated.text
    assert "Coincidir no es acertar" in repeated.text
    assert not any("seed" in request for request in school.lmstudio.requests)


async def test_an_overruled_light_keeps_both_in_the_audit(school):
    sent = await school.say(TEACHER, MITOSIS)
    await school.press(TEACHER, sent, "Correcta: No")
    both = "🔴 Correcta: No (tu decisión; la IA dijo 🟢 Sí)"
    assert both in sent.text
    assert both in (await school.press(TEACHER, sent, "auditoría")).text


async def test_a_class_gets_a_spreadsheet_and_its_names_go_nowhere_else(school, caplog):
    school.lmstudio.reply = lambda prompt: (
        Answer({"error": "boom"}, 500) if "Roma" in prompt else ALL_YES
    )
    await school.say(TEACHER, CLASS)
    preview = await school.say(
        TEACHER, "Zoraida: Es París\nWenceslao: Es   París\nXimena: =1+1\nYago: Roma\nQuirico:"
    )
    assert "Zoraida: Es París" in preview.text
    assert "Yago" not in preview.text
    table = rows(await school.press(TEACHER, preview, "Corregir 5"))
    assert [row[1:4] for row in table[1:]] == [
        ["Zoraida", "Es París", "Sí"],
        ["Wenceslao", "Es   París", "Sí"],
        ["Ximena", "=1+1", "Sí"],
        ["Yago", "Roma", "Sin veredicto"],
        ["Quirico", "", "Sin veredicto"],
    ]
    assert MODEL in table[1][-1]
    progress, summary, _ = school.telegram.chats[TEACHER][-3:]
    assert "0 de 5" in progress.versions[0][1]
    assert "Revisa primero (3):\n⚠️ 3. Ximena" in summary.text
    assert sum("Es París»" in prompt.replace("   ", " ") for prompt in school.lmstudio.prompts) == 1
    for name in ("Zoraida", "Ximena", "Quirico"):
        assert name not in caplog.text + str(school.lmstudio.prompts)
        assert name.encode() not in school.stored_bytes


async def test_a_class_file_asks_for_a_solution_and_an_unclear_column(school):
    await school.press(TEACHER, await school.say(TEACHER, "/juzga Geografía"), "Toda la clase")
    await school.press(TEACHER, await school.say(TEACHER, "Capital"), "sin solución")
    columns = await school.upload(TEACHER, "Nombre;Uno;Dos\nIñaki;París;Berlín\n".encode("cp1252"))
    assert "Iñaki: Berlín" in (await school.press(TEACHER, columns, "Dos")).text


async def test_a_class_past_the_limits_is_refused_and_the_dialog_goes_on(school):
    await school.say(TEACHER, CLASS)
    assert "2 MB" in (await school.upload(TEACHER, b"x" * 2_100_000)).text
    assert (
        "el máximo es 300" in (await school.upload(TEACHER, b"Respuesta\n" + b"Lyon\n" * 301)).text
    )
    assert "No puedo leer" in (await school.upload(TEACHER, b"%PDF-1.7 \x00\x01")).text
    assert "He leído 2" in (await school.say(TEACHER, "Lyon\nNiza")).text


async def start_class(school, answers):
    await school.say(TEACHER, CLASS)
    preview = await school.say(
        TEACHER, "\n".join(f"la ciudad {number}" for number in range(answers))
    )
    school.telegram.press(TEACHER, preview, "Corregir")


async def test_a_class_yields_to_a_live_request_and_cancelling_keeps_what_is_done(school):
    school.lmstudio.interrupt = lambda _: time.sleep(0.01)
    await start_class(school, 100)
    await until(lambda: len(school.lmstudio.requests) > 1)
    school.telegram.say(ADMIN, MITOSIS)
    await until(lambda: any("Orientativo" in sent.text for sent in school.telegram.chats[ADMIN]))
    table = rows(await school.press(TEACHER, school.telegram.chats[TEACHER][-1], "Cancelar"))
    assert (len(table), table[1][3], table[-1][3]) == (101, "Sí", "Sin veredicto")


async def test_a_class_waits_for_lm_studio_to_come_back(school, monkeypatch):
    monkeypatch.setattr(batch, "RETRY_SECONDS", 0.1)
    school.lmstudio.is_down = True
    await start_class(school, 3)
    await until(lambda: "en cuanto vuelva" in school.telegram.chats[TEACHER][-1].text)
    school.lmstudio.is_down = False
    await school.settle()
    assert [row[3] for row in rows(school.telegram.chats[TEACHER][-1])[1:]] == ["Sí"] * 3


@pytest.mark.parametrize(("context", "at_once"), [(8192, 4), (500, 2)])
async def test_a_class_uses_the_slots_that_the_context_has_room_for(school, context, at_once):
    school.lmstudio.models[0]["loaded_instances"][0]["config"] = {
        "context_length": context,
        "parallel": 4,
    }
    school.lmstudio.interrupt = lambda _: time.sleep(0.005)
    await start_class(school, 8)
    await school.settle()
    assert school.lmstudio.most_at_once == at_once


async def test_pupils_cannot_judge(school):
    assert "solo para el profesorado" in (await school.say(PUPIL, MITOSIS)).text


async def test_typing_instead_of_confirming_keeps_the_class(school):
    await school.say(TEACHER, CLASS)
    await school.say(TEACHER, "Lyon\nNiza\nParís")
    assert "He leído 3" in (await school.say(TEACHER, "sí")).text


async def test_a_long_answer_does_not_swallow_the_next_command(school):
    for text in (MITOSIS + " y luego" * 300, MITOSIS):
        school.telegram.say(TEACHER, text)
    await school.settle()
    assert len(school.lmstudio.requests) == 2
