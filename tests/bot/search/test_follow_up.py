import pytest

from bot.search.follow_up import follows_up, standalone

TITLE = "Marie Curie"


@pytest.mark.parametrize(
    "text", ["¿y cuándo murió?", "donde nacio su padre", "qué premios ganó", "quién fue su marido"]
)
def test_follow_ups(text):
    assert follows_up(text, TITLE)
    assert standalone(text, TITLE).endswith(TITLE)


@pytest.mark.parametrize(
    "text",
    [
        "los volcanes y sus partes",
        "qué es la célula y cuáles son sus partes",
        "cuándo murió Napoleón y quién fue su mujer",
        "cuál es la capital de francia",
    ],
)
def test_new_topics(text):
    assert not follows_up(text, TITLE)
