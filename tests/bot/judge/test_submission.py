import time
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import PinsapaError
from bot.judge.form import read_field, read_form
from bot.judge.submission import Submission
from bot.spanish.text import tidy

PLAIN = Submission("Lengua", "¿Qué es un verbo?", "una acción")


@pytest.mark.parametrize(
    "text",
    [
        "Lengua | ¿Qué es un verbo? | una acción",
        "/juzga@pinsapa_bot\r\nLengua\r\n\r\n¿Qué es un verbo?\r\nuna acción",
        "Lengua;¿Qué es un verbo?;una acción",
        "Lengua ¿Qué es un verbo? una acción",
        "Respuesta: una acción\nMateria: Lengua\nPregunta: ¿Qué es un verbo?",
        "Lengua p: ¿Qué es un verbo? r: una acción",
        "1. Asignatura: Lengua 2. Pregunta: ¿Qué es un verbo? 3. Respuesta: una acción",
        "Lengua\n1) Pregunta: ¿Qué es un verbo?\n2) Respuesta: una acción",
        "• Asignatura: Lengua • Pregunta: ¿Qué es un verbo? • Respuesta: una acción",
        "Respuesta: una acción; Pregunta: ¿Qué es un verbo?; Asignatura: Lengua",
        "Lengua - ¿Qué es un verbo? - Respuesta: una acción",
        "Lengua | ¿Qué es un verbo? | R: una acción",
        "Lengua | ¿Qué es un verbo?| Respuesta: una acción",
        "Lengua ¿Qué es un verbo? Resp. una acción",
    ],
)
def test_every_way_of_typing_gives_the_same_fields(text):
    assert read_form(text) == PLAIN


def test_later_separators_belong_to_the_answer_unless_a_label_follows():
    read = read_form("Mates | Calcula |-5| + |2| | 7 | o sea, |7| | Solución: 7")
    assert read == Submission("Mates", "Calcula |-5| + |2|", "7 | o sea, |7|", "7")


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("", "subject"),
        ("Lengua", "question"),
        ("Lengua | ¿Qué?", "answer"),
        ("¿Qué es? eso", "subject"),
    ],
)
def test_what_is_missing(text, missing):
    assert read_form(text).missing == missing


def test_an_endless_answer_is_refused():
    with pytest.raises(PinsapaError, match="12000"):
        read_form("Lengua | Resume | " + "bla " * 4000)


FORMS = [
    "Mates | ¿Cuánto es? | {} | Solución: {}",
    "Mates | ¿Cuánto es? | {}\nSolución: {}",
    "Mates|¿Cuánto es?|{}|Solución:{}",
    "| Mates | ¿Cuánto es? | {} | Solución: {} |",
    "Mates; ¿Cuánto es?; {}; Solución: {}",
    "Mates - ¿Cuánto es? - {} - Solución: {}",
    "Mates / ¿Cuánto es? / {} / Solución: {}",
    "Mates\n¿Cuánto es?\n{}\nSolución: {}",
    "Mates ¿Cuánto es? {}\nSolución: {}",
    "Mates P: ¿Cuánto es? R: {} S: {}",
    "Asignatura: Mates\n¿Cuánto es?\n{}\nSolución: {}",
    "Asignatura: Mates, pregunta: ¿Cuánto es?, respuesta: {}, solución: {}",
    "Respuesta:{}\nAsignatura:Mates\nSolución:{}\nPregunta:¿Cuánto es?",
    "**Asignatura:** Mates\n**Pregunta:** ¿Cuánto es?\n**Respuesta:** {}\n**Solución**: {}",
    "- Asignatura: Mates\n- Pregunta: ¿Cuánto es?\n- Respuesta: {}\n- Solución: {}",
    "1. Asignatura: Mates\n2. Pregunta: ¿Cuánto es?\n3. Respuesta: {}\n4. Solución: {}",
    "1. Asignatura: Mates 2. Pregunta: ¿Cuánto es? 3. Respuesta: {} 4. Solución: {}",
]
PIECES = [*"x5-*/,_.)²₂⁻½−•?", "x;", "= 4.", " 3) ", " - ", " / ", "|x|", "2|x|", "a||b", "\ny"]
WRITTEN = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip)


