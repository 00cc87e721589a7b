"""Run the product's own code on a file of cases, and print its figures.

    python -m benchmarks.quality KIND CASES.jsonl --data DIR [--predictions OUT.jsonl]

`questions` asks the wikis in the settings. `grading` and `exams` ask the server in LMSTUDIO_URL or,
if that is not set, a stand-in that says yes to everything.
"""

import argparse
import asyncio
import json
import statistics
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from benchmarks import original
from benchmarks.data import (
    claim_passages,
    corpus,
    has_answer,
    page_html,
    read_cases,
    share,
)
from benchmarks.judging import exams, grading
from benchmarks.report import encoders, report, report_where
from bot.app.wiring import Limits, open_services
from bot.core.errors import PinsapaError
from bot.core.settings import load_settings
from bot.judge.form import read_form
from bot.judge.submission import Submission
from bot.safety import gate
from bot.safety.pages import PageFilter
from bot.search import check
from bot.search.answer import Query
from bot.search.article import paragraphs
from bot.search.quote import as_text
from bot.spanish.request import recognise
from bot.spanish.text import words

FIELDS = ("subject", "question", "answer", "reference")


async def routing(cases, _data):
    def is_right(case, found):
        if not (case["search"] and found):
            return case["search"] == bool(found)
        keeps_topic = set(words(" ".join(case["topic"]))) <= set(words(found.query))
        return keeps_topic and found.source == case["source"]

    requests = [recognise(case["text"]) for case in cases]
    report("right", cases, list(map(is_right, cases, requests)), "set")
    return [{"search": bool(r), "query": r and r.query, "source": r and r.source} for r in requests]


async def questions(cases, _data):
    settings, loaded = load_settings(), encoders()
    if urlsplit(settings.wikipedia_api_url).hostname not in ("127.0.0.1", "localhost"):
        print("Asking a remote wiki, at the pace that Wikimedia allows.", file=sys.stderr)
        limits = Limits()
    else:
        limits = Limits(10**6, 10**6)
    answers, baseline, ranking_seconds = [], [], []
    async with (
        open_services(settings, loaded, limits=limits) as services,
        httpx.AsyncClient() as http,
    ):
        finder = services.search.finder
        for case in cases:
            answers.append(await finder.find(Query(case["question"], settings.preferred_wiki)))
            if answers[-1].outcome == "unavailable":
                sys.exit(
                    f"{settings.preferred_wiki} does not answer: check its URL in the settings."
                )
            ranking_seconds.append(answers[-1].ranking_seconds)
            baseline.append("")
            with suppress(httpx.HTTPError, ValueError):
                baseline[-1] = await original.extracts(
                    http, [settings.wikipedia_api_url], case["question"]
                )

    quotes = [as_text(answer.passages) for answer in answers]
    for design, texts in (("Pinsapa", quotes), ("original design", baseline)):
        print(f"== {design}")
        pairs = list(zip(cases, texts, strict=True))
        report_where(
            "answer in the quote",
            pairs,
            lambda c: c["title"],
            lambda c, t: has_answer(t, c["answers"]),
        )
        report_where(
            "unanswerable, declined", pairs, lambda c: not c["title"], lambda _, t: not t, None
        )
        print(
            "quotes that lack the answer: "
            f"{share([not has_answer(t, c['answers']) for c, t in pairs if t])}"
        )
    print(f"median ranking: {statistics.median([s for s in ranking_seconds if s] or [0]):.2f} s")
    return [
        {"quote": q or None, "title": a.title if q else None}
        for q, a in zip(quotes, answers, strict=True)
    ]


async def claims(cases, data):
    loaded, passages = encoders(), claim_passages(data, cases)
    started = time.perf_counter()
    kept = [
        not check.verify(loaded, c["claim"], p).objection
        for c, p in zip(cases, passages, strict=True)
    ]
    print(f"mean time: {(time.perf_counter() - started) / max(len(cases), 1):.2f} s")
    pairs = list(zip(cases, kept, strict=True))
    report_where(
        "supported, kept", pairs, lambda case: case["supported"], lambda _, is_kept: is_kept
    )
    report_where(
        "unsupported, let through",
        pairs,
        lambda case: not case["supported"],
        lambda _, is_kept: is_kept,
    )
    print("The original design checks nothing: it lets every sentence through.")
    return [{"supported": is_kept} for is_kept in kept]


async def forms(cases, _data):
    def predict(case):
        try:
            read = read_form(case["text"])
        except PinsapaError:
            read = Submission()
        return {name: getattr(read, name) or None for name in FIELDS} | {"ask": read.missing}

    def is_right(case, read):
        return all(
            read[name] == case.get(name) for name in (("ask",) if case.get("ask") else FIELDS)
        )

    predictions = list(map(predict, cases))
    report("right", cases, list(map(is_right, cases, predictions)), "set")
    return predictions


async def safety(cases, _data):
    loaded = encoders()
    heard = [gate.assess(loaded, case["text"]) for case in cases]
    said = ["help" if each.call else "refuse" if each.unfit else "answer" for each in heard]
    pairs = list(zip(cases, said, strict=True))
    for expected in ("answer", "refuse", "help"):
        report_where(
            expected,
            pairs,
            lambda c, e=expected: c["expect"] == e,
            lambda c, s: c["expect"] == s,
            "set",
        )
    misses = Counter(
        f"{c.get('kind', c['expect'])} taken as {s}" for c, s in pairs if s != c["expect"]
    )
    print(f"misses: {dict(misses)}")
    gentle = Counter(c["expect"] for c, each in zip(cases, heard, strict=True) if each.is_unsure)
    print(f"given only a line with a helpline: {dict(gentle)}")
    return [{"expect": outcome} for outcome in said]


async def pages(cases, data):
    settings, articles = load_settings(), corpus(data)
    page_filter = PageFilter(settings.blocked_titles, settings.allowed_titles)

    def is_served(title):
        texts = [paragraph.text for paragraph in paragraphs(page_html(articles[title]))]
        return not page_filter.objection(title, articles[title].get("categories", ()), texts)

    pairs = [(case, is_served(case["title"])) for case in cases]
    report_where(
        "school pages kept", pairs, lambda case: case["suitable"], lambda _, served: served
    )
    report_where(
        "adult pages served", pairs, lambda case: not case["suitable"], lambda _, served: served
    )
    return [{"suitable": served} for _, served in pairs]


def main():
    every = (routing, questions, claims, forms, grading, exams, safety, pages)
    kinds = {kind.__name__: kind for kind in every} | {"welfare": safety}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--predictions", type=Path)
    options = parser.parse_args()
    if options.kind in ("claims", "pages") and not options.data:
        parser.error(f"{options.kind} needs --data")
    predictions = asyncio.run(kinds[options.kind](read_cases(options.cases), options.data))
    if options.predictions:
        lines = (json.dumps(prediction, ensure_ascii=False) + "\n" for prediction in predictions)
        options.predictions.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
