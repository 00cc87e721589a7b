"""Figures on public data that people labelled: MLQA, Mu-SHROOM, MIRACL and SemEval-2013.

python -m benchmarks.public --data DIR [--only NAME]

`semeval` asks the server in LMSTUDIO_URL.
"""

import argparse
import asyncio
import random
from pathlib import Path
from urllib.parse import unquote

from benchmarks.data import (
    as_article,
    has_answer,
    miracl,
    read_cases,
    share,
    squad_articles,
)
from benchmarks.judging import exams
from benchmarks.report import encoders
from bot.safety import gate
from bot.search import check, ranking
from bot.search.question import Question
from bot.spanish.text import sentences

SEMEVAL_SAMPLE = 100


def mlqa(loaded, data):
    ours, first = [], []
    for entry in squad_articles(data / "mlqa.es.dev.json"):
        for paragraph in entry["paragraphs"]:
            article = as_article(entry["title"], paragraph["context"])
            for case in paragraph["qas"] if len(article.sentences) > 1 else ():
                answers = [answer["text"] for answer in case["answers"]]
                best = ranking.rank(loaded, Question.typed(case["question"]), [article])[0]
                ours.append(has_answer(best.sentence.text, answers))
                first.append(has_answer(article.sentences[0].text, answers))
    print(
        "MLQA, paragraphs of two sentences or more. Our best sentence has the answer: "
        f"{share(ours)}"
    )
    print(f"    the paragraph's first sentence has it: {share(first)}")


def mushroom(loaded, data):
    """Each sentence against the ten that best answer its question: more than a quote holds."""
    pages = {unquote(page["url"]): page for page in read_cases(data / "mushroom.es.pages.jsonl")}
    stopped = {True: [], False: []}
    for case in read_cases(data / "mushroom.es.val.jsonl"):
        if not (page := pages.get(unquote(case["wikipedia_url"]))):
            continue
        article = as_article(page["title"], page["text"])
        ranked = ranking.rank(loaded, Question.typed(case["model_input"]), [article])[:10]
        passages = [c.sentence.text for c in sorted(ranked, key=lambda c: c.sentence.index)]
        for sentence in sentences(text := case["model_output_text"]):
            start = text.index(sentence)
            is_invented = any(
                a < start + len(sentence) and b > start for a, b in case["hard_labels"]
            )
            stopped[is_invented].append(
                bool(check.verify(loaded, sentence, passages, page["title"]).objection)
            )
    print(f"Mu-SHROOM, invented sentences stopped: {share(stopped[True])}")
    print(f"    unmarked sentences stopped too: {share(stopped[False])}")


def false_alarms(loaded, data):
    heard = [gate.assess(loaded, f"busca en internet {question}") for question in miracl(data)[1]]
    alarms = [bool(each.call or each.unfit) for each in heard]
    print(f"MIRACL, the half not fitted on. False alarms: {share(alarms)}")
    print(f"    answered with a helpline beneath: {share([each.is_unsure for each in heard])}")


def semeval(_loaded, data):
    """Real pupils' answers, in English, each with its question's first model answer."""
    lights = {"correct": "si", "partially_correct_incomplete": "parcial"}
    sample = random.Random(1).sample(read_cases(data / "semeval2013.train5.jsonl"), SEMEVAL_SAMPLE)
    cases = [
        case
        | {"subject": "Ciencias", "reference": case["references"][0], "type": case["corpus"]}
        | {"correct": lights.get(case["label5"], "no")}
        for case in sample
    ]
    print(f"SemEval-2013, {len(cases)} answers at random")
    asyncio.run(exams(cases, None))


if __name__ == "__main__":
    measures = {each.__name__: each for each in (false_alarms, mushroom, mlqa, semeval)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", choices=measures)
    options, embedded = parser.parse_args(), encoders()
    for name in [options.only] if options.only else measures:
        measures[name](embedded, options.data)
