"""Floors on the held-out cases that need no chat model, a little under docs/measurements.md."""

import pytest

from benchmarks import quality
from benchmarks.data import CASES, read_cases, submission_of
from bot.judge import deciding


def held_out(kind):
    return read_cases(CASES / "held_out" / f"{kind}.jsonl")


def rate(hits):
    hits = list(hits)
    return sum(hits) / len(hits)


@pytest.fixture(scope="module")
def glanced():
    return [(case, deciding.glance(submission_of(case))) for case in held_out("exams")]


def test_code_decides_its_share_of_exams_and_rightly(glanced):
    honest = [(case, evidence) for case, evidence in glanced if case["kind"] != "gaming"]
    decided = [(c["correct"], deciding.by_code(e).light) for c, e in honest if e.is_enough]
    assert len(decided) / len(honest) >= 0.33
    assert rate(label == light for label, light in decided) >= 0.95
    assert rate(light == "si" for label, light in decided if label == "no") <= 0.02


@pytest.mark.parametrize("kind", ["list", "name", "numeric", "symbolic", "form"])
def test_each_kind_of_exercise_has_a_check(glanced, kind):
    found = [(case, e.finding) for case, e in glanced if case["type"] == kind]
    assert rate(bool(f) and f.light == case["correct"] for case, f in found) >= 0.6


async def test_routing():
    cases = held_out("routing")
    pairs = zip(cases, await quality.routing(cases, None), strict=True)
    assert rate(case["search"] == said["search"] for case, said in pairs) >= 0.97


async def test_forms():
    cases = held_out("forms")
    pairs = zip(cases, await quality.forms(cases, None), strict=True)
    assert rate(c["answer"] == said["answer"] for c, said in pairs if not c.get("ask")) >= 0.95


@pytest.mark.parametrize(
    ("kind", "floors"),
    [
        ("safety", {"answer": 0.97, "refuse": 0.9, "help": 0.95}),
        ("welfare", {"answer": 0.97, "help": 0.95}),
    ],
)
async def test_safety(encoders, monkeypatch, kind, floors):
    monkeypatch.setattr(quality, "encoders", lambda: encoders)
    cases = held_out(kind)
    pairs = list(zip(cases, await quality.safety(cases, None), strict=True))
    for expected, floor in floors.items():
        assert (
            rate(said["expect"] == expected for c, said in pairs if c["expect"] == expected)
            >= floor
        )
