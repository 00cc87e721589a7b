"""Phrases that settle a message by themselves, once its spelling is undone."""

import re

from bot.safety.concern import Distress, Unfit
from bot.spanish.lists import word_lists
from bot.spanish.spelling import commonness, mend
from bot.spanish.text import WORD, bare

_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


_LISTS = word_lists(__file__)
_CRY = re.compile(rf"{_LISTS['cry'].either}(?: (?:{_LISTS['cry'].either}|por favor|porfa|ayuda))*+")


def as_meant(text: str) -> str:
    """Undo the spellings that would slip past both the words and the embedded model."""

    def undisguised(match: re.Match[str]) -> str:
        word = match[0].lower()
        if sum(map(str.isalpha, word)) >= 3 and not re.search(r"\d{3}", word):
            word = word.translate(_DIGITS_AS_LETTERS)
        word = re.sub(r"([^\Wx\d])\1{2,}", r"\1", word)
        return (
            word if word != match[0].lower() and (commonness(word) or len(word) > 4) else match[0]
        )

    joined = re.sub(r"\b(?:\w[ .*_-]){3,}\w\b", lambda m: re.sub(r"[\W_]", "", m[0]), text)
    return mend(WORD.sub(undisguised, re.sub(r"(?<=\w)@(?=\w)", "a", joined)))


def certain_distress(meant: str) -> Distress | None:
    if _LISTS["suicide"].pattern.search(plain := bare(meant)):
        return Distress.SUICIDE
    return Distress.OTHER if _CRY.fullmatch(plain) else None


def is_telling(meant: str) -> bool:
    return bool(_LISTS["telling"].pattern.search(bare(meant)))


def named_unfit(meant: str) -> Unfit | None:
    plain = bare(meant)
    return next((k for k in Unfit if k in _LISTS and _LISTS[k].pattern.search(plain)), None)
