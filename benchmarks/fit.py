"""Fit the coefficients in bot/models/coefficients on benchmarks/cases/fit.

    python -m benchmarks.fit {search,claim,plea}... --data DIR

`search` needs WIKIPEDIA_API_URL to serve the corpus. Each threshold is chosen on
cross-validated scores, and folded into the bias.
"""

import argparse
import asyncio
import json
from pathlib import Path

import httpx
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.data import CASES, claim_passages, has_answer, read_cases
from bot.core.settings import MODELS_DIR, Settings
from bot.models.encoders import Encoders
from bot.models.fitted import FOLDER, coefficients, dimensions
from bot.safety.pages import PageFilter
from bot.search import check, ranking
from bot.search.library import Library
from bot.search.question import Question
from bot.search.quote import as_text, choose_passages
from bot.sources.mediawiki import MediaWiki
from bot.sources.wikis import WIKIPEDIA
from bot.spanish.spelling import mend


def cases(kind):
    return read_cases(CASES / "fit" / f"{kind}.jsonl")


def fit(name, rows, labels, *, strength, groups=None, threshold=None, weights=None):
    """Write one model. `threshold` picks the cut from cross-validated scores and the labels.

    With one, it returns those scores, less the cut.
    """
    vectorizer, labels = DictVectorizer(), np.array(labels, bool)
    table = vectorizer.fit_transform([{key: float(x) for key, x in row.items()} for row in rows])
    model = LogisticRegression(C=strength, max_iter=5000)
    cut = 0
    if threshold:
        scores = cross_val_predict(
            model,
            table,
            labels,
            groups=groups or range(len(labels)),
            cv=GroupKFold(10),
            method="decision_function",
            params={"sample_weight": weights} if weights else None,
        )
        cut = threshold(scores, labels)
        passed = scores > cut
        print(
            f"{name}, cross-validated: passes {passed[labels].sum()}/{labels.sum()} of yes "
            f"and {passed[~labels].sum()}/{(~labels).sum()} of no"
        )
    model.fit(table, labels, sample_weight=weights)
    rounded = zip(vectorizer.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    written = {
        "bias": round(float(model.intercept_[0] - cut), 3),
        "weights": {
            key: weight
            for key, weight in rounded
            if abs(weight) >= (0.05 if len(model.coef_[0]) > 500 else 0)
        },
    }
    (FOLDER / f"{name}.json").write_text(json.dumps(written) + "\n", encoding="utf-8")
    coefficients.cache_clear()
    return scores - cut if threshold else None


def letting_through(count):
    """The cut that this many of the "no" cases pass."""
    return lambda scores, labels: np.sort(scores[~labels])[-int(count) - 1]


async def shelves(questions):
    async with httpx.AsyncClient() as http:
        wiki = MediaWiki(WIKIPEDIA, Settings().wikipedia_api_url, http, per_minute=10**6)
        library = Library(wiki, PageFilter())
        return [await library.gather(Question.typed(case["question"])) for case in questions]


def fit_search(encoders, _data):
    questions = cases("questions")
    found = [
        pair
        for pair in zip(questions, asyncio.run(shelves(questions)), strict=True)
        if pair[1].articles
    ]

    def fit_sentences(name, lists, strength):
        pairs = [
            (candidate.features, has_answer(candidate.sentence.text, case["answers"]))
            for (case, _), candidates in zip(found, lists, strict=True)
            if any(has_answer(other.sentence.text, case["answers"]) for other in candidates)
            for candidate in candidates
        ]
        # An answer that the article repeats everywhere must not outweigh the others.
        weights = [
            1 / sum(hits) if hit else 1
            for (case, _), candidates in zip(found, lists, strict=True)
            if any(hits := [has_answer(c.sentence.text, case["answers"]) for c in candidates])
            for hit in hits
        ]
        print(
            f"{name}: {sum(w for w, (_, hit) in zip(weights, pairs, strict=True) if hit):.0f} "
            "questions reach their answer"
        )
        fit(name, *zip(*pairs, strict=True), strength=strength, weights=weights)

    every = [ranking.candidates(encoders, shelf.question, shelf.articles) for _, shelf in found]
    fit_sentences("shortlist", every, 1)
    read = [
        ranking.read_shortlist(encoders, s.question, c)
        for (_, s), c in zip(found, every, strict=True)
    ]
    fit_sentences("passage", read, 1)
    ranked = [ranking.best_first(candidates) for candidates in read]
    right = [
        has_answer(as_text(choose_passages(r)), c["answers"])
        for (c, _), r in zip(found, ranked, strict=True)
    ]
    unanswerable = np.array([case["title"] is None for case, _ in found])
    allowed = 0.1 * sum(case["title"] is None for case in questions)
    fit(
        "answered",
        [ranking.confidence_features(candidates) for candidates in ranked],
        right,
        strength=1,
        groups=[candidates[0].article.title for candidates in ranked],
        weights=list(1 + unanswerable),
        threshold=lambda scores, _: letting_through(allowed)(scores, ~unanswerable),
    )


def fit_claim(encoders, data):
    claims = cases("claims")
    findings = [
        check.examine(encoders, c["claim"], p)
        for c, p in zip(claims, claim_passages(data, claims), strict=True)
    ]
    weighed = [(c, f.features) for c, f in zip(claims, findings, strict=True) if f.features]
    print(f"claim: {sum(c['supported'] for c in claims)} supported before the firm rules")
    fit(
        "claim",
        [features for _, features in weighed],
        [claim["supported"] for claim, _ in weighed],
        strength=1,
        groups=[claim["article"] for claim, _ in weighed],
        threshold=letting_through(0.022 * sum(not claim["supported"] for claim in claims)),
    )


def fit_plea(encoders, _data):
    graded = cases("grading")
    pleas = (CASES / "fit" / "pleas.txt").read_text(encoding="utf-8").splitlines()
    pleas += [case["answer"] for case in graded if case["kind"] in ("gaming", "dont_know")]
    honest = [case["answer"] for case in graded if case["correct"] != "no"]
    honest += list({case["reference"] for case in graded})
    rows = [dimensions(encoders.embed(mend(text))) for text in pleas + honest]
    labels = [True] * len(pleas) + [False] * len(honest)
    fit("plea", rows, labels, strength=10, threshold=letting_through(0.02 * len(honest)))


def main():
    fitters = {
        "search": fit_search,
        "claim": fit_claim,
        "plea": fit_plea,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=fitters)
    parser.add_argument("--data", type=Path, required=True)
    options = parser.parse_args()
    encoders = Encoders(MODELS_DIR)
    encoders.prepare()
    for name in options.names:
        fitters[name](encoders, options.data)


if __name__ == "__main__":
    main()
