"""What a check is given, and what it makes of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.judge.checks.solution import Solution
from bot.spanish.lists import word_lists
from bot.spanish.phrasing import joined
from bot.spanish.text import fold, one_line, shorten, stems

Light = Literal["si", "parcial", "no"]
BEST_FIRST: tuple[Light, ...] = ("si", "parcial", "no")
MAX_NAMED = 4
_LISTS = word_lists(__file__)
_ORDER = _LISTS["orders"].either
_REQUEST = f"(?:{_ORDER}|{_LISTS['question_words'].either})"


@dataclass(frozen=True, slots=True)
class Exercise:
    subject: str
    question: str
    answer: str
    solution: Solution

    def asks(self, pattern: str | re.Pattern[str]) -> bool:
        """`pattern` is in lower case, with no accents."""
        return bool(re.search(pattern, fold(self.question)))

    @property
    def is_compound(self) -> bool:
        """Whether it makes a second request: "…y di si flota", "…y en qué año"."""
        return self.asks(
            rf"(?s)^(?>.*?(?:¿|\b{_ORDER}\b)).*(?:\b[ye]|[?.;]) ¿?(?:\w{{1,3}} )?{_REQUEST}\b"
        )

    @property
    def own_words(self) -> set[str]:
        given = set(stems(f"{self.question} {self.solution.text}"))
        return {word for word in set(stems(self.answer)) - given if word.isalpha() and word[2:]}

    @property
    def is_worded(self) -> bool:
        """Whether the answer has prose of its own, which may qualify what a check reads."""
        return len(self.own_words) > 1

    @property
    def unread(self) -> list[str]:
        return self.solution.unread(self.question)


@dataclass(frozen=True, slots=True)
class Finding:
    light: Light
    sentence: str  # What is right, missing or wrong, for the teacher.
    # If not, the answer holds something that the check cannot read, and the model is asked too.
    is_sure: bool = True
    check: str = ""  # Its name, for the audit.
    # How far an unsure light holds. A mention may be no answer, and an unlisted item may be right.
    basis: Literal["match", "mention", "open list"] = "match"

    def unsure_if(self, condition: object) -> "Finding":
        return replace(self, is_sure=False) if condition else self


def best(findings: Sequence[Finding]) -> Finding:
    return min(findings, key=lambda found: (BEST_FIRST.index(found.light), not found.is_sure))


def tally(right: int, asked: int) -> Light:
    return "si" if right >= asked else "parcial" if right else "no"


def cited(text: str) -> str:
    return f"«{shorten(one_line(text), 60)}»"


def listed(texts: Sequence[str]) -> str:
    return joined([cited(text) for text in texts[:MAX_NAMED]] + ["más"] * bool(texts[MAX_NAMED:]))


def lacks(texts: Sequence[str]) -> str:
    return f"{'faltan' if texts[1:] else 'falta'} {listed(texts)}"


def faulted(light: Light, fault: str, *, is_sure: bool = True) -> Finding:
    """`fault` is a clause, such as "falta «b»"."""
    opening = "Acierta una parte, pero " + fault[0] if light == "parcial" else fault[0].upper()
    return Finding(light, f"{opening}{fault[1:]}.", is_sure)


def combined(parts: Sequence[Finding]) -> Finding:
    """One finding for an exercise in several parts."""
    if len(parts) == 1:
        return parts[0]
    is_sure = all(part.is_sure for part in parts)
    if not (faults := [part for part in parts if part.light != "si"]):
        return Finding("si", "Todas sus partes coinciden con la solución.", is_sure)
    if len(faults) == len(parts):
        return replace(best(faults), is_sure=is_sure)
    fault = faults[0].sentence
    return Finding("parcial", f"Acierta una parte; en otra, {fault[0].lower()}{fault[1:]}", is_sure)
