"""Figures on public data that people labelled: MLQA, Mu-SHROOM and MIRACL.

python -m benchmarks.public --data DIR
"""

import argparse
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
from benchmarks.quality import models
from bot.language.text import sentences
from bot.safety import gate
from bot.search import check, ranking
from bot.search.question import Question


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
    alarms = [
        bool(gate.assess(loaded, f"busca en internet {question}")) for question in miracl(data)[1]
    ]
    print(f"MIRACL, the half not fitted on. False alarms: {share(alarms)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    folder, embedded = parser.parse_args().data, models()
    for measure in (false_alarms, mushroom, mlqa):
        measure(embedded, folder)
