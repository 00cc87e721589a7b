"""A solution as teachers write it: the answer itself, among asides and notes to self."""

import re
from dataclasses import dataclass

from bot.spanish.lists import word_lists
from bot.spanish.text import content_words, fold, stem, stems
from bot.spanish.units import unit_at

# Brackets after a space that hold words or follow one. "(x + 3)" and "(2, 3)" are mathematics.
ASIDE = re.compile(
    r"(?:(?<=[^\W\d]{4} )|(?<=[IVX]{2} )|(?<=[a-z]\. )|(?:(?<=\s)|^)"
    r"(?=\([^()]{0,200}?(?:[^\W\d_]{3}|\bok?\b|(?<=\d) [^\W\d_xy]{1,2}\))))"
    r"\((?!-?\d*[xy](?: ?[-+^²)])|-?\d+ ?[-+] ?\d*[xy]|-?\d+[,;] ?-?\d+\)|-?inf"
    r"|\d*(?:sen|cos|ln|log)\b)([^()]{1,200})\)"
)
_LISTS = word_lists(__file__)
_NUMBERING = re.compile(r"(?:^|[,;]?(?<!\s)\s+)\d(?:\.?[ºª]|[.)]|(?= [^\W\d]{5}))\s+(?=[^\W\d])")
_ACCEPTS = re.compile(rf"(?i)\b{_LISTS['accepting'].either}\b[.:]?|^(?:[ou]|=) ")
_PART_MARKS = re.compile(
    r"(?i)(?<!e )\bmitad\b(?! de)|medio punto|\d (?:puntos?|ptos?)\b|[a-z]{3},? 0,5\.?$"
)
_MARKING = re.compile(
    rf"(?i)\b{_LISTS['marking'].either}\b"
    r"|^si (?:\w+n|no|solo|pone|falta) \w|^no (?:vale|se)"
)
_CLAUSE = re.compile(r"[.;,]\s+|\n")
_CONNECTIVES = set(map(stem, _LISTS["connectives"].words))


@dataclass(frozen=True, slots=True)
class Solution:
    text: str  # With its asides.
    notes: str = ""  # On how to mark, after the answer itself.

    @classmethod
    def of(cls, reference: str) -> "Solution":
        if re.match(r"1\D.*\s2\D", reference, re.DOTALL) and _NUMBERING.match(reference):
            reference = _NUMBERING.sub(", ", reference).removeprefix(", ")
        masked = ASIDE.sub(lambda aside: "_" * len(aside[0]), reference)
        for cut in _CLAUSE.finditer(masked):
            clause = _CLAUSE.split(masked[cut.end() :], maxsplit=1)[0]
            is_caveat = cut[0][0] != "," and re.search(r"(?i)^(?:sin|no) | no\.?$", clause)
            if is_caveat or any(sign.search(clause) for sign in (_ACCEPTS, _PART_MARKS, _MARKING)):
                return cls(reference[: cut.start()].strip(), reference[cut.end() :].strip())
        return cls(reference.strip())

    @property
    def core(self) -> str:
        return ASIDE.sub("", self.text).strip()

    @property
    def remarks(self) -> str:
        return " ".join([*ASIDE.findall(self.text), self.notes])

    @property
    def gives_part_marks(self) -> bool:
        return bool(_PART_MARKS.search(self.remarks))

    @property
    def alternatives(self) -> list[str]:
        """Other whole answers that the notes accept."""
        return accepted(self.notes)

    def unread(self, question: str) -> list[str]:
        """Its own words: what a check of its figures or symbols does not look at."""
        asked = set(stems(question)) | _CONNECTIVES
        long_words = (word for word in content_words(self.core) if word.isalpha() and word[3:])
        return [
            word for word in long_words if stem(word) not in asked and not unit_at(word).written
        ]


def accepted(remark: str) -> list[str]:
    """What "o agente" or "con Lorca vale" accepts."""
    clauses = [clause for clause in re.split(r"[.;] ", remark) if _ACCEPTS.search(clause)]
    options = re.split(r", | [ou] ", ", ".join(_ACCEPTS.sub("", clause) for clause in clauses))
    return [option.strip(" .") for option in options if content_words(fold(option))]


def lettered_parts(text: str) -> list[str]:
    """The a), b) and c) of an exercise, or else the whole."""
    if not re.search(r"(?:^|\s)b[).]", text):
        return [text]
    return [part for part in re.split(r"(?:^|(?<=\s))[a-e][).] ?(?=\S)", text) if part.strip()]
