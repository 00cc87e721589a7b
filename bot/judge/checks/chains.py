"""The mathematics in a text, with its prose left out."""

import re
from dataclasses import dataclass

from bot.judge.checks.expressions import FUNCTION, Expression, in_symbols, parse, with_x_as_times
from bot.spanish.text import STOP_WORDS, fold

Chain = list[Expression]  # The members of "a = b = c".

MAX_CHAINS = 24
_FUNCTION_NAME = re.compile(r"\b[fgpqy]['´’′]{0,2} ?\([a-z]\)(?= ?=)|\by['´’′]+", re.IGNORECASE)
_BREAK = re.compile(r"=>|->|[→⇒;:\n¿?«»\"]|(?<!\d)[,.]|[,.](?!\d)|[^\w\s=+*/^(),.'’√\[\]-]")
_WORD = re.compile(r"(?<![\w)^*/+=-])[^\W\d_]+(?![\w(^*/+=-])")
_GAP = re.compile(r"(?<=[\w)]) (?=[\w(])")
# Letters that touch an operator or a digit are no word.
_UNKNOWNS = re.compile(
    r"(?:(?<=[\d=+*/^(-])|(?<=[=+*/-] ))[a-z]{1,3}\b|\b[a-z]{1,3}(?= ?[=+*/^-])|(?<=§)[ (]?[a-z]\b"
)


def _statements(run: str) -> list[str]:
    """Steps typed with only a space between them, as in "2x=14 x=7"."""
    first, *rest = run.split("=")
    for member in rest[:-1]:
        is_two = len(_GAP.findall(member)) == 1 and not re.search(FUNCTION, member)
        first += "=" + (_GAP.sub("\n", member) if is_two else member)
    return "=".join([first, *rest[-1:]]).split("\n")


@dataclass(frozen=True, slots=True)
class Notation:
    """How the solution writes, which says how to read the answer."""

    letters: frozenset[str]
    has_subscripts: bool  # Then v2 is not v².

    @classmethod
    def of(cls, solution: str) -> "Notation":
        symbols = re.sub(FUNCTION, "§", in_symbols(solution).lower())
        letters = frozenset(filter(str.isalpha, "".join(_UNKNOWNS.findall(symbols))))
        return cls(letters, bool(re.search(r"[a-zA-Z]_?[01₀₁](?!\d)", solution)))

    def _is_prose(self, word: re.Match[str]) -> bool:
        """Whether a word on its own is Spanish, rather than a product such as "mgh"."""
        plain = re.sub(FUNCTION, "", fold(word[0]))
        before, after = word.string[: word.start()].rstrip(), word.string[word.end() :].lstrip()
        is_operand = before[-1:] in tuple("=+-*/(") or re.match(r"[=*/+)]|- ", after)
        if is_operand and len(plain) <= 3:
            return plain in STOP_WORDS and len(plain) > 1
        return plain in STOP_WORDS or not set(plain) <= self.letters

    def chains(self, text: str) -> list[Chain]:
        text = _FUNCTION_NAME.sub("y", in_symbols(text)).lower()
        if "c" in self.letters and "k" not in self.letters:
            text = re.sub(r"\+ ?(?:k|cte)\b", "+c", text)  # The constant of integration.
        if "x" not in self.letters:
            text = with_x_as_times(text)
        text = re.sub(r"(?<=[a-z)]):(?=[a-z]\b)", "/", text)
        text = re.sub(r"(?<=[a-z])_?(\d)(?!\d)", r"_\1" if self.has_subscripts else r"^\1", text)
        text = re.sub(rf"({FUNCTION})[_^](?=\d)", r"\1 ", text)
        text = _WORD.sub(lambda word: ";" if self._is_prose(word) else word[0], text)
        runs = [step for run in _BREAK.split(text) if run.strip() for step in _statements(run)]
        parsed = ([parse(member) for member in run.split("=")] for run in runs[-MAX_CHAINS:])
        return [list(filter(None, members)) for members in parsed if members[-1]]
