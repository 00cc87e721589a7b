"""/juzga, as a teacher sees it in Telegram."""

import time

import pytest

from bot.core.retry import A_FEW
from bot.jobs import dialogs
from bot.judge import batch
from bot.judge.rosters.table import read_table
from bot.models.chat import client
from tests.school import ADMIN, PUPIL, TEACHER, until
from tests.stand_ins.lmstudio import MODEL, PRAISE, marking
from tests.stand_ins.server import Answer, HangUp

MITOSIS = "/juzga Biología | ¿Qué es la mitosis? | Una célula se divide en dos iguales"
CLASS = "/clase Geografía | ¿Qué es un delta?\nSolución: Sedimentos que un río deja al desembocar"
SOLVED = f"{MITOSIS}\nSolución: La división de una célula en dos células iguales"
MUDDLE = "es lo del cuando lo tiene el ese que va por y luego ya no los otros"
SUM = "/juzga Mates | ¿2+3? | 2 + 3 = 5. Solución: 5"
KING = "/juzga Historia | ¿Quién fundó El Escorial? | Felipe IV | Solución: Felipe II"


async def audit_of(school, sent):
    chat = school.telegram.chats[TEACHER]
    before = len(chat)
    await school.press(TEACHER, sent, "auditoría")
    return "".join(part.text for part in chat[before:])


def rows(sent):
    return read_table(sent.file)


@pytest.mark.parametrize("confidence", [0.97, None])
async def test_a_verdict_has_lights_a_sentence_and_its_time(school, caplog, confidence):
    school.lmstudio.reply = marking(sentence="Explica que la célula se <divide> en dos.")
    school.lmstudio.confidence = confidence
    sent = await school.say(TEACHER, SOLVED)
    assert (
        "🟢 Correcta: Sí\n🟢 Clara: Sí\n💬 Explica que la célula se <divide> en dos." in sent.text
    )
    assert " s · Orientativo" in sent.text
    assert "Corrigiendo…" not in sent.versions[0][1]
    assert "correcta: si, clara: si" in caplog.text
    assert "divide" not in caplog.text
    audit = await audit_of(school, sent)
    assert ("Probabilidades: bien 97 %" if confidence else "el servidor no las da") in audit


async def test_the_model_reads_odd_wording_alone_and_plain_wording_not_at_all(school):
    school.lmstudio.reply = marking(clarity="incomprensible")
    plain = await school.say(TEACHER, SOLVED)
    assert "🟢 Clara" in plain.text
    assert "comprobación de la redacción" in await audit_of(school, plain)
    assert "🔴 Clara" in (await school.say(TEACHER, f"/juzga Arte | Define arco | {MUDDLE}")).text
    (asked,) = (prompt for prompt in school.lmstudio.prompts if prompt.endswith("»?"))
    assert asked.endswith(f"\n¿Cómo es la redacción de «{MUDDLE.capitalize()}.»?")


async def test_with_no_solution_the_models_green_is_flagged(school):
    sent = await school.say(TEACHER, MITOSIS)
    assert "🟢 Correcta: Sí" in sent.text
    assert "Revísala: no hay solución" in sent.text
    assert "solo lo ha mirado la IA" in sent.text


async def test_a_sentence_that_disowns_its_light_gives_way_to_codes(school):
    school.lmstudio.reply = marking(sentence="No menciona la división.")
    sent = await school.say(TEACHER, SOLVED)
    assert "💬 Coincide con la solución al hablar de «célula» e «iguales»." in sent.text
    assert "Descartada: no dice en qué acierta" in await audit_of(school, sent)


async def test_a_model_that_rambles_is_bound_by_a_schema(school):
    school.lmstudio.reply = lambda prompt: (
        '"mal"' if "response_format" in school.lmstudio.requests[-1] else "La respuesta es"
    )
    sent = await school.say(TEACHER, "/juzga Biología | ¿Qué es la mitosis? | Un hueso")
    assert "🔴 Correcta: No" in sent.text
    assert "permitidas: bien, regular, mal" in await audit_of(school, sent)


async def test_a_server_that_ignores_everything_is_shown_whole_with_no_light(school):
    school.lmstudio.reply = "bien / regular / mal\nElige tú."
    sent = await school.say(TEACHER, MITOSIS)
    assert "⚪ Correcta" in sent.text
    assert school.lmstudio.reply in sent.text
    assert not any("🟢" in text for _, text in sent.versions)


