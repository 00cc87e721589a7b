"""Names, terms and lists of them: which of the solution's items does the answer give?"""

import re
from dataclasses import replace
from itertools import pairwise

from bot.judge.checks.finding import Exercise, Finding, Light, cited, lacks, listed, tally
from bot.judge.checks.listing import MAX_ITEM_WORDS, Item, how_many, is_open, read_items
from bot.judge.checks.mentions import Mentions, Search, is_among
from bot.judge.checks.terms import GIVEN_NAMES, terms
from bot.spanish.lists import word_lists
from bot.spanish.text import fold, words

MAX_ITEMS = 20

_IN_ORDER = (
    r"\borden(?:a|a[ld][oa]s?)?\b|\bdel? (?:mas|menos|mayor|menor)\b|sucesi|cronolog"
    r"|\bdesde\b.{0,200}\bhasta\b"
)
_LISTS = word_lists(__file__)
_EXPLAIN = _LISTS["explaining"].pattern
_DENIAL = _LISTS["denying"].pattern
_OR = re.compile(r"\b[ou]\b(?! sea)")
_PLACES = re.compile(r"ultim|antes")


def _one_missing(search: Search, strays: list[str]) -> Finding:
    """The one item that was asked for is not there."""
    item, shared = search.item, search.places(search.item.forms[0])
    instead = f"la solución es {cited(item.written)}."
    numerals = [w for w in search.distinctive(item.forms[0]) if w.isdigit() and w not in shared]
    if numerals and any(word.isdigit() for word in strays):
        is_date = len(shared) > 1
        is_year_for_century = any(word[2:].isdigit() for word in strays) and not numerals[0][2:]
        light: Light = "parcial" if is_date or is_year_for_century else "no"
        return Finding(light, f"El número no coincide: {instead}", is_sure=light == "no")
    if shared and (numerals or not strays):
        return Finding("parcial", f"Se queda a medias: {instead}", bool(numerals) and not strays)
    # It may be a synonym: Clarín for Leopoldo Alas.
    return Finding("no", f"Nombra otra cosa: {instead}", is_sure=False)


def _all_given(exercise: Exercise, places: list[int], asked: int) -> Finding:
    turns = sum(first > second for first, second in pairwise(places))
    if not (turns and exercise.asks(_IN_ORDER)):
        return Finding("si", f"Nombra {'todo' if asked > 1 else 'justo'} lo que se pide.")
    is_in_words = _PLACES.search(fold(exercise.answer))
    if turns == 1 and len(places) > 2:
        return Finding(
            "parcial", "Están todos, pero alguno está fuera de su sitio.", not is_in_words
        )
    return Finding("no", "Están todos, pero no en el orden correcto.", not is_in_words)


def _is_list(exercise: Exercise, items: list[Item]) -> bool:
    given = terms(exercise.question)
    lengths = [sum(not is_among(word, given) for word in item.forms[0]) for item in items]
    is_formula = re.search(r"[=^²³√·]|\d[a-z]", exercise.solution.core)
    is_short = 0 < len(items) <= MAX_ITEMS and max(lengths) <= MAX_ITEM_WORDS
    return is_short and not (is_formula or exercise.asks(_EXPLAIN))


def _is_denied(exercise: Exercise) -> bool:
    answer, solution = fold(exercise.answer), fold(exercise.solution.core)
    return bool(_DENIAL.search(answer)) and not _DENIAL.search(solution)


def _extras(exercise: Exercise, mentions: Mentions) -> list[str]:
    """The answer's words that may name a rival."""
    glossed, candidates = terms(exercise.solution.text), list(mentions.strays)
    if mentions.searches[1:] or GIVEN_NAMES.isdisjoint(glossed):
        candidates = [word for word in candidates if word not in GIVEN_NAMES]
    if exercise.asks(r"\b[ou]\b|:"):  # The question offers options.
        options = terms(exercise.question)
        candidates += [word for word in terms(exercise.answer) if is_among(word, options)]
    return [word for word in candidates if not is_among(word, glossed)]


def _enough(exercise: Exercise, mentions: Mentions, asked: int) -> Finding:
    answer, extras = fold(exercise.answer), _extras(exercise, mentions)
    is_bare_list = (
        len(terms(answer)) > 0.7 * len(words(answer)) or answer.count(",") > 2 * asked + 2
    )
    if (is_bare_list and len(extras) > asked + 2) or (extras and asked == 1 and _OR.search(answer)):
        return Finding("no", "Da varias respuestas a elegir.", is_sure=False)
    finding = _all_given(exercise, [min(found) for found in mentions.places if found], asked)
    is_unclear = mentions.has_guesses or _is_denied(exercise)
    if finding.light == "si" and (is_unclear or (asked == 1 and extras)):
        return replace(finding, is_sure=False, basis="mention")
    is_unchecked = exercise.is_compound and exercise.solution.remarks
    return finding.unsure_if(is_unclear or extras or is_unchecked)


def _too_few(exercise: Exercise, mentions: Mentions, asked: int) -> Finding:
    named, missing = mentions.named, [search.item.written for search in mentions.missing]
    has_choice = asked < len(mentions.searches) or is_open(exercise)
    if has_choice and mentions.strays:
        unlisted = f"Acierta {listed(named)}; lo demás" if named else "Lo que nombra"
        sentence = f"{unlisted} no está en la solución."
        return Finding(tally(len(named), asked), sentence, is_sure=False, basis="open list")
    if not named:
        return Finding("no", f"No nombra nada de lo que se pide: {lacks(missing)}.", is_sure=False)
    fault = f"se piden {asked}" if has_choice else lacks(missing)
    is_partly_there = any(search.places(search.item.forms[0]) for search in mentions.missing)
    is_unclear = mentions.strays or mentions.has_guesses or is_partly_there or _is_denied(exercise)
    finding = Finding("parcial", f"Acierta {listed(named)}, pero {fault}.")
    return finding.unsure_if(is_unclear or exercise.is_compound)


def check(exercise: Exercise) -> Finding | None:
    items = read_items(exercise)
    if not (terms(exercise.answer) and _is_list(exercise, items)):
        return None
    asked = how_many(exercise, len(items))
    if exercise.is_compound and asked < len(items):
        return None  # The number may go with only one of its requests.
    mentions = Mentions.of(items, exercise)
    if mentions.are_entangled:
        return Finding("parcial", "Nombra lo que pide la solución, pero mezcla sus partes.", False)
    if len(mentions.named) >= asked:
        return _enough(exercise, mentions, asked)
    if len(items) == 1:
        return _one_missing(mentions.searches[0], mentions.strays)
    return _too_few(exercise, mentions, asked)
