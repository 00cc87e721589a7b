"""A solution read as a list of short items, each with the names that it may go by."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from bot.judge.checks.finding import Exercise
from bot.judge.checks.solution import ASIDE, accepted
from bot.judge.checks.terms import terms
from bot.spanish.lists import word_lists
from bot.spanish.numbers import in_digits
from bot.spanish.text import fold

Form = tuple[str, ...]

MAX_ITEM_WORDS = 4  # A longer item is prose.
_SEPARATOR = re.compile(
    r"(?<!\d),|,(?!\d)|[;\n→>]|\.\.\.|…|\s(?:[-–—/+]|y|e)\s|(?<=[a-zñ]{5})\.\s"
    r"|(?:^|\s)(?:[a-e]\)|\d(?:\.?[ºª]|[.)]))\s"
)
_LISTS = word_lists(__file__)
_PREAMBLE = re.compile(
    rf"(?i)^(?:[^:,]{{0,30}}\b{_LISTS['preamble'].either}\b[^:,]{{0,25}}:"
    r"|p(?:\.|or) ?ej(?:\.|emplo)[,:]?)"
)
_OPEN_END = re.compile(
    r"(?i),? ?(?:\betc\b|\.\.\.|…|\bu otr|entre otr).*|\bp(?:\.|or) ?ej|\bcuale?s?quiera"
)
_HOW_MANY = re.compile(
    rf"(?:\b{_LISTS['counted_orders'].either}\w*(?: al menos)? |^)(\d|una?)\b(?! (?:de )?cada)"
)
# An item that says something of something: which goes with which is for the model to judge.
_STATEMENT = re.compile(rf"(?i)\. (?:el|la|los|las|es|son|era)|\b{_LISTS['stating'].either}\b")
# A verb and its object, as in "transportan el oxígeno", can be said in many ways.
_CLAUSE = re.compile(
    r"\b[^\W\d]{4,}[ae]n? (?:el|la|los|las|una?) [a-zá-ú]|\b[Ss]e [a-z]{3,}[ae]n?\b"
)
_ONE_THING = _LISTS["one_thing"].pattern


@dataclass(frozen=True)
class Item:
    written: str
    forms: tuple[Form, ...]  # The first is its own; the rest are accepted too.
    glosses: tuple[Form, ...] = ()  # From brackets, which may rename it or only describe it.

    @cached_property
    def is_proper_name(self) -> bool:
        return all(w[0].isupper() or w.isdigit() or not terms(w) for w in self.written.split())


def _forms(texts: list[str]) -> tuple[Form, ...]:
    options = (option for text in texts for option in re.split(r" [ou] |/|[,;] ", text))
    return tuple(tuple(found) for option in options if (found := terms(option)))


def _item(text: str) -> Item:
    written, asides = ASIDE.sub("", text).strip(" ."), ASIDE.findall(text)
    also = [other for aside in asides for other in accepted(aside)]
    acronyms = [
        aside.replace(". ", ".") for aside in asides if re.fullmatch(r"[A-Z][\w. ]{1,6}", aside)
    ]
    return Item(written, _forms([written, *also]), _forms([*acronyms, *asides]))


def read_items(exercise: Exercise) -> list[Item]:
    text = _OPEN_END.sub("", _PREAMBLE.sub("", exercise.solution.text))
    masked = ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    edges = [0, *(edge for cut in _SEPARATOR.finditer(masked) for edge in cut.span()), len(text)]
    items = [_item(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    items = [item for item in items if item.forms]
    if ":" in masked or _CLAUSE.search(masked) or (items[1:] and _STATEMENT.search(masked)):
        return []
    is_one_thing = exercise.asks(_ONE_THING) and not (exercise.is_compound or exercise.asks(" y "))
    if not (items and is_one_thing) or _number_asked(exercise):
        return items
    # The rest of the list is other names for it, or else detail.
    names = [form for item in items for form in item.forms] if " / " in text else items[0].forms
    is_prose = any(len(item.forms[0]) > MAX_ITEM_WORDS for item in items[1:])
    return [] if is_prose else [replace(items[0], forms=tuple(names))]


def is_open(exercise: Exercise) -> bool:
    """Whether the teacher says that other items would do."""
    return bool(_OPEN_END.search(f"{exercise.solution.text} {exercise.solution.notes}"))


def _number_asked(exercise: Exercise) -> int:
    for text in (exercise.question, exercise.solution.text):
        if found := _HOW_MANY.search(fold(in_digits(text))):
            return int(found[1]) if found[1].isdigit() else 1
    return 0


def how_many(exercise: Exercise, listed: int) -> int:
    number = _number_asked(exercise)
    return number if number and (number < listed or is_open(exercise)) else listed
