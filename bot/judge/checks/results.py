"""The results in a worked answer, told apart from its data and its steps."""

import re
from dataclasses import dataclass, replace

from bot.judge.checks.expressions import in_symbols, parse, with_x_as_times
from bot.spanish.numbers import Quantity, in_digits, quantities_in_digits

_NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
_IRRATIONAL = re.compile(
    rf"(?<![\w^.,])(?:{_NUMBER} ?\*? ?)?(?:π|√ ?{_NUMBER}|√\({_NUMBER}\))(?: ?/ ?{_NUMBER})?"
    rf"|(?<![\w^.,*])(?<!\* )(?!10\^)\d{{1,3}}\^-?\d{{1,2}}"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), meaning)
    for pattern, meaning in (
        (r"(?:^|(?<=\s))(?:[a-e]\)|\d[.)] (?=\D))", ";"),
        (rf"(?<=[=\s])± ?({_NUMBER}(?:/\d+)?)|^± ?({_NUMBER})", r"\1\2; -\1\2"),
        (r"(?<![\w)])(?<![\d)] )- (?=\d)", "-"),
        (r"\b\d (?=soluci|ra[ií]ces)", ""),
        (r"\b(?:un[oa]) (?:entre|de cada) (?=\d)", "1/"),
        (r"(\d) de (?:cada )?(\d+)\b(?! ?[=%€])", r"\1/\2"),
        (r"([{\[(] ?-?\d{1,9}),(?=-?\d{1,9} ?[}\]]|-\d)", r"\1; "),
        (r"(?<=\d) ?\* ?(?=10\^)", "·"),
        (r"(?<![\d·])\b10\^(?=-?\d)", "1·10^"),
    )
]
_POINT = re.compile(r"(?<![\w)])\( ?(-?[\d./]{1,9}|-?\d+,\d+) ?[,;] ?(-?[\d.,/]{1,9}) ?\)")
_HOURS = re.compile(r"(?i)\b(\d{1,2}) ?h(?:oras?)? ?(?:y )?(\d{1,2}) ?min(?:utos?)?\b")
_OPERATOR_BEFORE = re.compile(r"(?:[*/^√±]|[\w)%€] ?[+-]) ?\(* ?$")
_OPERATOR_AFTER = re.compile(r"\)* ?[*/^±+]|\)*-(?!>)|\)* - |\(|[xyπ]\b")
_NAME = re.compile(r"(?<![\w+*/^-])(?<![+*/-] )([^\W\d])\d? ?=")
_UNSOLVED = re.compile(r"(?:\d[xy]|[xy]\^\d|[xy] ?[+-] ?\d+) ?= ?$")
_ARITHMETIC = re.compile(r"[-(]{0,8}\d[\d.,'()*/^+ -]{2,80}(?==)")


Result = tuple[str, Quantity]  # With its letter, if it has one: x = 2.


@dataclass(frozen=True, slots=True)
class Working:
    results: list[Result]
    operands: list[Quantity]
    calculations: list[float]  # What each sum before an "=" really comes to.


def _decimal(match: re.Match[str]) -> str:
    value = expression.number if (expression := parse(match[0])) else None
    return f"{value:.6f}".replace(".", ",") if value is not None and value < 1e15 else match[0]


def _spelt_out(text: str, *, has_points: bool) -> str:
    text = with_x_as_times(in_symbols(in_digits(in_symbols(text))))
    text = _HOURS.sub(lambda m: f"{60 * int(m[1]) + int(m[2])} min", text)
    if has_points:
        text = _POINT.sub(r"x=\1; y=\2", text)
    for pattern, meaning in _REWRITES:
        text = pattern.sub(meaning, text)
    return _IRRATIONAL.sub(_decimal, text)


def _readable(written: str) -> str:
    """Undo what `_spelt_out` did for the parser's sake."""
    rounded = re.sub(r",0{6}\b|(?<=[1-9],\d\d)\d{4}\b", "", written)
    return rounded.replace("*", "·").replace("m^2", "m²").replace("m^3", "m³").replace("s^2", "s²")


def _calculations(text: str, found: list[Quantity]) -> list[float]:
    for quantity in reversed(found):
        if quantity.dimension:  # 1,5 kW * 4 h
            text = f"{text[: quantity.span[0]]}{quantity.value:f}{text[quantity.span[1] :]}"
    text = re.sub(r"(?<=\d)(?<!\b0)\.(?=\d{3}\b)", "", text)
    sums = (parse(written.rpartition(", ")[2]) for written in _ARITHMETIC.findall(text)[:24])
    values = [each.number for each in sums if each and each.size > 1]
    return [value for value in values if value is not None]


def working(text: str, *, has_points: bool = False) -> Working:
    """With `has_points`, "(2,3)" is a pair of coordinates rather than a decimal."""
    text = _spelt_out(text, has_points=has_points)
    results, operands, since, found = [], [], 0, quantities_in_digits(text)
    for quantity in found:
        start, end = quantity.span
        before, after = text[max(since, start - 80) : start], text[end : end + 40]
        is_step = re.match(r"\)* ?= ?[-(√]*(?:\d|[a-z][*/])", after) or _UNSOLVED.search(before)
        if _OPERATOR_BEFORE.search(text[max(start - 8, 0) : start]) or _OPERATOR_AFTER.match(after):
            operands.append(quantity)
        elif not is_step:
            name = "".join(_NAME.findall(before)[-1:]).lower()
            results.append((name, replace(quantity, written=_readable(quantity.written))))
            since = end
    return Working(results, operands, _calculations(text, found))
