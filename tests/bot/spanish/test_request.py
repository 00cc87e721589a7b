import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.spanish.request import SearchRequest, recognise


@pytest.mark.parametrize(
    ("text", "query", "source"),
    [
        ("Busca en internet qué es el CO2", "qué es el CO2", None),
        ("hola, ¿me podrías buscar en intenet la Edad Media? gracias", "la Edad Media", None),
        ("los volcanes, búscalo en bikidia porfa", "los volcanes", "vikidia"),
        ("búscame algo sobre los íberos por internet", "los íberos", None),
        ("busca en wikipedia qué es internet", "qué es internet", "wikipedia"),
        ("busca en internet C++", "C++", None),
        ("/busca@pinsapa_bot en vikidia el sol", "el sol", "vikidia"),
        ("busca en internet por favor", "", None),
        ("busca en internet hola", "hola", None),
        ("busca en internet el sol para mañana que tengo examen", "el sol", None),
        ("busca en internet el sol" + " porfa" * 40, "el sol", None),
        ("busca " + "porfi" * 40 + " hola", "porfi" * 40 + " hola", None),
    ],
)
def test_requests(text, query, source):
    assert recognise(text) == SearchRequest(query, source)


@pytest.mark.parametrize(
    "text",
    [
        "no busques en internet",
        "ayer busqué en internet los ríos",
        "mi prima siempre busca en google",
        "buscar en internet es aburrido",
        "quién inventó internet",
    ],
)
def test_remarks_and_refusals(text):
    assert recognise(text) is None


@given(
    st.lists(
        st.sampled_from(["busca", "en", "internet", "no", "porfa", "¿", ",", "vikidia"])
        | st.text(max_size=6)
    )
)
def test_a_query_holds_nothing_that_was_not_typed(parts):
    request = recognise(" ".join(parts))
    assert request is None or request.query in " ".join(" ".join(parts).split())