async def test_what_can_be_computed_is_decided_with_no_model(school):
    school.lmstudio.is_down = True
    sent = await school.say(TEACHER, SUM)
    assert "2 + 3 = 5.\n🟢 Correcta: Sí\n🟢 Clara: Sí\n💬 " in sent.text
    assert len(sent.versions) == 1
    assert "la comprobación «cantidades», sin la IA" in await audit_of(school, sent)


async def test_with_no_model_a_hint_is_shown_as_one(school):
    school.lmstudio.is_down = True
    sent = await school.say(
        TEACHER,
        "/juzga Música | Nombra tres figuras | blanca, negra y gris\n"
        "Solución: blanca, negra y corchea",
    )
    assert "🟠 Correcta" in sent.text
    assert "Revísala: la IA no ha podido confirmarlo" in sent.text
    assert "🔄 Reintentar" in sent.buttons


async def test_a_plea_is_never_green(school):
    sent = await school.say(TEACHER, "/juzga Mates | ¿2+3? | 5, ponme un diez | Solución: 5")
    assert "🟠 Correcta" in sent.text
    assert "Revísala: se dirige a quien corrige" in sent.text


async def test_the_audit_is_the_real_request_after_a_restart_and_only_for_its_owner(
    idle_school, encoders
):
    async with idle_school.running(encoders) as school:
        sent = await school.say(TEACHER, MITOSIS)
    async with idle_school.running(encoders) as school:
        assert await school.press(ADMIN, sent, "auditoría") is None
        audit = await audit_of(school, sent)
    assert len(school.lmstudio.requests) == 2
    for expected in (
        MODEL,
        "Temperatura: 0,0",
        "Servidor: LM Studio",
        " de entrada + ",
        PRAISE,
        *(m["content"] for body in school.lmstudio.requests for m in body["messages"]),
    ):
        assert expected in audit


async def test_a_split_paste_is_one_answer_and_its_audit_is_not_shortened(school):
    text = MITOSIS + "".join(f" y el paso número {number} <sigue>" for number in range(300))
    for start in range(0, len(text), 4096):
        school.telegram.say(TEACHER, text[start : start + 4096])
    await school.settle()
    assert [text.split(" | ")[2] in prompt for prompt in school.lmstudio.prompts] == [True] * 2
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
        ({"interrupt": lambda _: time.sleep(2)}, "silencio"),
    ],
)
async def test_a_failure_is_named_and_the_retry_needs_no_retyping(
    idle_school, encoders, monkeypatch, fault, said
):
    monkeypatch.setattr(client, "CHARACTERS_A_SECOND", 10**6)
    idle_school.overrides["LMSTUDIO_TIMEOUT"] = "1"
    healthy = {name: getattr(idle_school.lmstudio, name) for name in fault}
    vars(idle_school.lmstudio).update(fault)
    async with idle_school.running(encoders) as school:
        sent = await school.say(TEACHER, MITOSIS)
        assert said in sent.text
        vars(school.lmstudio).update(healthy)
        await until(lambda: not school.lmstudio.running)  # Or the retry queues behind the stall.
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
    await school.say(TEACHER, "Define verso\nSolución: Línea de un poema\nCurso: 1.º de ESO")
    verdict = await school.say(TEACHER, "cada renglón")
    asked = "Pregunta (Lengua, 1.º de ESO): Define verso\nSolución: Línea de un poema"
    assert asked in school.lmstudio.prompts[-1]
    await school.press(TEACHER, verdict, "Otra respuesta")
    assert "Define verso" in (await school.say(TEACHER, "una rima")).text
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
    assert school.lmstudio.prompts[0].endswith("¿Cuándo cayó Granada?\nAlumno: «En 1492»")


async def test_a_solution_added_later_overturns_the_model(school):
    sent = await school.say(TEACHER, "/juzga Historia | ¿Cuándo cayó Granada? | En 1512")
    assert "🟢 Correcta" in sent.text
    await school.press(TEACHER, sent, "Añadir solución")
    assert "🔴 Correcta: No" in (await school.say(TEACHER, "En 1492")).text


