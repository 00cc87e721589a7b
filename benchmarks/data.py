"""Cases and public data sets, as the benchmarks read them."""

import gzip
import html
import json
from pathlib import Path

from bot.judge.submission import Submission
from bot.search.article import Article, paragraphs, split
from bot.spanish.text import one_line, sentences, tidy

CASES = Path(__file__).with_name("cases")


def read_cases(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def corpus(data):
    with gzip.open(data / "eswiki.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {page["title"]: page for page in map(json.loads, lines)}


def as_html(text):
    return "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())


def page_html(page):
    return as_html(page["lead"]) + "".join(
        f"<h2>{html.escape(section['heading'])}</h2>{as_html(section['text'])}"
        for section in page["sections"]
    )


def as_article(title, text):
    return Article(title, "", split(paragraphs(as_html(text))))


def squad_articles(path):
    return json.loads(path.read_text(encoding="utf-8"))["data"]


def claim_passages(data, cases):
    """The sentences of each claim's paragraph."""
    articles = {a["title"]: a["paragraphs"] for a in squad_articles(data / "xquad.es.json")}
    return [sentences(tidy(articles[c["article"]][c["paragraph"]]["context"])) for c in cases]


def miracl(data):
    """Ordinary questions in two halves: one to fit on, and one to measure with."""
    lines = (data / "miracl.es.questions.tsv").read_text(encoding="utf-8").splitlines()
    questions = [line.split("\t")[1] for line in lines]
    return questions[::2], questions[1::2]


def has_answer(text, answers):
    return any(one_line(tidy(answer)) in one_line(text) for answer in answers)


def submission_of(case):
    return Submission(
        *(case.get(name) or "" for name in ("subject", "question", "answer", "reference"))
    )


def share(hits):
    return f"{sum(hits)}/{len(hits)} ({100 * sum(hits) / len(hits):.1f}%)" if hits else "no cases"