@pytest.mark.parametrize("form", FORMS)
@given(answer=WRITTEN, reference=WRITTEN)
def test_an_answer_and_its_solution_survive_whole(form, answer, reference):
    read = read_form(form.format(answer, reference))
    assert (read.answer, read.reference) == (answer, reference)


@given(st.text("abc ¿?|;\n,.-", min_size=1, max_size=40).map(lambda text: f"x{text}x"))
def test_any_answer_after_two_bars_is_kept_whole(answer):
    assert read_form(f"Lengua | ¿Qué es? | {answer}").answer == answer


@pytest.mark.parametrize(
    "answer", ["2 + 3 = 5.", "5.", "f(x, 2)", "-", "Cl -", "2 *", "___", "x = 5;", "1, 2,", "2|x|"]
)
@pytest.mark.parametrize(
    "opening",
    [
        "Mates | ¿2+3? |",
        "Mates ¿2+3?",
        "Asignatura: Mates Pregunta: Suma 2 y 4. Respuesta:",
        "1. Asignatura: Mates\n2. Pregunta: ¿2+3?\n3. Respuesta:",
    ],
)
def test_an_answer_keeps_its_end_before_a_label_on_the_same_line(opening, answer):
    read = read_form(f"{opening} {answer} Solución: 5")
    assert (read.answer, read.reference) == (answer, "5")


@pytest.mark.parametrize("answer", ["4.", "2 + 2 = 4."])
def test_a_result_is_not_the_next_number_of_a_numbered_form(answer):
    form = f"1. Asignatura: Mates 2. Pregunta: ¿2+2? 3. Respuesta: {answer} Solución: 4"
    assert read_form(form).answer == answer


@pytest.mark.parametrize(
    ("opening", "answer"),
    [
        ("Mates | Resuelve | ", "3 + 6 = 9. Respuesta: 9"),
        ("Mates | Resuelve | ", "3 + 6 = 9\nR: 9"),
        ("Mates | Resuelve | ", "Área: 9 cm²"),
        ("Mates\nResuelve\n", "P: 12 cm\nÁrea: 9 cm²"),
        ("Mates\nPregunta: Resuelve\nRespuesta: ", "lado 3\nÁrea: 9 cm²"),
        ("Biología\nCita dos\n", "aparato resp. y digestivo"),
        ("Mates ¿Cuánto es 5 - 3? ", "5 - 3 = 2"),
        ("Asignatura: Mates\nPregunta: Resuelve\nRespuesta: ", "| x |"),
    ],
)
def test_what_only_looks_like_part_of_the_form_stays_in_the_answer(opening, answer):
    assert read_form(opening + answer).answer == answer


def test_a_question_keeps_its_signs_when_the_answer_is_known():
    assert read_form("Mates - Calcula 5 - 3", Submission(answer="2")).question == "Calcula 5 - 3"


@given(WRITTEN | st.sampled_from(["| x | = 3", "Área: 9", "3 + 6\nR: 9", "5. Solución: 5"]))
def test_a_solution_sent_alone_survives_whole(reference):
    read = read_field(f"{reference}\nCurso: 2.º", "reference")
    assert read == Submission(reference=reference, year="2.º")


@pytest.mark.parametrize("piece", [" ", "? ", "R: ", "1. ", "|", "*", " - ", "\n"])
@pytest.mark.parametrize("opening", ["Mates ", "Mates | "])
def test_a_long_run_of_one_sign_is_read_at_once(opening, piece):
    started = time.process_time()
    with pytest.raises(PinsapaError):
        read_form(f"{opening}x{piece * 30_000}¿{'x' * 13_000}\nSolución: 5")
    assert time.process_time() - started < 2


@given(
    st.lists(
        st.sampled_from(["|", ";", "\n", "P:", "R:", "Asignatura:", "¿", "?", " ", "Mates"])
        | st.text(max_size=4),
        max_size=12,
    )
)
def test_no_field_holds_a_word_that_was_not_typed(parts):
    text = "".join(parts)
    assert all(
        word in tidy(text)
        for field in astuple(read_form(text))
        for word in field.replace("|", " ").split()
    )