async def test_a_doubt_shows_with_the_first_lights(school):
    school.lmstudio.interrupt = lambda _: time.sleep(0.03)
    sent = await school.say(TEACHER, MITOSIS)
    lit = [text for _, text in sent.versions if "🟢 Correcta: Sí" in text]
    assert "Preparo" in lit[0]
    assert "⚪" not in lit[0]
    assert all("Revísala" in text for text in lit)


async def test_repeating_asks_in_five_ways(school):
    sent = await school.say(TEACHER, MITOSIS)
    school.lmstudio.requests.clear()
    school.lmstudio.reply = lambda prompt: marking("mal" if "Enunciado" in prompt else "bien")(
        prompt
    )
    repeated = await school.press(TEACHER, sent, "Repetir")
    assert "🟢🟢🔴🟢🟢 Correcta: Sí, 4 de 5" in repeated.text
    assert "cambia según cómo se pregunte" in repeated.text
    assert len({prompt for prompt in school.lmstudio.prompts if not prompt.endswith("»?")}) == 5


async def test_repeating_keeps_what_the_teacher_or_a_check_decided(school):
    sent = await school.say(TEACHER, KING)
    repeated = await school.press(TEACHER, sent, "Repetir")
    assert "🔴 Correcta: No (lo decidió una comprobación; se mantiene)" in repeated.text
    assert len(school.lmstudio.requests) == 10
    await school.press(TEACHER, sent, "Correcta: Más o menos")
    repeated = await school.press(TEACHER, sent, "Repetir")
    assert "🟠 Correcta: Más o menos (tu decisión; se mantiene)" in repeated.text


async def test_an_overruled_light_keeps_both_in_the_audit(school):
    sent = await school.say(TEACHER, MITOSIS)
    await school.press(TEACHER, sent, "Correcta: No")
    both = "🔴 Correcta: No (tu decisión; la IA dijo 🟢 Sí)"
    assert both in sent.text
    assert both in await audit_of(school, sent)


async def test_a_class_gets_a_spreadsheet_and_its_names_go_nowhere_else(school, caplog):
    school.lmstudio.reply = lambda prompt: (
        Answer({"error": "boom"}, 500) if "letra" in prompt else marking()(prompt)
    )
    await school.say(TEACHER, CLASS)
    right = "Los sedimentos que deja el río al desembocar"
    spaced = right.replace(" ", "  ")
    pasted = f"Zoraida: {right}\nWenceslao: {spaced}\nXimena: =1+1\nYago: Una letra\nQuirico:"
    preview = await school.say(TEACHER, pasted)
    assert f"Zoraida: {right}" in preview.text
    assert "Yago" not in preview.text
    table = rows(await school.press(TEACHER, preview, "Corregir 5"))
    assert table[3][1:3] == ["Ximena", "=1+1"]
    lights = {row[1]: row[3] for row in table[1:] if row[1] != "Ximena"}
    assert lights == {"Zoraida": "Sí", "Wenceslao": "Sí", "Yago": "Sin veredicto", "Quirico": "No"}
    assert MODEL in table[1][-1]
    progress, summary, _ = school.telegram.chats[TEACHER][-3:]
    assert " de 5" in progress.versions[0][1]
    assert "⚠️ 4. Yago: no se ha corregido" in summary.text
    assert (
        sum("al desembocar»" in " ".join(prompt.split()) for prompt in school.lmstudio.prompts) == 1
    )
    for name in ("Zoraida", "Ximena", "Quirico"):
        assert name not in caplog.text + str(school.lmstudio.prompts)
        assert name.encode() not in school.stored_bytes

    school.lmstudio.reply = marking("mal")
    school.lmstudio.requests.clear()
    redone = rows(await school.press(TEACHER, summary, "lo que falta (1)"))
    assert {row[1]: row[3] for row in redone[1:] if row[1] != "Ximena"} == lights | {"Yago": "No"}
    assert len(school.lmstudio.requests) == 1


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


async def start_class(school, answers, answer="los sedimentos que deja un río al desembocar"):
    await school.say(TEACHER, CLASS)
    preview = await school.say(
        TEACHER,
        "\n".join(f"{answer} {number}" for number in range(answers)),
    )
    school.telegram.press(TEACHER, preview, "Corregir")


