"""Which name or figure goes with what: entailment models overlook swaps among familiar words."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from bot.spanish.numbers import in_digits
from bot.spanish.text import names, sentences, stem, stems

_PASSIVE = re.compile(
    r"(?P<patient>[^.,;]{0,60}) (?:fue|fueron|es|son|era|eran|sido) (?P<verb>\w+(?:d|t|ch)[oa]s?)"
    r"(?P<rest> [^.,;]{0,40}?)? por (?P<agent>[^.,;]{1,50}?)(?=[.,;]| y | en |$)"
)
_REACH = 6
_MAX_WORDS = 40


def _tokens(text: str) -> list[str]:
    return stems(in_digits(text))


def _in_active_voice(text: str) -> list[str]:
    """Encyclopedias say "fue pintado por Goya", and "Goya lo pintó" is no swap."""
    return [
        f"{m['agent']} {m['verb']} {m['patient']} {m['rest'] or ''}"
        for m in _PASSIVE.finditer(text)
    ]


def _neighbours(tokens: Sequence[str]) -> dict[tuple[str, str], float]:
    """Ordered pairs of nearby words; the nearer, the more they count."""
    pairs: dict[tuple[str, str], float] = {}
    for distance in range(_REACH, 0, -1):
        pairs |= dict.fromkeys(zip(tokens, tokens[distance:], strict=False), distance**-0.5)
    return pairs


class Alignment:
    """How much better a statement would match its source if a swap were undone."""

    def __init__(self, source: str, statement: str) -> None:
        self._pairs: dict[tuple[str, str], float] = {}
        for sentence in [*sentences(source), *_in_active_voice(source)]:
            for pair, weight in _neighbours(_tokens(sentence)).items():
                self._pairs[pair] = max(weight, self._pairs.get(pair, 0))
        self._known = set(_tokens(source))
        self._said = _tokens(statement)[:_MAX_WORDS]
        self._figures = {token for token in self._known if token.isdigit()}
        self._names = {stem(name) for name in names(f"{source}\n{statement}")} & self._known

    def _fit(self, tokens: Sequence[str]) -> float:
        return sum(min(w, self._pairs.get(pair, 0)) for pair, w in _neighbours(tokens).items())

    def _gain(self, changes: Iterable[dict[str, str]]) -> float:
        fits = (self._fit([change.get(word, word) for word in self._said]) for change in changes)
        return min(max(max(fits, default=0) - self._fit(self._said), 0), 6) / 3

    def _exchanging(self, kind: set[str]) -> float:
        return self._gain({a: b, b: a} for a, b in combinations(kind & set(self._said), 2))

    def _replacing(self, kind: set[str]) -> float:
        """Only for a word that is far from its neighbours in the source: skipping is no swap."""
        said = set(self._said)
        strays = {
            word
            for pair in pairwise(self._said)
            for word in pair
            if pair not in self._pairs
            and pair[::-1] not in self._pairs
            and set(pair) <= self._known
        }
        return self._gain({used: other} for used in kind & strays for other in kind - said)

    def features(self) -> dict[str, float]:
        return {
            "words_exchanged": self._exchanging(self._known),
            "names_exchanged": self._exchanging(self._names),
            "figures_exchanged": self._exchanging(self._figures),
            "word_replaced": self._replacing(self._known),
            "name_replaced": self._replacing(self._names),
            "figure_replaced": self._replacing(self._figures),
        }
