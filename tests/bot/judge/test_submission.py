from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import PinsapaError
from bot.judge.form import read_form
from bot.judge.submission import Submission
from bot.language.text import tidy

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


@given(st.text("abc ¿?|;\n,.-", min_size=1, max_size=40).map(lambda text: f"x{text}x"))
def test_any_answer_after_two_bars_is_kept_whole(answer):
    assert read_form(f"Lengua | ¿Qué es? | {answer}").answer == answer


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
