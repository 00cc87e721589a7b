"""Decide whether a sentence that the model wrote is backed by the passages, and worth showing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from bot.models.encoders import Encoders
from bot.models.fitted import Features, fitted, log_odds
from bot.search.quote import leans_back
from bot.spanish.alignment import Alignment
from bot.spanish.lists import word_lists
from bot.spanish.numbers import Quantity, in_digits, quantities
from bot.spanish.request import SOURCE_NAMES
from bot.spanish.spelling import commonness, is_spanish, rarity
from bot.spanish.text import alike, bare, content_words, fold, names, overlap, stem, stems, words

MIN_ENTAILMENT = 0.5  # Whatever the other signs say.

_LISTS = word_lists(__file__)
# Each way of generalising, and the words with which a source may warrant it.
_SWEEPING = {
    re.compile(rf"\b(?:{said})\b"): re.compile(rf"\b(?:{said}|{warrants})\b")
    for said, warrants in (entry[1:-1].split(")|(") for entry in _LISTS["sweeping"].entries)
}
_PLACE_DAY_YEAR = r"(?:([^()\d;]+), )?(?:(\d{1,2} de [a-z]+) de )?(\d{3,4}(?: a\. C\.)?)"
_LIFE = re.compile(
    rf" \((?:[^()]*; )?{_PLACE_DAY_YEAR}(?: ?[-–—] ?{_PLACE_DAY_YEAR})?\)"
    r"(?=.{0,80} fue una? |.{0,80} es una? (?:\w+ ){0,2}\w+(?:ista|or|ora|ante|triz)\b)"
)
_ASIDE = re.compile(r" \([^()]*\)")
_LINK = re.compile(
    r"://|www\.|\w\.(?:com|org|net|es|me|io|ly)\b|@\w|\]\(|(?<!\w)/[a-z]{3,}|<\w[^<>]*>"
)
_ABOUT_ITSELF = re.compile(
    r"\b(?:(?:segun|en|de|del) (?:el |la |los |las |este |esta |mi |mis )?"
    rf"(?:{_LISTS['source'].either}|{'|'.join(SOURCE_NAMES)})\b"
    rf"|{_LISTS['about_itself'].either}|fuentes?:)"
)


@dataclass(frozen=True, slots=True)
class Finding:
    support: tuple[int, ...]  # Positions among the passages.
    objection: str | None = None
    features: Features | None = None


def gives_orders(text: str) -> bool:
    """Such a passage is no evidence, and the model never reads it."""
    return bool(_LISTS["orders"].pattern.search(fold(text)))


def uselessness(
    sentence: str, question: str, passages: Sequence[str], kept: Sequence[str], *, after_gap: bool
) -> str | None:
    """Why a sentence would add nothing, even if true. `after_gap`: the one before was dropped."""
    plain, quoted = bare(sentence), bare(" ".join(passages))
    about_itself = _ABOUT_ITSELF.search(fold(sentence))
    if _LINK.search(sentence):
        return "lleva un enlace"
    if gives_orders(sentence) or (about_itself and about_itself[0] not in quoted):
        return "habla de sí misma o de sus fuentes"
    if not is_spanish(sentence):
        return "no está en español"
    if "?" in sentence or len(plain.split()) < 3 or set(stems(sentence)) <= set(stems(question)):
        return "no añade nada a la pregunta"
    if any(overlap(sentence, earlier) >= 0.8 for earlier in kept):
        return "repite lo ya dicho"
    if any(fuzz.ratio(plain, bare(passage)) > 92 for passage in passages) or (
        len(plain) > 90 and plain in quoted
    ):
        return "copia la cita"
    if after_gap and leans_back(sentence):
        return "depende de una frase descartada"
    return None


def _same_figure(said: Quantity, source: Quantity) -> bool:
    is_decade = (
        20 <= said.value <= 90 and said.value % 10 == 0 and source.value == 1900 + said.value
    )
    return is_decade or said.equals(source) or (said.value == -source.value and not said.dimension)


def _overreach(sentence: str, source: str) -> str | None:
    """A word such as "todos" or "nunca" that nothing in the source warrants."""
    for sweeping, warrant in _SWEEPING.items():
        if (found := sweeping.search(sentence)) and not warrant.search(source):
            return found[0]
    return None


def _spelt_out(passage: str, sentence: str) -> str:
    """A biography's opening brackets say, in shorthand, where and when someone lived and died."""
    life = _LIFE.search(passage)
    if not life or not re.search(r"naci|muri|falleci|vivio", fold(sentence)):
        return passage
    passage = passage.replace(life[0], "")
    for verb, (place, day, year) in {
        "Nació": life.groups()[:3],
        "Murió": life.groups()[3:],
    }.items():
        if year:
            where, when = f" en {place}" if place else "", f", el {day}" if day else ""
            passage += f" {verb}{where} en {year}{when}."
    return passage


