"""How common Spanish words are, and what a pupil meant to type."""

import re
from functools import cache

import wordfreq
from rapidfuzz.distance import OSA

from bot.spanish.lists import word_lists
from bot.spanish.text import WORD, fold, sound


def spellings(name: str) -> dict[str, str]:
    """The word that each spelling stands for, from a list of entries like "para|pa|xa"."""
    groups = (entry.split("|") for entry in word_lists(__file__)[name].entries)
    return {spelling: word for word, *others in groups for spelling in others}


_SHORTHAND = spellings("shorthand")
_VOCABULARY_SIZE = 80_000
_RARE = 3.0  # Zipf scale: once in a million words.


def commonness(word: str, language: str = "es") -> float:
    """From 0 (unknown) to about 7.5 ("de")."""
    return wordfreq.zipf_frequency(word, language, "large" if language == "es" else "small")


@cache
def vocabulary() -> tuple[dict[str, str], dict[str, str]]:
    """The commonest word for each folded form, and for each sound."""
    common = reversed(wordfreq.top_n_list("es", _VOCABULARY_SIZE, "large"))
    by_folded: dict[str, str] = {}
    by_sound: dict[str, str] = {}
    for word in common:
        plain = fold(word)
        by_folded[plain] = by_sound[sound.__wrapped__(plain)] = word
    return by_folded, by_sound


def rarity(folded: str) -> float:
    """How much a word says about a topic, from 0.5 to 5."""
    return min(max(7 - commonness(vocabulary()[0].get(folded, folded)), 0.5), 5)


def _mend_word(match: re.Match[str]) -> str:
    typed = match[0]
    word, (by_folded, by_sound) = typed.lower(), vocabulary()
    # A lone letter may be a symbol: "vitamina K", "la letra q".
    is_symbol = len(word) == 1 and (typed.isupper() or match.end() == len(match.string))
    if word in _SHORTHAND and not is_symbol:
        return _SHORTHAND[word]
    if not word.isalpha() or len(word) < 3:
        return typed
    meant = by_folded.get(word, word)
    if commonness(meant) < commonness(word) + 0.3:
        meant = word
    if len(word) > 3 and commonness(meant) < _RARE:
        alike = by_sound.get(sound(fold(word)), word)
        if commonness(alike) >= commonness(meant) + 1.2:
            meant = alike
    if meant == word:
        return typed
    return meant.capitalize() if typed[0].isupper() else meant


def mend(text: str) -> str:
    """Restore accents, expand chat shorthand and respell rare words that sound like common ones."""
    return WORD.sub(_mend_word, text.lower() if text.isupper() and " " in text else text)


def homophones(word: str) -> set[str]:
    """Other spellings, one slip away, that would be read aloud in the same way."""
    plain, slips = (
        fold(word),
        (
            ("b", "v"),
            ("ll", "y"),
            ("s", "z"),
            ("s", "c"),
            ("z", "c"),
            ("g", "j"),
            ("", "h"),
            ("n", "nn"),
        ),
    )
    variants = {
        spelling[:at] + other + spelling[at + len(letters) :]
        for spelling in {word, plain}
        for slip in slips
        for letters, other in (slip, slip[::-1])
        for at in range(len(spelling))
        if spelling.startswith(letters, at)
    }
    return {v for v in variants if sound(fold(v)) == sound(plain) and commonness(v) > 1.5}


def is_slip(typed: str, meant: str) -> bool:
    """Whether to trust a correction. "nefronas" is rare, but it is no slip for "neuronas"."""
    distance = OSA.distance(sound(fold(typed)), sound(fold(meant)))
    if fold(typed) == fold(meant) or commonness(typed) > _RARE:
        return False
    return distance == 0 or (commonness(typed) < 1.1 and distance <= 1 + (len(typed) > 8))


def is_spanish(text: str) -> bool:
    plain = re.findall(r"(?<![\w/])[^\W\d_A-ZÁÉÍÓÚ]+(?![\w/])", text[:1].lower() + text[1:])
    foreign = sum(
        any(
            commonness(word, other) > commonness(word) + 1
            for other in ("en", "pt", "fr", "it", "ca")
        )
        or not re.search("[a-zñáéíóú]", word)
        for word in plain
    )
    return foreign <= len(plain) / 5
