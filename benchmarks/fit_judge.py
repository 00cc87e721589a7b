"""Fit how the judge weighs the chat model's choices, on benchmarks/cases/fit.

    python -m benchmarks.fit_judge

It asks the server in LMSTUDIO_URL, which must give probabilities, about a thousand times.
"""

import asyncio
import json
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from tqdm import tqdm

from benchmarks.data import CASES, read_cases, share, submission_of
from benchmarks.report import encoders
from bot.app.wiring import open_services
from bot.core.settings import load_settings
from bot.judge import checks, clarity, gaming, likeness, prompts, weighing
from bot.models.chat.choice import choose
from bot.models.fitted import FOLDER
from bot.spanish.text import words

CLEAR_SAMPLE = 6  # One clear answer in this many is asked about, and weighs for them all.


def write(name, rows, cases, labels, weights):
    """Returns each case's cross-validated chance of green."""
    vectorizer, labels = DictVectorizer(sparse=False), np.array(labels)
    table = vectorizer.fit_transform(rows)
    model = LogisticRegression(C=0.5, max_iter=5000)
    chances = cross_val_predict(
        model,
        table,
        labels,
        groups=[case["question"] for case in cases],
        cv=GroupKFold(10),
        method="predict_proba",
        params={"sample_weight": weights},
    )
    model.fit(table, labels, sample_weight=weights)
    hits = model.classes_[chances.argmax(axis=1)] == labels
    print(f"{name}, cross-validated: {share(list(hits))}")
    for least in (0.6, 0.7, 0.8, 0.9):
        print(f"    with a chance above {least}: {share(list(hits[chances.max(axis=1) > least]))}")
    written = {
        label: {
            "bias": round(float(bias), 3),
            "weights": dict(zip(vectorizer.feature_names_, row.round(3).tolist(), strict=True)),
        }
        for label, bias, row in zip(model.classes_, model.intercept_, model.coef_, strict=True)
    }
    (FOLDER / f"{name}.json").write_text(json.dumps(written) + "\n", encoding="utf-8")
    return chances[:, list(model.classes_).index("si")]


def write_both(aspect, cases, choices, signs, weights):
    """One model for servers that give probabilities, and one for those that do not."""
    for told in (choices, [replace(choice, shares=()) for choice in choices]):
        rows = list(map(weighing.with_choice, signs, told))
        labels = [case[aspect] for case in cases]
        write(weighing.model_name(aspect, told[0]), rows, cases, labels, weights)


async def fit_correctness(chat, loaded):
    older = read_cases(CASES / "fit" / "grading.jsonl")
    asked, choices, hints = [], [], []
    for case in tqdm(read_cases(CASES / "fit" / "exams.jsonl") + older[: len(older) // 3]):
        submission = submission_of(case)
        hint = checks.check(submission)
        if not ((hint and hint.is_sure) or gaming.suspicion(submission)):
            asked.append(case)
            hints.append(hint)
            choices.append(await choose(chat, prompts.for_correctness(submission), prompts.MARKS))
    signs = [likeness.to_solution(loaded, submission_of(case)) for case in asked]
    signs, weights = list(map(weighing.with_hint, signs, hints)), [1] * len(asked)
    write_both("correct", asked, choices, signs, weights)
    write("correct_by_signs", signs, asked, [case["correct"] for case in asked], weights)


async def fit_clarity(chat):
    cases = read_cases(CASES / "fit" / "exams.jsonl") + read_cases(CASES / "fit" / "grading.jsonl")
    cases = [
        case
        for case in cases
        if case.get("clear") and len(words(case["answer"])) > clarity.BRIEF_WORDS
    ]
    rows = [clarity.signs(case["answer"]) for case in cases]
    labels = [case["clear"] for case in cases]
    plainness = write("clear_by_signs", rows, cases, labels, [1] * len(cases))
    asked = [at for at, label in enumerate(labels) if label != "si" or at % CLEAR_SAMPLE == 0]
    choices = [
        await choose(chat, prompts.for_clarity(submission_of(cases[at])), prompts.CLARITIES)
        for at in tqdm(asked)
    ]
    signs = [clarity.summed_up(plainness[at]) for at in asked]
    weights = [CLEAR_SAMPLE if labels[at] == "si" else 1 for at in asked]
    write_both("clear", [cases[at] for at in asked], choices, signs, weights)


async def main():
    loaded = encoders()
    async with open_services(load_settings(), loaded) as services:
        await fit_correctness(services.judge.chat, loaded)
        await fit_clarity(services.judge.chat)


if __name__ == "__main__":
    asyncio.run(main())