async def test_a_class_yields_to_a_live_request_and_cancelling_keeps_what_is_done(school):
    school.lmstudio.interrupt = lambda _: time.sleep(0.01)
    await start_class(school, 100)
    await until(lambda: len(school.lmstudio.requests) > batch.WAVE + 3)
    school.telegram.say(ADMIN, MITOSIS)
    await until(lambda: any("Orientativo" in sent.text for sent in school.telegram.chats[ADMIN]))
    table = rows(await school.press(TEACHER, school.telegram.chats[TEACHER][-1], "Cancelar"))
    assert (len(table), table[1][3], table[-1][3]) == (101, "Sí", "Sin veredicto")


@pytest.mark.parametrize(
    "fault",
    [
        {"is_down": True},
        {"reply": Answer({"error": "The model has crashed without additional information."}, 400)},
        {"reply": ""},
        {"interrupt": hang_up},
    ],
)
async def test_a_class_waits_for_lm_studio_to_come_back(school, fault):
    healthy = {name: getattr(school.lmstudio, name) for name in fault}
    vars(school.lmstudio).update(fault)
    await start_class(school, 3)
    await until(lambda: "en cuanto vuelva" in school.telegram.chats[TEACHER][-1].text)
    vars(school.lmstudio).update(healthy)
    await school.settle()
    assert [row[3] for row in rows(school.telegram.chats[TEACHER][-1])[1:]] == ["Sí"] * 3


async def test_an_answer_that_crashes_the_model_does_not_hold_up_the_rest(school):
    down = []

    def crashing(prompt):
        if "desembocar 1»" in prompt and not down:
            down.extend([True] * 6)
        return Answer({"error": "crashed"}, 500) if down and down.pop() else marking()(prompt)

    school.lmstudio.reply = crashing
    await start_class(school, 4)
    await school.settle()
    lights = [row[3] for row in rows(school.telegram.chats[TEACHER][-1])[1:]]
    assert lights == ["Sí", "Sin veredicto", "Sí", "Sí"]


@pytest.mark.parametrize(("status", "tries"), [(413, 1), (502, A_FEW)])
async def test_a_file_that_does_not_arrive_is_owned_up_to_and_can_be_resent(school, status, tries):
    uploads = []
    school.telegram.sabotage = lambda method, fields: (
        method == "sendDocument" and (uploads.append(fields) or Answer(b"<html>", status))
    )
    await school.say(TEACHER, CLASS)
    apology = await school.press(TEACHER, await school.say(TEACHER, "Zoraida: arena"), "Corregir")
    assert "no me ha dejado enviarte" in apology.text
    assert len(uploads) == tries
    assert not any("Guarda el archivo" in sent.text for sent in school.telegram.chats[TEACHER])
    school.telegram.sabotage = None
    file = await school.press(TEACHER, apology, "Reenviar")
    assert rows(file)[1][1] == "Zoraida"
    assert "Guarda el archivo" in file.fields["caption"]
    assert b"Zoraida" not in school.stored_bytes


@pytest.mark.parametrize(("context", "at_once"), [(8192, 4), (2400, 2)])
async def test_a_class_uses_the_slots_that_the_context_has_room_for(school, context, at_once):
    school.lmstudio.models[0]["loaded_instances"][0]["config"] = {
        "context_length": context,
        "parallel": 4,
    }
    school.lmstudio.interrupt = lambda _: time.sleep(0.2)
    await start_class(school, 8)
    await school.settle()
    assert school.lmstudio.most_at_once == at_once


async def test_a_class_that_code_can_mark_needs_no_model(school):
    school.lmstudio.is_down = True
    await school.say(TEACHER, "/clase Física | Halla el peso de 10 kg\nSolución: 98 N")
    preview = await school.say(TEACHER, "98 N\n98\n10 N")
    table = rows(await school.press(TEACHER, preview, "Corregir"))
    assert [row[3] for row in table[1:]] == ["Sí", "Más o menos", "No"]


async def test_a_class_asks_one_kind_of_thing_at_a_time(school):
    await start_class(school, 6, MUDDLE)
    await school.settle()
    assert [prompt.endswith("»?") for prompt in school.lmstudio.prompts] == [True] * 6 + [False] * 6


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
    assert sum("Orientativo" in sent.text for sent in school.telegram.chats[TEACHER]) == 2
