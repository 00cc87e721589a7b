"""Figures in Spanish text as quantities, however they are written."""

import math
import re
from dataclasses import dataclass

from text_to_num import alpha2digit

from bot.language.spelling import mend
from bot.language.text import fold

# For each base unit, the spellings of its multiples.
_MULTIPLES: dict[str, dict[str, float]] = {
    "m": {
        "m metro": 1,
        "km kilometro": 1e3,
        "dm": 0.1,
        "cm centimetro": 1e-2,
        "mm milimetro": 1e-3,
    },
    "kg": {"kg kilo kilogramo": 1, "g gr gramo": 1e-3, "mg miligramo": 1e-6, "t tonelada": 1e3},
    "s": {"s seg segundo": 1, "min minuto": 60, "h hora": 3600},
    "m3": {"l L litro": 1e-3, "ml mL mililitro cc": 1e-6, "cl": 1e-5},
    "N": {"N n newton": 1, "kN": 1e3},
    "J": {"J j julio": 1, "kJ kj kilojulio": 1e3, "kWh kwh": 3.6e6},
    "W": {"W w vatio watio": 1, "kW kw kilovatio": 1e3},
    "A": {"A amperio": 1, "mA miliamperio": 1e-3},
    "V": {"V v voltio": 1, "kV": 1e3},
    "Ω": {"Ω ohm ohmio": 1, "kΩ": 1e3},
    "Pa": {"Pa pascal": 1, "kPa": 1e3, "atm atmosfera": 101_325},
    "Hz": {"Hz hz hercio": 1, "kHz": 1e3},
    "mol": {"mol": 1},
    "€": {"€ euro": 1, "centimo": 0.01},
    "%": {"%": 0.01},
}
_UNITS = {
    spelling: (factor, base)
    for base, multiples in _MULTIPLES.items()
    for spellings, factor in multiples.items()
    for spelling in spellings.split()
}
_SCALES = {"mil": 1e3, "millon": 1e6, "millones": 1e6, "billon": 1e12, "billones": 1e12}
_SCALE_WORD = re.compile(rf"(?<=\d )(mil )?({'|'.join(_SCALES)}|millón|billón)\b")
_ROMAN = {"I": 1, "V": 5, "X": 10}
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(\d+) y medi[oa]\b", r"\1,5"),
        (
            r"\b"
            r"(un medio|la mitad"
            r"|medi[oa](?= (?:metro|kilo|litro|hora|amperio|voltio|gramo|segundo)))",
            "0,5",
        ),
        (r"(\d+) y cuarto\b", r"\1,25"),
        (r"(\d+) con (\d{1,2})\b(?! \w+s\b(?<!euros))", r"\1,\2"),
        (r"\b(?:un|1) tercio\b", "1/3"),
        (r"\b(\d) tercios\b", r"\1/3"),
        (r"\b(?:un|1) cuarto\b", "1/4"),
        (r"\b(\d) cuartos\b", r"\1/4"),
        (r"\buna docena\b", "12"),
        (r"\bpor ciento\b", "%"),
        (r"(\d) (?:entre|partido(?: por| de)?) (\d)", r"\1/\2"),
        (r"(?<!al )(?<!lo )(?<!o )\bmenos (?=\d)", "-"),
    )
]
_UNIT = r"(?:[^\W\d_²³]+|[€%])(?:\^?[23²³]\b| (?:al )?(?:cuadrad|c[uú]b)\w+)?"
_QUANTITY = re.compile(
    r"(?:(?<![\d)] )(?<!\b[a-np-x²³] )(?<![\w)])(?P<minus>^[-−] |[-−])|(?<![\w^]))"
    r"(?P<whole>[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3}){1,9}(?!\d)|\d{1,30})"
    r"(?:[.,'’](?P<decimals>\d{1,30}))?(?: ?/ ?(?P<divisor>[1-9]\d{0,8}(?:[.,]\d+)?))?"
    rf"(?: ?[·x×*] ?10\^(?P<power>-?\d{{1,2}}))?(?P<scale>(?: (?:{'|'.join(_SCALES)})\b){{0,3}})"
    rf"(?=\s?(?P<unit>{_UNIT})(?:(?: ?/ ?| por | cada )(?P<per>{_UNIT}))?|)"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    written: str
    value: float
    factor: float = 1  # To base units.
    dimension: str = ""
    precision: float = 0  # Half of the last decimal place, so that 0,33 is a third.

    def same_figure(self, other: "Quantity") -> bool:
        rounding = max(self.precision, other.precision)
        return math.isclose(self.value, other.value, abs_tol=min(rounding, abs(self.value) / 50))

    def equals(self, other: "Quantity") -> bool:
        """A missing unit is no mistake; a different one is."""
        if not (self.dimension and other.dimension):
            is_share = "%" in (self.dimension, other.dimension)  # 50 % is 1/2.
            return self.same_figure(other) or (
                is_share and self._in_base().same_figure(other._in_base())
            )
        return self.dimension == other.dimension and self._in_base().same_figure(other._in_base())

    def _in_base(self) -> "Quantity":
        return Quantity("", self.value * self.factor, precision=self.precision * self.factor)


def _unit(written: str | None) -> tuple[float, str]:
    parts = re.match(r"([^\W\d_²³]+|[€%])(.*)", written or "")
    if not parts:
        return 1, ""
    name, plain = parts[1], fold(parts[1])
    spellings = (name, plain, plain.removesuffix("s"), plain.removesuffix("es"))
    factor, base = next(
        (_UNITS[s] for s in spellings[: 4 if len(name) > 1 else 1] if s in _UNITS), (1, "")
    )
    power = 2 if re.search("[2²]|cuad", parts[2]) else 3 if parts[2] else 1
    return factor**power, f"{base}{power}" if base and power > 1 else base


def _roman(match: re.Match[str]) -> str:
    values = [_ROMAN[letter] for letter in match[2].upper()]
    signed = (-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
    return f"{match[1]}{sum(signed)}"


def in_digits(text: str) -> str:
    """Numbers in words become digits; "un" and "primero" stay, being seldom figures."""
    # A mark keeps "4600 millones" from becoming two numbers.
    text = _SCALE_WORD.sub(lambda m: f"{m[0].replace(' ', 'ʬ')}ʬ".replace("ó", "o"), text)
    text = re.sub(r"(?i)\b(?:dieci|veinti)\w+|\bmillon\b", lambda m: mend(m[0]), text)
    text = re.sub(
        r"(?i)\b(un[oa]?s?(?! (?:mill|coma))|primer\w*|segund\w+|cuartos?|ciento(?<=por ciento))\b"
        r"(?<!nta y un)(?<!nta y un[oa])",
        r"\1ʬ",
        text,
    )
    text = alpha2digit(text, "es", threshold=0)
    text = re.sub(r"milʬ(?=[mb]illon)", "mil ", text).replace("ʬ", "")
    text = re.sub(r"(?i)\b(siglos? )([IVX]+)\b", _roman, text)
    text = re.sub(r"(?<=10)[⁻⁰¹²³⁴-⁹]+", lambda m: "^" + fold(m[0]).replace("−", "-"), text)
    text = re.sub(r"\b\d+(?:,\d{1,2}){2,}\b", lambda m: m[0].replace(",", ", "), text)  # 2,3,5,7
    for phrase, replacement in _PHRASES:
        text = phrase.sub(replacement, text)
    return text


def quantities(text: str) -> list[Quantity]:
    found = []
    for match in _QUANTITY.finditer(in_digits(text)):
        decimals = match["decimals"] or ""
        value = float(f"{re.sub(r'[^0-9]', '', match['whole']) or 0}.{decimals}")
        value /= float((match["divisor"] or "1").replace(",", "."))
        value *= 10.0 ** int(match["power"] or 0) * math.prod(
            _SCALES[w] for w in match["scale"].split()
        )
        (factor, base), (per_factor, per_base) = _unit(match["unit"]), _unit(match["per"])
        if base and per_base:
            factor, base = factor / per_factor, f"{base}/{per_base}"
        unit = "/".join(filter(None, (match["unit"], per_base and match["per"]))) if base else ""
        found.append(
            Quantity(
                written=f"{match[0]} {unit}".strip(),
                value=-value if match["minus"] else value,
                factor=factor,
                dimension=base,
                precision=0.51 * 10.0 ** -len(decimals)
                if decimals and not (match["power"] or match["divisor"])
                else 0,
            )
        )
    return found
