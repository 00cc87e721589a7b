import pytest

from bot.models.chat.completion import Completion
from bot.search import check
from bot.search.explanation import finished_sentences, prompt_for

PASSAGES = [
    "El faro de Punta Brava fue construido en 1852 por el ingeniero Ulloa y restaurado en 1967 "
    "por Benavides.",
    "Algunas gaviotas anidan en su torre, que mide treinta y dos metros.",
]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ulloa construyó el faro en 1852.",
        "La torre mide 32 metros.",
        "Hay gaviotas que anidan en la torre.",
    ],
)
def test_a_faithful_paraphrase_is_kept(encoders, sentence):
    assert check.verify(encoders, sentence, PASSAGES).objection is None


@pytest.mark.parametrize(
    "sentence",
    [
        "El faro fue construido en 1967 por el ingeniero Ulloa y restaurado en 1852 por Benavides.",
        "El faro fue construido en 1852 por el ingeniero Benavides.",
        "La torre mide cuarenta y dos metros.",
        "Todas las gaviotas anidan en su torre.",
        "El faro fue construido por Eiffel.",
        "El faro se construyó para evitar naufragios.",
    ],
)
def test_an_invention_is_stopped(encoders, sentence):
    assert check.verify(encoders, sentence, PASSAGES).objection


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Lee más en www.faros.example sobre el faro.", "enlace"),
        ("Según el texto, el faro es de 1852.", "fuentes"),
        ("The lighthouse was built in 1852.", "español"),
        ("O farol foi construído em 1852 pelo engenheiro.", "español"),
        ("¿Quién construyó el faro?", "pregunta"),
        ("La torre mide 32 metros de nuevo.", None),
        ("Las gaviotas anidan allí.", "repite"),
        (PASSAGES[1], "copia"),
        ("Por eso lo restauró Benavides.", "descartada"),
    ],
)
def test_what_adds_nothing_is_dropped(sentence, reason):
    kept = ["Hay gaviotas que anidan allí."]
    found = check.uselessness(sentence, "quién construyó el faro", PASSAGES, kept, after_gap=True)
    assert reason in found if reason else found is None


def test_thinking_markup_and_a_cut_sentence_are_not_sentences():
    text = "<think>Veamos. Quizá.</think>- **Es** un faro. Mide 3"
    assert finished_sentences(Completion(prompt_for("", "", ""), text, finish="length")) == [
        "Es un faro."
    ]


def test_a_preamble_is_skipped_and_units_are_spanish():
    text = "Aquí tienes dos frases:\n\nSon 300 m/s. Es decir, unos 1080 km/h."
    found = finished_sentences(Completion(prompt_for("", "", ""), text, finish="stop"))
    assert found == ["Son 300 m/s.", "Es decir, unos 1080 km/h."]
    assert check.uselessness(found[0], "velocidad", PASSAGES, [], after_gap=False) is None
    assert check.uselessness("Cayó en mayo de ese año.", "x", PASSAGES, [], after_gap=True)


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("Murió en Lugo en 1614.", True),
        ("Nació en Soria en 1541.", True),
        ("Nació en Lugo en 1541.", False),
    ],
)
def test_a_biographys_brackets_are_understood(encoders, sentence, is_kept):
    opening = "Ulloa (Soria, 1 de octubre de 1541-Lugo, 7 de abril de 1614) fue un ingeniero."
    assert (check.verify(encoders, sentence, [opening], "Ulloa").objection is None) == is_kept