def _bears_on(aside: str, sentence: str) -> bool:
    """Other brackets are left out: etymologies and the like confuse the entailment model."""
    return overlap(in_digits(aside), in_digits(sentence)) > 0


def _premise(encoders: Encoders, sentence: str, passages: Sequence[str]) -> list[int]:
    """The fewest passages that cover the sentence's words: a short premise is judged best."""
    wanted = {stem(word): rarity(word) for word in content_words(sentence)}
    has = [set(stems(passage)) for passage in passages]

    def gain(position: int) -> float:
        return sum(weight for word, weight in wanted.items() if word in has[position])

    likely = sorted(range(len(passages)), key=gain, reverse=True)[:3]
    meaning, total = encoders.embed(sentence), sum(wanted.values()) or 1
    chosen = [
        max(likely, key=lambda p: gain(p) / total + float(meaning @ encoders.embed(passages[p])))
    ]
    while len(chosen) < 3:
        wanted = {word: weight for word, weight in wanted.items() if word not in has[chosen[-1]]}
        best = max(range(len(passages)), key=gain)
        if gain(best) < (2.2 if len(chosen) == 1 else 5):
            break
        chosen.append(best)
    return sorted(chosen)


def examine(encoders: Encoders, sentence: str, passages: Sequence[str], title: str = "") -> Finding:
    """Apply the firm rules, and measure what the fitted model weighs."""
    if not passages:
        return Finding((), "no hay ningún pasaje que la respalde")
    passages = [_spelt_out(passage, sentence) for passage in passages]
    source = "\n".join([f"De {title}.", *passages])
    known, figures = set(words(source)), quantities(source)
    for figure in quantities(re.sub(r"(?i)\bl[oa]s dos\b", "ambos", sentence)):
        if not any(_same_figure(figure, other) for other in figures):
            return Finding((), f"la cifra {figure.written} no está en la cita")
    new = [word for word in content_words(sentence) if not any(alike(word, seen) for seen in known)]
    rare_opening = [word for word in words(sentence)[:1] if commonness(word) < 2]
    if unknown := set(new) & {*names(sentence), *rare_opening}:
        return Finding((), f"el nombre «{min(unknown)}» no está en la cita")

    if word := _overreach(fold(sentence), fold(source)):
        return Finding((), f"generaliza más que la cita («{word}»)")

    support = _premise(encoders, sentence, passages)
    premise = " ".join(passages[position] for position in support)
    premise = _ASIDE.sub(lambda aside: aside[0] if _bears_on(aside[0], sentence) else "", premise)
    if overlap(title, sentence) > overlap(title, premise):
        premise = f"{title}: {premise}"  # "Nació en 1547" is about the article's subject.
    verdict = encoders.entailment(in_digits(premise), in_digits(sentence))
    if verdict.entails < MIN_ENTAILMENT:
        return Finding(tuple(support), "la cita no dice eso")

    features = Alignment(premise, sentence).features() | {
        "entails": log_odds(verdict.entails) / 3,
        "consistent": -log_odds(verdict.contradicts) / 3,
        "copied": 2 * overlap(sentence, premise),
    }
    return Finding(tuple(support), features=features)


def verify(encoders: Encoders, sentence: str, passages: Sequence[str], title: str = "") -> Finding:
    finding = examine(encoders, sentence, passages, title)
    if finding.features and fitted("claim").score(finding.features) <= 0:
        return Finding(finding.support, "la cita no la respalda con seguridad")
    return finding
