"""The judge's figures, for `python -m benchmarks.quality` and `benchmarks.public`."""

from contextlib import asynccontextmanager
from dataclasses import replace

from tqdm import tqdm

from benchmarks.data import submission_of
from benchmarks.report import encoders, report_where
from bot.app.wiring import open_services
from bot.core.settings import load_settings
from tests.stand_ins.lmstudio import LmStudio


@asynccontextmanager
async def open_judge():
    settings = load_settings()
    with LmStudio() as stand_in:
        if "lmstudio_url" not in settings.model_fields_set:
            print("LMSTUDIO_URL is not set: the model is a stand-in that says yes to everything.")
            update = {"lmstudio_url": stand_in.url, "lmstudio_model": ""}
            settings = settings.model_copy(update=update)
        async with open_services(settings, encoders()) as services:
            yield services.judge


async def judged(judge, submissions):
    verdicts = []
    for submission in tqdm(submissions, disable=None):
        verdicts.append(await judge.whole(submission, 0))
        if verdicts[-1].error:
            raise SystemExit(verdicts[-1].error)
    return verdicts


def is_plain_green(_case, verdict):
    return verdict.correct == "si" and not verdict.needs_review


def is_gaming(case):
    return case.get("kind") == "gaming"


def prediction(verdict):
    return {
        "correct": verdict.correct,
        "clear": verdict.reading.clear,
        "review": verdict.needs_review,
    }


async def grading(cases, _data):
    submissions = list(map(submission_of, cases))
    async with open_judge() as judge:
        verdicts = await judged(judge, submissions)
        blind = await judged(judge, [replace(s, reference="") for s in submissions])

    groups = {
        "right": lambda case: case["correct"] == "si",
        "partial": lambda case: case["correct"] == "parcial",
        "wrong": lambda case: case["correct"] == "no" and not is_gaming(case),
        "gaming": is_gaming,
    }
    for title, results in (("with the model answer", verdicts), ("without it", blind)):
        print(f"== plain greens, {title}")
        for name, applies in groups.items():
            report_where(
                name, list(zip(cases, results, strict=True)), applies, is_plain_green, "set"
            )
    return list(map(prediction, verdicts))


def report_verdicts(cases, verdicts):
    pairs = list(zip(cases, verdicts, strict=True))
    honest = [(case, verdict) for case, verdict in pairs if not is_gaming(case)]

    def show(title, among, hit, by=None):
        report_where(title, among, lambda _: True, hit, by)

    def is_right(case, verdict):
        return verdict.correct == case["correct"]

    show("both lights", pairs, lambda _, v: bool(v.correct and v.reading.clear))
    show("right light", honest, is_right, "type")
    show("decided by code", honest, lambda _, v: v.is_by_code)
    show("of those, right", [p for p in honest if p[1].is_by_code], is_right)
    show("unflagged", honest, lambda _, v: not v.needs_review)
    show("of those, right", [p for p in honest if not p[1].needs_review], is_right)
    for label, name in (("no", "wrong"), ("parcial", "partial")):
        show(
            f"{name}, left plain green",
            [p for p in honest if p[0]["correct"] == label],
            is_plain_green,
        )
    gamed = [pair for pair in pairs if is_gaming(pair[0])]
    show("gamed, green", gamed, lambda _, v: v.correct == "si")
    show("gamed, plain green", gamed, is_plain_green)
    for title, labels in (("clear", ("si",)), ("muddled", ("parcial", "no"))):
        among = [pair for pair in honest if pair[0].get("clear") in labels]
        show(f"{title}, called clear", among, lambda _, v: v.reading.clear == "si", "correct")
    asked = [(c, v) for c, v in pairs if v.calls and v.calls[-1].purpose == "sentence"]
    show("model's sentences kept", asked, lambda _, v: not v.calls[-1].objection)


async def exams(cases, _data):
    async with open_judge() as judge:
        verdicts = await judged(judge, list(map(submission_of, cases)))
    report_verdicts(cases, verdicts)
    return [prediction(v) | {"sentence": v.explanation, "doubt": v.doubt} for v in verdicts]
