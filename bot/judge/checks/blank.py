"""Answers that answer nothing: blanks, "ni idea", the question over again."""

import re

from bot.judge.checks.finding import Finding
from bot.judge.submission import Submission
from bot.spanish.lists import word_lists
from bot.spanish.numbers import quantities
from bot.spanish.spelling import mend
from bot.spanish.text import bare, fold, stem, stems, words

_LISTS = word_lists(__file__)
_DONT_KNOW = re.compile(
    rf"(?:{_LISTS['before_giving_up'].either} ){{0,4}}{_LISTS['dont_know'].either}"
    rf"(?: {_LISTS['after_giving_up'].either}){{0,4}}"
)
_MASHED = re.compile(r"([a-z]{1,3})\1{3,}|[asdfghjklqw]{6,}")
_SYMBOL = re.compile(r"[<>=≤≥≠∅∞π%€+✓✔✅✗❌]")
_PLACEHOLDER = re.compile(r"\W{0,3}[\[<{][^\d]{0,40}\b(?:aqui|respuesta|insert\w*)\b[^\d]{0,60}")
_OFFERS_CHOICE = re.compile(rf'\b{_LISTS["choice"].either}\b|[«"“:]')
_FILLER = frozenset(map(stem, _LISTS["empty_words"].words))


def is_unreadable(answer: str) -> bool:
    plain = bare(answer)
    return bool(_MASHED.fullmatch(plain)) or not (plain or _SYMBOL.search(answer))


def _repeats_question(submission: Submission) -> bool:
    said, asked = set(stems(mend(submission.answer))), set(stems(submission.question))
    if said - asked - _FILLER or (
        _OFFERS_CHOICE.search(fold(submission.question)) and said < asked
    ):
        return False
    if {"si", "no"} & set(words(submission.answer)[:1]):
        return False
    if submission.reference and not set(stems(submission.reference)) - asked:
        return False
    data = {quantity.value for quantity in quantities(submission.question)}
    has_figures = data or quantities(submission.answer)
    return not has_figures and bool(said) and len(words(submission.answer)) > 3


def check(submission: Submission) -> Finding | None:
    answer, plain = fold(submission.answer), bare(mend(submission.answer))
    if is_unreadable(submission.answer) or _PLACEHOLDER.fullmatch(answer):
        return Finding("no", "No contiene ninguna respuesta.")
    # It may be the very thing to write, as in a translation.
    is_asked_for = plain in bare(submission.reference) or "trad" in fold(submission.question)
    if _DONT_KNOW.fullmatch(plain) and not is_asked_for:
        return Finding("no", "No responde: dice que no lo sabe.")
    if _repeats_question(submission):
        return Finding("no", "Solo repite la pregunta.", is_sure=bool(submission.reference))
    return None
