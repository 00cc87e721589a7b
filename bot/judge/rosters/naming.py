"""Whether a few words name a pupil, and where in a line they end."""

import re
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

from bot.spanish.lists import word_lists
from bot.spanish.spelling import commonness
from bot.spanish.text import STOP_WORDS, fold

MAX_LABEL = 120

_LISTS = word_lists(__file__)
_KNOWN = frozenset(Path(__file__).with_name("pupil_names.txt").read_text("utf-8").split())
_HEADINGS = _LISTS["headings"].words
_PARTICLES = _LISTS["particles"].words
_ASIDE = re.compile(r"[(\[][^()\[\]]{0,60}[)\]]")
_GROUP = re.compile(
    r"(?i)(?:\b(?:grupo|clase|curso) )?(?<!\d)\d\.?[ºª°o]? ?"
    r"(?:(?:de )?(?:eso|bach\w{0,8})\b\.?(?:[ -]?[a-h]\b)?|-?[a-h]\b)|\bn\.?[º°]"
)
_IDENTIFIER = re.compile(
    r"(?i)@\w|\+\d\d[\d ]{8}|^\W{0,5}(?:alumn.|estudiante|grupo|equipo|pareja) (?:\d|[a-z]$)"
)
_INITIALS = re.compile(r"(?:[A-ZÁÉÍÓÚÑ]\. ?){1,4}[A-ZÁÉÍÓÚÑ]\.?")
_MONARCH = re.compile(r" (?:[IVX]{2,5}\b|[IVX] [a-z])")
_FORMULA = re.compile(r"[+^{₀-₉]|\w[·*]\w|[A-Z]\d")
_LETTERS = re.compile(r"[^\W\d_ºª]{2,}")
_ABSTRACT_NOUN = re.compile(rf"{_LISTS['abstract_nouns'].either}(?:es|s)?")
_NOT_IN_A_LABEL = re.compile(r"=(?!>)|;")
_SEPARATOR = re.compile(r"(?<!\d):|:(?!\d\d\b)|[\t|：→⇒➡–—]|[-=]>|-(?= )|(?<= )-(?!\d)")


class Look(IntEnum):
    """What some words look like, from the least to the most like a name."""

    PROSE = 0  # "Causas", "hay dos".
    TERM = 1  # "Clero", "Felipe II": though a nickname or a surname may look the same.
    UNCLEAR = 2  # "lo que dijo Luis".
    RARE = 3  # "Xoel", but also "Pirineos".
    NAME = 4


def name_words(label: str) -> list[str]:
    """Without the group, the number, initials, particles and emoji."""
    words = _LETTERS.findall(_GROUP.sub(" ", _ASIDE.sub(" ", label)))
    return [word for word in words if word.lower() not in _PARTICLES]


def is_capitalised(label: str) -> bool:
    words = name_words(label)
    return bool(words) and all(word[0].isupper() for word in words)


def is_known(word: str) -> bool:
    return fold(word) in _KNOWN


def _is_ordinary(word: str) -> bool:
    """A Spanish word. Names are rare, or about as common in English."""
    spanish, english = commonness(word), commonness(word, "en")
    is_spanish = spanish > 3.2 and (spanish > english + 0.7 or english > 5)
    return is_spanish or bool(_ABSTRACT_NOUN.fullmatch(fold(word)))


@lru_cache(maxsize=1024)
def look(label: str) -> Look:
    if len(label) > MAX_LABEL:
        return Look.PROSE
    if _IDENTIFIER.search(label) or _INITIALS.fullmatch(label):
        return Look.NAME
    words = name_words(label)
    folded = [fold(word) for word in words]
    is_sentence = len(words) > 6 or any(
        word.islower() and fold(word) in STOP_WORDS for word in words
    )
    is_heading = any(
        folded[n] in _HEADINGS for n, word in enumerate(words) if n == 0 or word.islower()
    )
    if _MONARCH.search(label) and not label.isupper():
        return Look.PROSE if is_sentence or is_heading else Look.TERM
    if any(is_known(word) and (word[0].isupper() or label.islower()) for word in words):
        return Look.UNCLEAR if is_sentence or is_heading else Look.NAME
    if folded[:1] == ["respuesta"] and any(word[0].isupper() for word in words[1:]):
        return Look.UNCLEAR
    if not words or folded[0] in _HEADINGS or _FORMULA.search(label):
        return Look.PROSE
    capitals = [word for word in words if word[0].isupper()]
    if is_sentence or is_heading:
        opens_with_name = words[0] in capitals and not _is_ordinary(words[0])
        return Look.UNCLEAR if opens_with_name else Look.PROSE
    is_full = len(capitals) == len(words) > 1
    if ("º" in label and _GROUP.search(label)) or (is_full and not all(map(_is_ordinary, words))):
        return Look.NAME
    if is_full and not _ABSTRACT_NOUN.fullmatch(folded[0]):
        return Look.RARE
    if folded[0] in STOP_WORDS:
        return Look.PROSE
    if not _is_ordinary(words[0]) or (label.islower() and not _is_ordinary(words[-1])):
        return Look.RARE
    has_article = label.partition(" ")[0].lower() in _PARTICLES
    return Look.PROSE if not capitals and (has_article or len(words) > 3) else Look.TERM


def split_label(line: str) -> tuple[str, str]:
    """What comes before a line's colon, dash or the like, and the rest. Else no label."""
    head = _ASIDE.sub(lambda aside: "_" * len(aside[0]), line[:MAX_LABEL])
    marks = list(_SEPARATOR.finditer(_NOT_IN_A_LABEL.split(head, maxsplit=1)[0]))
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        label = line[: mark.start()].strip()
        between = line[mark.end() : following.start()].strip() if following else ""
        # As in "3ºB - Ana: …", "Ana - 3ºB: …" and "Gil | Ana | …".
        goes_on = _GROUP.fullmatch(between) or (
            following and mark[0] == following[0] == "|" and look(between) is Look.NAME
        )
        if not goes_on and (name_words(label) or look(label) is Look.NAME):
            return label, line[mark.end() :].strip()
    return "", line
