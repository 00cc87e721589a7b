"""Read mathematics as pupils type it, and compare it by its values at fixed points.

Nothing is run as code, and nothing is simplified: the work is linear in a bounded length.
"""

import random
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from lark import Lark, LarkError, Token, Tree
from numpy.typing import NDArray

Values = NDArray[np.float64]

MAX_LENGTH = 160
POINTS = 8

FUNCTIONS: dict[str, Callable[[Values], Values]] = {
    **dict.fromkeys(("sqrt", "√"), np.sqrt),
    **dict.fromkeys(("sen", "sin"), np.sin),
    **dict.fromkeys(("tan", "tg"), np.tan),
    "cos": np.cos,
    "log": np.log10,
    "ln": np.log,
}
FUNCTION = "|".join(FUNCTIONS)
# Side by side binds tighter than a slash: PV/nR is PV/(nR).
_GRAMMAR = rf"""
?sum: term | sum "+" term -> add | sum "-" term -> subtract
?term: signed | term "*" signed -> multiply | term "/" signed -> divide
?signed: run | "-" run -> negate | "+" run
?run: power | run power -> multiply
?power: atom | atom "^" exponent -> raise_to
?exponent: atom | "-" atom -> negate
?atom: NUMBER | LETTER | "(" sum ")" -> bracket | FUNCTION "(" sum ")" -> call
FUNCTION.2: /{FUNCTION}/i
NUMBER: /[0-9]+(\.[0-9]+)?/
LETTER: /[^\W\d_](_[0-9])?/
%ignore " "
"""
_OPERATIONS: dict[str, Callable[..., Values]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "raise_to": np.power,
    "negate": np.negative,
    "bracket": np.positive,
}
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), symbol)
    for pattern, symbol in (
        ("[−–—]", "-"),
        (r"[·•×∙⋅]| por (?=[\d(π]|[a-gi-rt-z]\b)", "*"),
        (r"(?<=[\d)]) x (?=[\d(])", "*"),
        (r"÷|(?<=[\w)]):(?=[\d(])| : | (?:entre|partido (?:por|de)|dividido (?:por|entre)) ", "/"),
        ("≈|≃| igual a | vale ", "="),
        (r"(?<=\d)º(?! ?[^\W\dCc])", "°"),
        ("<=", "≤"),
        (">=", "≥"),
        (r"\+/?-", "±"),
        (r"\*\*| elevado al? ", "^"),
        (r"(?<=[\w)]) al cuadrado", "^2"),
        (r"(?<=[\w)]) al cubo", "^3"),
        (r"(?<=[\w)]) m[aá]s (?=[\w(])", " + "),
        (r"(?<=[\d)]) menos (?=[\w(])|(?<=\b[xyz]) menos |(?<=\d[xyz]) menos ", " - "),
        (r"\bra[ií]z (?:cuadrada )?(?:de )?(?=[\d(x])", "√"),
        (r"(?<![a-z])pi(?![a-z])", "π"),
        (r"\^\((-?\d{1,3})\)", r"^\1"),
    )
]


def in_symbols(text: str) -> str:
    """One spelling for each operator: "x² - 3 por ½" is "x^2 - 3*1/2"."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda m: "^" + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub("[¼-¾⅓⅔₀-₉]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(r"[^\S\n]+", " ", text.replace("⁄", "/"))
    for spelling, symbol in _SPELLINGS:
        text = spelling.sub(symbol, text)
    return text


def with_x_as_times(text: str) -> str:
    """For a text in which x is no unknown: 2x3 is six."""
    return re.sub(r"(?i)(?<=[\d)]) ?x ?(?=\d)", "*", text)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


def sample(letter: str) -> Values:
    """Positive, so that roots and logarithms exist."""
    dice = random.Random(letter)  # noqa: S311 (fixed points, not secrets)
    return np.array([dice.uniform(0.6, 2.9) for _ in range(POINTS)])


Node = Tree[Token] | Token


def _evaluate(node: Node, given: Mapping[str, Values]) -> Values:
    if isinstance(node, Token):
        if node.type == "NUMBER" or node == "π":
            return np.full(POINTS, np.pi if node == "π" else float(node))
        return given[node] if node in given else sample(str(node))
    if node.data == "call":
        return FUNCTIONS[str(node.children[0]).lower()](_evaluate(node.children[1], given))
    return _OPERATIONS[node.data](*(_evaluate(child, given) for child in node.children))


def _tokens(node: Node) -> list[Token]:
    return [node] if isinstance(node, Token) else list(node.scan_values(lambda _: True))


def _factors(node: Node) -> int:
    """How many factors hold a letter: x(x + 1)² has three, and a sum is one."""
    if isinstance(node, Tree) and node.data in ("multiply", "negate", "bracket"):
        return sum(map(_factors, node.children))
    if isinstance(node, Tree) and node.data == "raise_to" and str(node.children[1]).isdecimal():
        return _factors(node.children[0]) * int(str(node.children[1]))
    return int(any(token.type == "LETTER" for token in _tokens(node)))


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    tree: Node

    def values(self, given: Mapping[str, Values] | None = None) -> Values:
        with np.errstate(all="ignore"):
            return _evaluate(self.tree, given or {})

    @property
    def letters(self) -> set[str]:
        return {str(token) for token in _tokens(self.tree) if token.type == "LETTER"} - {"π"}

    @property
    def compact(self) -> str:
        return self.text.replace(" ", "")

    @property
    def size(self) -> int:
        return len(_tokens(self.tree))

    @property
    def factors(self) -> int:
        return _factors(self.tree)

    @property
    def has_bracketed_sum(self) -> bool:
        return bool(re.search(r"(?<![a-z√^])\([^()]+[+-]|\d\(", self.text))

    @property
    def number(self) -> float | None:
        value = None if self.letters else float(self.values()[0])
        return value if value is not None and np.isfinite(value) else None

    def equals(self, other: "Expression") -> bool:
        return agree(self.values(), other.values())


def agree(first: Values, second: Values) -> bool:
    defined = np.isfinite(first)
    return bool(defined.any() and np.allclose(first[defined], second[defined], 1e-7, 1e-12))


def parse(text: str) -> Expression | None:
    """`text` is already `in_symbols`."""
    if len(text) > MAX_LENGTH:
        return None
    exact = re.sub(r"(?<=\d)[,'’](?=\d)", ".", text).translate(str.maketrans("[]", "()"))
    exact = re.sub(r"(?<![\^\d./])(\d+/\d+) ?(?=[^\W\d]|\()", r"(\1)", exact)  # 1/2mv
    exact = re.sub(rf"(?i)({FUNCTION}) ?(\d*[a-z](?![a-z])|[\d.]+|x)", r"\1(\2)", exact)
    try:
        return Expression(text.strip(), _parser().parse(exact))
    except LarkError:
        return None
