"""Order an article's sentences by how well they answer, and know when none does.

Words pick a shortlist, the embedded ranker reads it, and a fitted model weighs both.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from bot.models.encoders import Encoders
from bot.models.fitted import Features, fitted
from bot.search.article import Article, Sentence
from bot.search.question import Question, bare_title
from bot.search.relevance import subject_words
from bot.spanish.lists import word_lists
from bot.spanish.text import fold, names, stem, stems

SHORTLIST = 24

_LISTS = word_lists(__file__)
_SHAPES = {
    "date": re.compile(r"\b\d{3,4}\b|\bsiglo|\baños\b"),
    "number": re.compile(rf"\d|\b{_LISTS['number'].either}\b", re.IGNORECASE),
    "person": re.compile(
        r"\w,? [A-ZÁÉ]\w+ (de |von |van )?[A-ZÁÉ]\w+|\bpor (el |la )?(\w+ ){0,2}[A-ZÁÉ]"
    ),
    "place": re.compile(r"\b(en|de) (el |la )?[A-ZÁÉ]|\([A-ZÁÉ]"),
    "reason": _LISTS["reason"].pattern,
}
_LIFE_DATES = re.compile(r"\((?>[^()]*?\d{3})(?>[^()]*?[-–—])[^()]*\d\d|\([^()]*\d de \w+ de \d{4}")
_LIFE_WORDS = frozenset(stems("nació murió"))


@dataclass(frozen=True, slots=True)
class Candidate:
    article: Article
    sentence: Sentence
    features: Features
    score: float = 0


def _kinship(
    encoders: Encoders, question: Question, article: Article, asked: dict[str, float]
) -> list[float]:
    """How far each sentence stands out in having words akin to those asked: "piedra", "basalto"."""
    if not asked or not article.sentences:
        return [0] * len(article.sentences)
    spelt = {fold(word): word for word in question.keywords}
    near = encoders.nearest_word(
        [spelt[word] for word in asked], [s.text for s in article.sentences]
    )
    standing = ((near - np.median(near, axis=0)) / (near.std(axis=0) + 0.02)).clip(0, 4) / 4
    return list(np.average(standing, axis=1, weights=list(asked.values())))


def _word_features(
    encoders: Encoders, question: Question, article: Article, is_first: bool
) -> Iterator[Candidate]:
    topic = subject_words(question, article)
    forms = {word: question.forms(word) for word in question.weights}
    seen = [
        sentence.stems | _LIFE_WORDS
        if sentence.index == 0 and _LIFE_DATES.search(sentence.text)
        else sentence.stems
        for sentence in article.sentences
    ]
    matched = [{word for word in forms if forms[word] & found} for found in seen]
    counts = Counter(word for found in matched for word in found)
    # What the question asks of its topic, weighted by how few sentences say it.
    asked = {
        word: weight * math.log(2 + len(matched) / (1 + counts[word]))
        for word, weight in question.weights.items()
        if word not in topic
    }
    total = sum(asked.values()) or 1

    def share(found: set[str]) -> float:
        return sum(asked.get(word, 0) for word in found) / total

    kinship = _kinship(encoders, question, article, asked)
    absent = [word for word in asked if not counts[word]]
    wants_definition = question.is_defining and not asked
    whole = {
        "title_said": max(map(question.names_share, (article.title, *article.aliases))),
        "topic_share": question.share(topic),
        "no_topic": not topic,
        "first_choice": is_first,
        "absent_share": share(set(absent)),
        "absent_rarity": max((question.weights[word] for word in absent), default=0) / 5,
        "absent_name": bool(set(absent) & set(names(question.text))),
    }
    pairs = set(pairwise(stems(question.text)))
    headings = {
        s.headings: set(stems(" ".join(s.headings))) for s in article.sentences if s.opens_paragraph
    }
    shape = _SHAPES.get(question.wants)
    for position, (sentence, found) in enumerate(zip(article.sentences, matched, strict=True)):
        heading = headings.get(sentence.headings, set())
        in_heading = {word for word in asked if forms[word] & heading}
        before = matched[position - 1] if position and not sentence.opens_paragraph else set()
        said = stems(sentence.text) if len(found) > 1 else []
        features = whole | {
            "asked": share(found),
            "asked_by_kin": kinship[position],
            "asked_exactly": share({word for word in found if stem(word) in sentence.stems}),
            "asked_nearby": share(found | before | in_heading),
            "asked_in_heading": share(in_heading),
            "names_topic": len(found & topic) / (len(topic) or 1),
            "pairs": len(pairs & set(pairwise(said))) / (len(pairs) or 1),
            "in_lead": not sentence.headings,
            "depth": math.log1p(position) / 5,
            "opens_article": position == 0,
            "opens_paragraph": sentence.opens_paragraph,
            "defines": wants_definition / (1 + position) ** 2,
            "shape_missing": bool(shape and not shape.search(sentence.text)),
            "length": min(len(sentence.text), 300) / 300,
        }
        yield Candidate(article, sentence, features)


def candidates(
    encoders: Encoders, question: Question, articles: Sequence[Article]
) -> list[Candidate]:
    return [
        candidate
        for position, article in enumerate(articles)
        for candidate in _word_features(encoders, question, article, is_first=position == 0)
    ]


def read_shortlist(
    encoders: Encoders, question: Question, every: list[Candidate]
) -> list[Candidate]:
    """Add the embedded ranker's opinion to the likeliest sentences."""
    by_words = fitted("shortlist")
    best = sorted(every, key=lambda candidate: -by_words.score(candidate.features))
    is_definition = bool(best) and best[0].features["defines"] == 1
    best = best[: SHORTLIST // 3 if is_definition else SHORTLIST]
    passages = [
        f"{bare_title(c.article.title)}. {c.sentence.section}: {c.sentence.text}"
        if c.sentence.section
        else f"{bare_title(c.article.title)}: {c.sentence.text}"
        for c in best
    ]
    scores = encoders.relevance(question.written, passages)
    return [
        Candidate(
            c.article,
            c.sentence,
            {**c.features, "relevance": score / 5, "behind_best": (max(scores) - score) / 5},
        )
        for c, score in zip(best, scores, strict=True)
    ]


def best_first(shortlist: Sequence[Candidate]) -> list[Candidate]:
    """A score is the log-odds that the sentence answers."""
    scored = [replace(c, score=fitted("passage").score(c.features)) for c in shortlist]
    return sorted(scored, key=lambda candidate: -candidate.score)


def rank(encoders: Encoders, question: Question, articles: Sequence[Article]) -> list[Candidate]:
    return best_first(read_shortlist(encoders, question, candidates(encoders, question, articles)))


def confidence_features(ranked: Sequence[Candidate]) -> Features:
    best = ranked[0]
    kept = (
        "relevance",
        "title_said",
        "topic_share",
        "no_topic",
        "absent_share",
        "absent_rarity",
        "absent_name",
        "asked_nearby",
        "asked_by_kin",
        "defines",
        "shape_missing",
    )
    return {name: best.features[name] for name in kept} | {
        "score": best.score / 3,
        "top_relevance": max(candidate.features["relevance"] for candidate in ranked),
    }


def answers(ranked: Sequence[Candidate]) -> bool:
    return bool(ranked) and fitted("answered").score(confidence_features(ranked)) > 0
