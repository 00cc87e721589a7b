"""Spanish words and sentences, compared as pupils write them: accents and spelling aside."""

import re
import unicodedata
from functools import lru_cache

import regex
import sentencex
import Stemmer
from rapidfuzz import fuzz

from bot.spanish.lists import word_lists

WORD = re.compile(r"[^\W_]+")
INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_PILED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")  # Composing them takes quadratic time.

_LISTS = word_lists(__file__)
STOP_WORDS = _LISTS["stop_word"].words

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ch", "C"),
        ("ph", "f"),
        ("h", ""),
        ("g(?=[ei])", "j"),
        ("gu(?=[ei])", "g"),
        ("z|c(?=[ei])", "s"),
        ("qu|[qc]", "k"),
        ("v", "b"),
        ("ll|y", "i"),
        ("m(?=[bp])", "n"),
        (r"([a-qs-z])\1+", r"\1"),
    )
]
_ROMAN = re.compile(r"x{0,3}(ix|iv|v?i{0,3})")
_STEMMER = Stemmer.Stemmer("spanish", 0)
_MAX_LINE = 10_000  # sentencex takes quadratic time over a line of quotation marks.
# sentencex never ends a sentence at a lone letter, as in "44 a. C. Su hijo…" or "3 m/s. Es…".
_AFTER_CAPITAL = re.compile(
    r"(?:(?<=\b[A-Z]\.)|(?<=/[sh]\.))\s+"
    rf"(?=(?:{'|'.join(map(str.capitalize, _LISTS['opens_sentence'].entries))}) [a-z\d])"
)


def tidy(text: str) -> str:
    """Text as it looks: accents composed, and no invisible marks."""
    text = unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", INVISIBLE.sub("", text)))
    return text.replace("\r\n", "\n").replace("\u00a0", " ")


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def fold(text: str) -> str:
    """Lower case with no accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).lower())


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def bare(text: str) -> str:
    """Folded words and single spaces, as patterns expect them."""
    return " ".join(words(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=50_000)
def sound(word: str) -> str:
    """A folded word as it is said, so that "vaca" and "baka" are equal."""
    if _ROMAN.fullmatch(word):
        return word
    for spelling, said in _SOUNDS:
        word = spelling.sub(said, word)
    return word


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def alike(first: str, second: str) -> bool:
    """Whether two folded words are one, but for endings and slips."""
    if stem(first) == stem(second) or sound(first) == sound(second):
        return True
    return min(len(first), len(second)) > 4 and fuzz.ratio(sound(first), sound(second)) >= 84


def overlap(part: str, whole: str) -> float:
    """The share of `part`'s stems that `whole` has."""
    wanted = set(stems(part))
    return len(wanted & set(stems(whole))) / len(wanted) if wanted else 0


def sentences(text: str) -> list[str]:
    return [
        sentence.strip()
        for line in text.splitlines()
        for start in range(0, len(line), _MAX_LINE)
        for segment in sentencex.segment("es", line[start : start + _MAX_LINE])
        for sentence in _AFTER_CAPITAL.split(segment)
        if sentence.strip()
    ]


def names(text: str) -> list[str]:
    """The capitalised words that do not merely open a sentence."""
    found = re.findall(r"(?<=[\w,;)%»\"])\s+[(«\"“]?([A-ZÁÉÍÓÚÑ][^\W_]*)", text)
    return content_words(" ".join(found))
