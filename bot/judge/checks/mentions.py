"""Where an answer names each item of a list."""

from dataclasses import dataclass
from itertools import pairwise

from bot.judge.checks.finding import Exercise
from bot.judge.checks.listing import Form, Item
from bot.judge.checks.terms import GIVEN_NAMES, initials, is_same, resembles, terms
from bot.spanish.lists import word_lists
from bot.spanish.spelling import rarity
from bot.spanish.text import stem

PLAIN_WORD = 2.5  # In rarity. "América" is not "América del Sur".
_FILLER = frozenset(map(stem, word_lists(__file__)["around_a_name"].words))


def is_among(word: str, others: list[str] | Form) -> bool:
    return any(is_same(word, other) for other in others)


@dataclass(frozen=True, slots=True)
class Search:
    """For one item among the answer's words."""

    item: Item
    said: list[str]
    common: list[str]  # What the question or another item also says.
    spare: set[int]  # The answer's words that the solution has nowhere.

    def distinctive(self, form: Form) -> list[str]:
        """Such as "delgado" in "intestino delgado"."""
        return [word for word in form if not is_among(word, self.common)] or list(form)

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


@dataclass(frozen=True, slots=True)
class Mentions:
    searches: list[Search]
    places: list[list[int]]  # For each item; empty if it is not there.
    has_guesses: bool
    strays: list[str]  # The answer's words that name no item.

    @classmethod
    def of(cls, items: list[Item], exercise: Exercise) -> "Mentions":
        given, said = terms(exercise.question), terms(exercise.answer)
        known = {*given, *(word for item in items for form in item.forms for word in form)}
        new = {word for word in set(said) if not any(is_same(k, word) for k in known)}
        spare = {at for at, word in enumerate(said) if word in new}
        searches = [
            Search(
                item, said, given + [w for o in items if o is not item for w in o.forms[0]], spare
            )
            for item in items
        ]
        certain = [search.find(search.item.forms) for search in searches]
        places = [found or search.guess() for found, search in zip(certain, searches, strict=True)]
        unused = [said[at] for at in sorted(spare.difference(*places))]
        numbering = {str(number + 1) for number in range(len(items)) if items[1:]}
        strays = [word for word in unused if stem(word) not in _FILLER and word not in numbering]
        return cls(searches, places, places != certain, strays)

    @property
    def named(self) -> list[str]:
        return [
            s.item.written for s, found in zip(self.searches, self.places, strict=True) if found
        ]

    @property
    def missing(self) -> list[Search]:
        return [s for s, found in zip(self.searches, self.places, strict=True) if not found]

    @property
    def are_entangled(self) -> bool:
        spans = sorted((min(found), max(found)) for found in self.places if found)
        return any(first[1] > second[0] for first, second in pairwise(spans))
