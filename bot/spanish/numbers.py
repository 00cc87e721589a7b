"""Figures in Spanish text as quantities, however they are written."""

import math
import re
from dataclasses import dataclass

import roman
from text_to_num import alpha2digit

from bot.spanish.lists import word_lists
from bot.spanish.spelling import mend
from bot.spanish.text import fold
from bot.spanish.units import unit_at

_LISTS = word_lists(__file__)
_SCALES = {"mil": 1e3, "millon": 1e6, "millones": 1e6, "billon": 1e12, "billones": 1e12}
_SCALE_WORD = re.compile(rf"(?<=\d )(mil )?({'|'.join(_SCALES)}|millón|billón)\b")
_SHARE = "[share]1"
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(?<=\d)( [^\W\d]{3,12}s) y medi[oa]\b(?! [^\W\d]{4})", r",5\1"),
        (r"(?<=\d) y medi[oa]\b", ",5"),
        (rf"\b(un medio|la mitad|medi[oa](?= {_LISTS['halved_unit'].either}))", "0,5"),
        (r"(?<=\d) y cuarto\b", ",25"),
        (r"(?<=\d) con (\d{1,2})\b(?! \w+s\b(?<!euros))", r",\1"),
        (r"\b(?:un|1) tercio\b", "1/3"),
        (r"\b(\d) tercios\b", r"\1/3"),
        (r"\b(?:un|1) cuarto\b", "1/4"),
        (r"\b(\d) cuartos\b", r"\1/4"),
        (r"\buna docena\b", "12"),
        (r"\bpor ciento\b", "%"),
        (r"(?<![\d,.])([\d,.]{1,9} ?(?:grados|[°º] ?C?)) bajo (?:cero|0)", r"-\1"),
        (r"(\d) (?:entre|partido(?: por| de)?) (\d)", r"\1/\2"),
        (r"(?<!al )(?<!lo )(?<!o )\bmenos (?=\d)", "-"),
    )
]
_QUANTITY = re.compile(
    r"(?:(?<![\d)] )(?<!\b[a-np-x²³] )(?<![\w)])(?P<minus>^[-−] |[-−])|(?<![\w^]))"
    r"(?P<whole>[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3}){1,9}(?!\d)|\d{1,30})"
    r"(?:[.,'’](?P<decimals>\d{1,30}))?(?: ?/ ?(?P<divisor>[1-9]\d{0,8}(?:[.,]\d+)?))?"
    rf"(?: ?[·x×*] ?10\^(?P<power>-?\d{{1,2}}))?(?P<scale>(?: (?:{'|'.join(_SCALES)})\b){{0,3}})"
    r"(?P<gap>\s?)"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    written: str
    value: float
    factor: float = 1  # To base units.
    dimension: str = ""
    precision: float = 0  # Half of the last decimal place, so that 0,33 is a third.
    span: tuple[int, int] = (0, 0)  # In the text, once it is `in_digits`.

    def same_figure(self, other: "Quantity") -> bool:
        rounding = max(self.precision, other.precision)
        return math.isclose(self.value, other.value, abs_tol=min(rounding, abs(self.value) / 50))

    def equals(self, other: "Quantity") -> bool:
        """A missing unit is no mistake; a different one is."""
        if not (self.dimension and other.dimension):
            return self.same_figure(other) or (
                (self.is_share or other.is_share) and self._same_in_base(other)
            )
        return self.dimension == other.dimension and self._same_in_base(other)

    @property
    def is_share(self) -> bool:
        return self.dimension == _SHARE

    def _same_in_base(self, other: "Quantity") -> bool:
        return self.in_base().same_figure(other.in_base())

    def in_base(self) -> "Quantity":
        factor = 0.01 if self.is_share else self.factor  # 50 % is 1/2.
        return Quantity("", self.value * factor, precision=self.precision * factor)


def from_roman(numeral: str) -> int | None:
    """Only with I, V and X, as for kings and centuries: "mi" and "CD" are no numbers."""
    if re.fullmatch("X{0,3}(IX|IV|V?I{0,3})", numeral := numeral.upper()) and numeral:
        return int(roman.fromRoman(numeral))
    return None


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
    text = re.sub(
        r"(?i)\b(siglos? )([IVX]+)\b", lambda m: f"{m[1]}{from_roman(m[2]) or m[2]}", text
    )
    text = re.sub(r"(?<=10)[⁻⁰¹²³⁴-⁹]+", lambda m: "^" + fold(m[0]).replace("−", "-"), text)
    text = re.sub(r"\b\d+(?:,\d{1,2}){2,}\b", lambda m: m[0].replace(",", ", "), text)  # 2,3,5,7
    for phrase, replacement in _PHRASES:
        text = phrase.sub(replacement, text)
    return text


def quantities(text: str) -> list[Quantity]:
    return quantities_in_digits(in_digits(text))


def quantities_in_digits(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(text):
        if found and match.start() < found[-1].span[1]:
            continue  # The exponent of the last one's unit.
        decimals = match["decimals"] or ""
        value = float(f"{re.sub(r'[^0-9]', '', match['whole']) or 0}.{decimals}")
        value /= float((match["divisor"] or "1").replace(",", "."))
        value *= 10.0 ** int(match["power"] or 0) * math.prod(
            _SCALES[w] for w in match["scale"].split()
        )
        unit = unit_at(text, match.end())
        end = match.end() + len(unit.written) if unit.written else match.start("gap")
        found.append(
            Quantity(
                written=text[match.start() : end],
                value=-value if match["minus"] else value,
                factor=unit.factor,
                dimension=unit.dimension,
                span=(match.start(), end),
                precision=0.51 * 10.0 ** (int(match["power"] or 0) - len(decimals))
                if decimals and not match["divisor"]
                else 0,
            )
        )
    return found
