"""The labels of a form's fields: "Pregunta:", "2. Respuesta:", "R:".

A number, a dash or a semicolon may be the form's or the pupil's. It is the form's only if the
form uses it elsewhere too: in doubt, an answer keeps it.
"""

import re
from dataclasses import dataclass

from bot.spanish.lists import word_lists

_LISTS = word_lists(__file__)
_LABELS = {
    name: _LISTS[f"{name}_label"].either
    for name in ("reference", "subject", "question", "answer", "year")
}
_WRITTEN = ("answer", "reference")  # Any sign in these may count.
_INITIALS = {"a": "subject", "p": "question", "r": "answer", "s": "reference"}
_LABEL = re.compile(
    r"(?<![^\s|;,.?])(?P<marker>[-•]+ ?|\* |(?P<number>\d)[.)] ?)?(?P<emphasis>[*_]{0,3})(?P<word>"
    + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
    + r"|(?P<initial>[aprs]))"
    r"(?:\.? ?:(?P=emphasis)?|\.?(?P=emphasis) ?:|(?<=asig|preg|resp)(?P<dot>\. ))",
    re.IGNORECASE,
)
_EVERYDAY = re.compile(_LISTS["everyday_label"].either, re.IGNORECASE)
_BEFORE_A_NOUN = re.compile(rf"(?i)\b{_LISTS['before_a_noun'].either}$")
DASH = r"(?://|[/–—-])"
SEPARATOR = rf"(?:\s(?:{DASH}|[•*|])|[|;,])"


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    match: re.Match[str]
    lead: str  # The last few characters before it, less the spaces.

    @property
    def opens_line(self) -> bool:
        return self.lead[-1:] in ("", "\n")

    @property
    def is_weak(self) -> bool:
        """Whether a pupil might well write it, as in "Área: 9" or "P: 12"."""
        return bool(self.match["initial"] or _EVERYDAY.fullmatch(self.match["word"]))


def find_labels(text: str) -> list[Label]:
    matches = list(_LABEL.finditer(text))
    has_initials = {"p", "r"} <= {match["word"].lower() for match in matches}
    labels: list[Label] = []
    previous = 0
    for match in matches:
        word, lead = match["word"].lower(), text[previous : match.start()].rstrip(" \t")[-6:]
        previous = match.start()
        opens_field = lead[-1:] in ("", "\n", "|", ";")
        if match["initial"] and not (has_initials or (opens_field and word in "pr")):
            continue
        is_prose = (
            _EVERYDAY.fullmatch(word)
            or (match["dot"] and match["word"] == "resp" and not labels)  # "aparato resp. y…"
            or _BEFORE_A_NOUN.search(lead)  # "una solución: agua"
        )
        if opens_field or not is_prose:
            name = next((name for name in _LABELS if match[name]), None)
            labels.append(Label(name or _INITIALS[word.casefold()], match, lead))
    return labels


def _numbered(labels: list[Label]) -> list[Label]:
    """The labels whose numbers count the fields, unlike the 5 of "2 + 3 = 5. Solución: 5"."""
    if not labels or not labels[0].match["number"]:
        return []
    first, numbered = labels[0], labels[:1]
    for label in labels[1:]:
        last = numbered[-1]
        is_next = label.match["number"] == str(int(last.match["number"]) + 1)
        is_result = last.name in _WRITTEN and label.lead.endswith(tuple(":=+×·"))
        is_one_a_line = last is not first and last.opens_line
        if is_next and (label.opens_line or not (is_result or is_one_a_line)):
            numbered.append(label)
    if len(numbered) == 1:
        return numbered if not first.lead and first.name != "reference" else []
    return numbered if not first.lead or first.name in ("subject", "question") else []


def _closing_mark(field: str) -> str:
    """What may separate a field from the next label. Ending a line makes it another mark."""
    body = field.rstrip()
    if not (mark := re.search(rf"{SEPARATOR}$", body[-3:])):
        return ""
    closes_nothing = mark[0] == "|" and " | " in body and body.rpartition(" | ")[2].count("|") == 1
    spaced = " |" if closes_nothing else mark[0].replace("\n", " ")  # "… | 5|", but not "… | |5|"
    return spaced + ("\n" if "\n" in field[len(body) :] else "")


def split_at_labels(
    text: str, labels: list[Label], separator: str = ""
) -> tuple[str, dict[str, str]]:
    """The text before the first label, and the labelled fields."""
    firsts: dict[str, Label] = {}
    for label in labels:  # A repeat is part of somebody's text.
        firsts.setdefault(label.name, label)
    numbered = _numbered(list(firsts.values()))
    fields, start = [], 0
    for label in firsts.values():
        is_listed = label in numbered if label.match["number"] else label.opens_line
        fields.append(text[start : label.match.start(0 if is_listed else "emphasis")])
        start = label.match.end()
    marks = [_closing_mark(field) for field in fields]
    vouched = {
        mark
        for name, mark in zip(firsts, marks[1:], strict=False)
        if name not in _WRITTEN and marks.count(mark) > 1
    }
    separators = {" |", separator, *vouched}
    if " |" in (separator, *marks):
        separators.add(" |\n")
    fields = [
        field.rstrip().removesuffix(mark.strip()) if mark in separators else field
        for field, mark in zip(fields, marks, strict=True)
    ]
    head, *values = (field.strip() for field in (*fields, text[start:]))
    return head, dict(zip(firsts, values, strict=True))
