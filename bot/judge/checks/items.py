"""Names, terms and lists of them: which of the solution's items does the answer give?"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.judge.checks.finding import Exercise, Finding, Light, cited, lacks, listed, tally
from bot.judge.checks.listing import MAX_ITEM_WORDS, Form, Item, how_many, is_open, read_items
from bot.judge.checks.terms import GIVEN_NAMES, initials, is_same, resembles, terms
from bot.language.spelling import rarity
from bot.language.text import fold, stem, stems, words

MAX_ITEMS = 20
PLAIN_WORD = 2.5  # In rarity. "América" is not "América del Sur".

_IN_ORDER = (
    r"\borden(?:a|a[ld][oa]s?)?\b|\bdel? (?:mas|menos|mayor|menor)\b|sucesi|cronolog"
    r"|\bdesde\b.*\bhasta\b"
)
_EXPLAIN = (
    r"\b(?:por que|para que|explica|define|describe|justifica|razona|diferencian?|consiste"
    r"|un ejemplo de|mayusculas?|puntuacion|que (?:es|son|fue|eran?|significa|indican?|ocurre|pasa)"
    r"|(?<![a-z] )como(?! se (?:llama|denomina|conoce)))\b"
)
_DENIAL = re.compile(r"\b(?:no|ni|sin|pero|menos|excepto)\b")
_OR = re.compile(r"\b[ou]\b(?! sea)")
_PLACES = re.compile(r"ultim|antes")
_FILLER = frozenset(stems("creo llama nombre primero luego último finalmente profe siglo año"))


def _has(word: str, others: list[str] | Form) -> bool:
    return any(is_same(word, other) for other in others)


@dataclass(frozen=True, slots=True)
class _Search:
    """For one item among the answer's words."""

    item: Item
    said: list[str]
    common: list[str]  # What the question or another item also says.
    spare: set[int]  # The answer's words that the solution has nowhere.

    def distinctive(self, form: Form) -> list[str]:
        """Such as "delgado" in "intestino delgado"."""
        return [word for word in form if not _has(word, self.common)] or list(form)

    def places(self, form: Form) -> dict[str, int]:
        pairs = ((word, at) for word in self.distinctive(form) for at in range(len(self.said)))
        return {word: at for word, at in reversed(list(pairs)) if is_same(word, self.said[at])}

    def find(self, forms: tuple[Form, ...]) -> list[int]:
        return next(filter(None, map(self._find, forms)), [])

    def _find(self, form: Form) -> list[int]:
        wanted, places, said = self.distinctive(form), self.places(form), self.said
        if len(places) == len(set(wanted)):
            return list(places.values())
        if form[1:] and initials(form) in said and initials(form) not in self.common:
            return [said.index(initials(form))]
        for at, pair in enumerate(pairwise(said)):
            if form == ("".join(pair),):
                return [at, at + 1]
        return list(places.values()) if self._is_known_by(wanted, places) else []

    def _is_known_by(self, wanted: list[str], places: dict[str, int]) -> bool:
        """Whether part of a name is enough: "Napoleón" or "Amadeo I", but not "Felipe"."""
        beside = {at + step for at in places.values() for step in (-1, 1)}
        if not self.item.is_proper_name or (beside & self.spare and wanted[-1] not in places):
            return False
        if any(map(str.isdigit, wanted)):
            has_other_number = any(self.said[at].isdigit() for at in self.spare)
            is_ruler = not wanted[0].isdigit() and not wanted[-1].isdigit()
            return is_ruler and len(places) > 1 and not has_other_number
        lacks_a_plain_word = wanted[-1] not in places and rarity(wanted[-1]) < PLAIN_WORD
        return bool(places.keys() - GIVEN_NAMES) and not lacks_a_plain_word

    def guess(self) -> list[int]:
        """Where the answer may give it: abbreviated, spelt out, badly spelt or by a gloss."""
        form, spare = self.item.forms[0], sorted(self.spare)
        is_acronym = self.item.written.isupper() and not form[1:] and form[0][1:]
        if is_acronym and (start := initials(self.said).find(form[0])) >= 0:
            return list(range(start, start + len(form[0])))
        near = [at for at in spare if not form[1:] and resembles(form[0], self.said[at])]
        # The last word of a term is often its name: "agente", for "complemento agente".
        is_term = not (spare or any(map(str.isdigit, form)))
        ending = [at for word, at in self.places(form).items() if is_term and word == form[-1]]
        return self.find(self.item.glosses) or near[:1] or ending


