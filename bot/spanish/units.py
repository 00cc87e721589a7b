"""The unit written after a figure: "km/h", "gramos por centímetro cúbico", "kg·m/s²"."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pint

from bot.spanish.text import fold

_PART = re.compile(
    r"(?P<name>[°º] ?[Cc]\b|[^\W\d_²³º]{1,20}|[€%°º℃])"
    r"(?P<power>\^?-?[123](?![\d.,]?\d)|⁻?[¹²³]| (?:al )?(?:cuadrad|c[uú]b)\w+)?"
)
_JOINT = re.compile(r"(?P<over> ?/ ?| por | cada )|[·*]")
_MAX_PARTS = 4


class Unit(NamedTuple):
    written: str = ""
    factor: float = 1  # To base units.
    dimension: str = ""


@cache
def _registry() -> Any:
    return pint.UnitRegistry(Path(__file__).with_name("units.txt"))


@lru_cache(maxsize=4096)
def _named(name: str) -> Any:
    plain = fold(name)
    singular = plain.removesuffix("es") if len(plain) > 4 else plain
    loose = (name.lower(), plain, singular, name[0] + name[1:].upper()) if len(name) > 1 else ()
    for spelling in (name, *loose):
        if _registry().parse_unit_name(spelling):
            return _registry().Quantity(1.0, pint.util.UnitsContainer({_full(spelling): 1}))
    return None


def _full(spelling: str) -> str:
    return str(_registry().get_name(spelling))


def _exponent(written: str) -> int:
    plain = fold(written)
    size = 2 if re.search("2|cuad", plain) else 3 if re.search("3|cub", plain) else 1
    return -size if re.search("[-−]", plain) else size


def unit_at(text: str, start: int = 0) -> Unit:
    """The longest unit that begins there, which may be none."""
    whole, position, end, sign = None, start, start, 1
    for _ in range(_MAX_PARTS):
        part = _PART.match(text, position)
        if not part or (unit := _named(part["name"].replace(" ", ""))) is None:
            break
        unit **= sign * _exponent(part["power"] or "")
        whole, end = unit if whole is None else whole * unit, part.end()
        if not (joint := _JOINT.match(text, end)):
            break
        position, sign = joint.end(), -1 if joint["over"] else sign
    if whole is None:
        return Unit()
    dimension = " ".join(f"{name}{power:g}" for name, power in sorted(whole.dimensionality.items()))
    return Unit(text[start:end], whole.to_root_units().magnitude, dimension)
