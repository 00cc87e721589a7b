"""The solution of a question that is only a sum or a simple equation, when none was given."""

import re
from fractions import Fraction

import numpy as np
from numpy.polynomial import Polynomial

from bot.judge.checks.expressions import (
    Expression,
    agree,
    in_symbols,
    parse,
    sample,
    with_x_as_times,
)
from bot.spanish.lists import word_lists
from bot.spanish.text import fold

_LISTS = word_lists(__file__)
_LEAD = re.compile(rf"(?:[\W\d]{{0,3}}\b{_LISTS['bare_sum'].either}\b)*[\s:¿]*")
_ROUNDING = 1e-9


def _written(value: float) -> str | None:
    exact = Fraction(value).limit_denominator(1000)
    return str(exact) if abs(exact - value) < _ROUNDING and abs(value) < 1e12 else None


def _roots(left: Expression, right: Expression) -> str:
    """Of an equation of the first or second degree, if they are fractions."""
    (letter,) = left.letters | right.letters
    points, gaps = sample(letter), left.values() - right.values()
    if not np.isfinite(gaps).all():
        return ""
    fit = Polynomial.fit(points, gaps, 2).convert().trim(_ROUNDING)
    roots = fit.roots() if agree(gaps, fit(points)) else np.array([])
    if not np.isreal(roots).all():
        return ""
    values = [_written(root) for root in roots.real]
    return "; ".join(f"{letter} = {value}" for value in values) if all(values) else ""


def solve(question: str) -> str:
    """Empty unless the whole question is understood."""
    text = _LEAD.sub("", fold(in_symbols(question)), count=1).rstrip(" ?.=")
    if "=" not in text:
        text = with_x_as_times(text)
    if re.search(r"[a-z]{2}|\d\.\d{3}|\d \d", text):  # 1.000 may be a thousand.
        return ""
    match [parse(member) for member in text.split("=")]:
        case [Expression(number=float(value), size=size)] if size > 1:
            return _written(value) or ""
        case [Expression() as left, Expression() as right] if (
            len(left.letters | right.letters) == 1
        ):
            return _roots(left, right)
    return ""
