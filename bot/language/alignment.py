"""Compare a statement with its source word by word, where entailment alone is careless."""

from collections.abc import Sequence
from itertools import combinations

from bot.language.numbers import in_digits
from bot.language.text import names, sentences, stem, words
from bot.language.text import STOP_WORDS

_REACH = 4


def _tokens(text: str) -> list[str]:
    return [stem(word) for word in words(in_digits(text))]


def _neighbours(tokens: Sequence[str]) -> dict[tuple[str, str], float]:
    """Ordered pairs of nearby words; the nearer, the more they count."""
    pairs: dict[tuple[str, str], float] = {}
    for distance in range(_REACH, 0, -1):
        pairs |= dict.fromkeys(zip(tokens, tokens[distance:], strict=False), 1 / distance)
    return pairs


class Source:
    """Measures how much better a statement would match once names or figures are put back."""

    def __init__(self, text: str) -> None:
        self._pairs: dict[tuple[str, str], float] = {}
        for sentence in sentences(text):
            self._pairs |= _neighbours(_tokens(sentence))
        self._tokens = set(_tokens(text))
        self._names = {stem(name) for name in names(text)}

    def _fit(self, tokens: Sequence[str]) -> float:
        return sum(min(w, self._pairs.get(pair, 0)) for pair, w in _neighbours(tokens).items())

    def exchange_gain(self, statement: str) -> float:
        """From exchanging two of the statement's own words."""
        tokens = _tokens(statement)[:80]
        plain = words(in_digits(statement))[:80]
        movable = {t for t, w in zip(tokens, plain, strict=True) if w not in STOP_WORDS} & self._tokens
        fits = (
            self._fit([{first: second, second: first}.get(token, token) for token in tokens])
            for first, second in combinations(movable, 2)
        )
        return max(max(fits, default=0) - self._fit(tokens), 0)

    def replacement_gain(self, statement: str) -> float:
        """From putting another of the source's names or figures in the place of one."""
        tokens = _tokens(statement)[:80]
        figures = {token for token in self._tokens if token.isdigit()}
        fits = (
            self._fit([other if token == used else token for token in tokens])
            for kind in (self._names, figures)
            for used in kind & set(tokens)
            for other in kind - set(tokens)
        )
        return max(max(fits, default=0) - self._fit(tokens), 0)
