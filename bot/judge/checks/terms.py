"""The words of a name or a term, as a pupil may spell, number or shorten them."""

import re
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import OSA

from bot.spanish.lists import word_lists
from bot.spanish.numbers import from_roman, in_digits
from bot.spanish.spelling import commonness, mend, vocabulary
from bot.spanish.text import STOP_WORDS, WORD, fold, sound, stem

# Alone, one of these names nobody, as "Napoleón" or "Galileo" do.
GIVEN_NAMES = frozenset(Path(__file__).with_name("given_names.txt").read_text("utf-8").split())

_LISTS = word_lists(__file__)
MONTHS = _LISTS["months"]
_ORDINALS = [word.removesuffix("o") for word in _LISTS["ordinals"].entries]
_DATE = re.compile(r"\b(\d{1,2})[/.-](0?[1-9]|1[0-2])[/.-](\d{4}|\d\d)\b")
_INITIALS = re.compile(r"\b(?:[^\W\d]\.){1,4}(?![IVX]{2})[^\W\d]{1,3}\b")
# The "I." of "I. Kant" and the "Estr." of "Estr. de Bering" may be left out, or written in full.
_SHORTENED = re.compile(
    r"(?<![\w.])(?<![a-z] )[A-Z][a-z]{0,3}\. (?=(?:del? )?[A-ZÁÉÍÓÚ][a-zá-ú]{3})"
)
_REAL_WORD = 1.6  # Zipf scale. "laringe" is no slip for "faringe".


def terms(text: str) -> list[str]:
    """Folded content words, with every number in digits."""
    text = _DATE.sub(lambda m: f"{int(m[1])} {MONTHS.entries[int(m[2]) - 1]} {m[3]}", text)
    text = _INITIALS.sub(lambda m: m[0].replace(".", ""), in_digits(text))
    text = _SHORTENED.sub("", text)
    found = []
    for word in WORD.findall(re.sub(r"(?<=\d)\.?[ºª]|\b[Ss]\.(?= ?[IVXivx\d])", " ", text)):
        plain = fold(word)
        number = from_roman(word.replace("l", "I") if set(word) == {"l"} and word[1:] else word)
        if number or (plain not in STOP_WORDS and (len(plain) > 1 or plain.isdigit())):
            found.append(str(number or plain))
    return [word for word in found if fold(mend(word)) not in STOP_WORDS]


def _as_number(word: str) -> str:
    root = word.removesuffix("o").removesuffix("a")
    return str(_ORDINALS.index(root) + 1) if root in _ORDINALS else word


def _is_real(word: str) -> bool:
    return commonness(vocabulary()[0].get(word, word)) > _REAL_WORD


def is_same(expected: str, said: str) -> bool:
    if expected.isdigit() or said.isdigit():
        is_short_year = len(expected) == 4 and expected[2:] == said
        return is_short_year or _as_number(expected) == _as_number(said)
    if sound(expected) == sound(said) or stem(expected) == stem(said):
        return True
    # An ending tells etano from eteno.
    has_its_ending = len(expected) > 4 and sound(expected)[-3:] == sound(said)[-3:]
    is_slip = has_its_ending and OSA.distance(sound(expected), sound(said)) < 2
    return is_slip and not _is_real(said)


def resembles(expected: str, said: str) -> bool:
    """Too far off to be the same word for certain, and too near to be another."""
    if expected.isdigit() or said.isdigit():
        return False
    short, long = sorted((expected, said), key=len)
    is_cut_short = len(short) > 2 and long.startswith(short)
    is_slip = OSA.normalized_similarity(sound(expected), sound(said)) >= 0.75
    return is_cut_short or (is_slip and not _is_real(said))


def initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words)
