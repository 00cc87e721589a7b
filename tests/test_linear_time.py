"""No text can freeze the bot: every pattern, and every reader of outside text, is linear."""

import faulthandler
import random
import re
import sys
from contextlib import suppress
from functools import partial
from itertools import count

import pytest

from bot.core.errors import PinsapaError
from bot.judge import checks, gaming
from bot.judge.form import read_field, read_form
from bot.judge.rosters.roster import from_list
from bot.judge.submission import Submission
from bot.models.chat.completion import Completion, Prompt
from bot.safety import gate
from bot.safety.pages import PageFilter, is_quotable
from bot.search.article import paragraphs, split
from bot.search.check import uselessness
from bot.search.explanation import finished_sentences
from bot.search.follow_up import follows_up, standalone
from bot.search.formula import plain_formula
from bot.spanish.numbers import quantities
from bot.spanish.request import recognise, topic_of
from bot.spanish.spelling import is_spanish, mend
from bot.spanish.text import names, sentences
from tests.growth import Pumped, is_superlinear
from tests.patterns import Speller, all_uses, uses_in

TRIES = 30  # For each repeat of each pattern.
MAX_CALLS = 1_000_000  # About a third of a second.
BORROWED = 20  # For each reader, from the texts that its own patterns give.


def read_article(html):
    prose = paragraphs(html)
    PageFilter().objection("Sol", [], [paragraph.text for paragraph in prose])
    return split([p for p in prose if is_quotable("Sol", p.headings, p.text)])


def read_reply(text):
    said = finished_sentences(Completion(Prompt((), 0, 1), text, finish="stop"))
    return [uselessness(sentence, "sol", ["El Sol."], [], after_gap=True) for sentence in said]


def judged(field, text):
    usual = {"question": "Calcula x", "answer": "x = 2", "reference": "x = 3"}
    submission = Submission("Matemáticas", **usual | {field: text})
    return checks.check(submission), gaming.suspicion(submission)


# Each reader, with the modules whose patterns it runs.
READERS = {
    "recognise": (recognise, "spanish.request"),
    "topic_of": (topic_of, "spanish.request"),
    "follows_up": (partial(follows_up, title="Sol"), "search.follow_up|search.question"),
    "standalone": (partial(standalone, title="Sol"), "search.follow_up|search.question"),
    "overhear": (gate.overhear, "safety.words"),
    "mend": (lambda text: (mend(text), is_spanish(text)), "spanish"),
    "sentences": (lambda text: (sentences(text), names(text)), "spanish"),
    "quantities": (quantities, "spanish.numbers|spanish.units"),
    "read_form": (read_form, "judge.form|judge.labels"),
    "read_field": (partial(read_field, name="reference"), "judge.labels"),
    "from_list": (from_list, "judge.rosters"),
    "question": (partial(judged, "question"), "judge.checks"),
    "answer": (partial(judged, "answer"), "judge.checks|judge.gaming"),
    "reference": (partial(judged, "reference"), "judge.checks"),
    "article": (lambda text: read_article(f"<p>{text}"), "search.article|safety.pages"),
    "formula": (plain_formula, "search.formula"),
    "reply": (read_reply, "search.check|search.explanation|chat.completion"),
}
RUNS = [Pumped("", pump, "x") for pump in (" ", "\n", "a", "1", "a ", "1 ", "A. ", "(", "a,")]
# These stress loops written by hand, of which no pattern tells.
LOOPS = [
    ("recognise", Pumped("busca ", "porfi", " hola")),
    ("recognise", Pumped("busca en internet ", "porfa ", "hola")),
    ("recognise", Pumped("busca en internet sol", " en vikidia porfa")),
    ("recognise", Pumped("", "no busques en internet ")),
    ("recognise", Pumped("", "ayer busqué en internet ")),
    ("recognise", Pumped("sol", " me", " buscas en internet")),
    ("formula", Pumped("", "{a}")),
    ("sentences", Pumped("", "« ")),
    ("article", Pumped("", "<li>uno")),
    ("article", Pumped("", "<sup>a")),
    ("article", Pumped("", r"<p>{\displaystyle x}<p>y luego")),
]


@pytest.fixture(autouse=True)
def never_hangs():
    """The last resort, as nothing portable can interrupt a match."""
    faulthandler.dump_traceback_later(600, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


def texts_for(use):
    return Speller(use.pattern, random.Random(use.pattern.pattern)).pumped(TRIES)


def first_slow(run, texts):
    return next((pumped for pumped in texts if is_superlinear(run, pumped)), None)


def slow_patterns(uses):
    return {use.pattern.pattern: slow for use in uses if (slow := first_slow(use, texts_for(use)))}


def ready(reader):
    def read(text):
        with suppress(PinsapaError):
            READERS[reader][0](text)

    read("Hola: son 2 km")  # Loads the word lists.
    return read


@pytest.mark.parametrize("module", sorted({use.module for use in all_uses()}))
def test_every_pattern_is_linear(module):
    assert not slow_patterns(use for use in all_uses() if use.module == module)


@pytest.mark.parametrize("reader", READERS)
def test_every_reader_is_linear(reader):
    own = [use for use in all_uses() if re.search(READERS[reader][1], use.module)]
    borrowed = random.Random(reader).choices([t for use in own for t in texts_for(use)], k=BORROWED)
    assert not first_slow(ready(reader), [*RUNS, *borrowed])


@pytest.mark.parametrize(("reader", "pumped"), LOOPS)
def test_loops_written_by_hand_are_linear(reader, pumped):
    assert not is_superlinear(ready(reader), pumped)


@pytest.mark.parametrize(
    ("question", "answer", "reference"),
    [
        ("Traduce", "1 km " * 140, "1 km " * 150),
        ("x+" * 390, "V " * 390, "7 km. Vale " + " o ".join(f"gato{n}" for n in range(80))),
        ("Calcula", "x^2 " * 190, "1/" * 390),
    ],
    ids=["figures", "alternatives", "names"],
)
def test_checks_that_compare_all_with_all_stay_small(question, answer, reference):
    """Their texts are too short to show growth, so the calls are counted instead."""
    ready("answer")
    calls = count()

    def tally(_frame, event, _argument):
        assert event != "call" or next(calls) < MAX_CALLS

    sys.setprofile(tally)
    try:
        checks.check(Submission("Matemáticas", question, answer, reference))
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize(
    "source",
    [
        r're.fullmatch(rf"(?: ?{POLITE})+", text)',
        r're.sub(r"\d+ y cuarto", "", text)',
        r're.match(r"(?:Mª|[^\W\d]+ª)*:", text)',
        r'exercise.asks(r"¿.*[:;]")',
        "COMPILED.search(text)",
    ],
)
def test_a_slow_pattern_is_found_and_caught(source):
    known = {"__name__": "slow", "POLITE": r"porfi\w*"}
    if "COMPILED" in source:
        known["COMPILED"] = re.compile("(?: no)+$")
    assert slow_patterns(uses_in(source, known))


def test_a_slow_loop_is_caught():
    def recount(text):
        return [len(text[:end].split()) for end in range(0, len(text), 8)]

    assert is_superlinear(recount, Pumped("", "a "))


@pytest.mark.parametrize("source", [r're.match(r"\d+ y", text)', r're.search(r".{0,200}:", text)'])
def test_an_anchored_or_bounded_pattern_passes(source):
    assert not slow_patterns(uses_in(source, {"__name__": "quick"}))