def _one_missing(search: _Search, strays: list[str]) -> Finding:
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
    lengths = [sum(not _has(word, given) for word in item.forms[0]) for item in items]
    is_formula = re.search(r"[=^²³√·]|\d[a-z]", exercise.solution.core)
    is_short = 0 < len(items) <= MAX_ITEMS and max(lengths) <= MAX_ITEM_WORDS
    return is_short and not (is_formula or exercise.asks(_EXPLAIN))


def check(exercise: Exercise) -> Finding | None:
    items, said = read_items(exercise), terms(exercise.answer)
    if not (said and _is_list(exercise, items)):
        return None
    asked = how_many(exercise, len(items))
    if exercise.is_compound and asked < len(items):
        return None  # The number may go with only one of its requests.
    given = terms(exercise.question)
    known = given + [word for item in items for form in item.forms for word in form]
    spare = {at for at, word in enumerate(said) if not any(is_same(k, word) for k in known)}
    searches = [
        _Search(item, said, given + [w for o in items if o is not item for w in o.forms[0]], spare)
        for item in items
    ]
    certain = [search.find(search.item.forms) for search in searches]
    found = [places or search.guess() for places, search in zip(certain, searches, strict=True)]
    unused = sorted(spare - {at for places in found for at in places})
    numbering = {str(number + 1) for number in range(len(items)) if items[1:]}
    glossed = terms(exercise.solution.text)
    strays = [w for at in unused if stem(w := said[at]) not in _FILLER and w not in numbering]
    right = [item.written for item, places in zip(items, found, strict=True) if places]
    missing = [item.written for item in items if item.written not in right]
    answer, solution = fold(exercise.answer), fold(exercise.solution.core)
    is_denied = _DENIAL.search(answer) and not _DENIAL.search(solution)
    is_unclear = found != certain or is_denied

    spans = sorted((min(places), max(places)) for places in found if places)
    if any(first[1] > second[0] for first, second in pairwise(spans)):
        return Finding("parcial", "Nombra lo que pide la solución, pero mezcla sus partes.", False)
    if len(right) >= asked:
        spared = GIVEN_NAMES if GIVEN_NAMES.isdisjoint(glossed) or items[1:] else frozenset()
        extras = [word for word in strays if not _has(word, glossed) and word not in spared]
        if exercise.asks(r"\b[ou]\b|:"):  # The question's other options are no idle words.
            extras += [word for word in said if _has(word, given) and not _has(word, glossed)]
        is_scattershot = len(extras) > asked + 2 and len(said) > 0.7 * len(words(answer))
        if is_scattershot or (extras and asked == 1 and _OR.search(answer)):
            return Finding("no", "Da varias respuestas a elegir.", is_sure=False)
        finding = _all_given(exercise, [min(places) for places in found if places], asked)
        if finding.light == "si" and (is_denied or found != certain or (asked == 1 and extras)):
            return replace(finding, is_sure=False, basis="mention")
        is_unchecked = exercise.is_compound and exercise.solution.remarks
        return finding.unsure_if(is_unclear or extras or is_unchecked)
    if len(items) == 1:
        return _one_missing(searches[0], strays)
    has_choice = asked < len(items) or is_open(exercise)
    if has_choice and strays:
        unlisted = f"Acierta {listed(right)}; lo demás" if right else "Lo que nombra"
        sentence = f"{unlisted} no está en la solución."
        return Finding(tally(len(right), asked), sentence, is_sure=False, basis="open list")
    is_partly_there = any(s.places(s.item.forms[0]) for s in searches if s.item.written in missing)
    if not right:
        return Finding("no", f"No nombra nada de lo que se pide: {lacks(missing)}.", is_sure=False)
    fault = f"se piden {asked}" if has_choice else lacks(missing)
    finding = Finding("parcial", f"Acierta {listed(right)}, pero {fault}.")
    return finding.unsure_if(strays or is_partly_there or is_unclear or exercise.is_compound)
