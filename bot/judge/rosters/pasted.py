"""A pasted list as names and answers.

A line goes on with the answer above it only if it cannot be another pupil's: in doubt we ask,
because a name inside an answer would reach the model.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from bot.core.errors import PinsapaError
from bot.judge.rosters.naming import (
    MAX_LABEL,
    Look,
    is_capitalised,
    is_known,
    look,
    name_words,
    split_label,
)
from bot.spanish.text import one_line, shorten

Pairs = list[tuple[str, str]]  # Of name and answer.

_TITLE = re.compile(r"(?i)(?:las )?respuestas\b[^:]*:?|(?:nombre|alumn[oa])\W{1,3}respuesta")
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
_DATE = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{1,4})?"
_STAMP = rf"(?i:\[(?:{_DATE},? )?{_TIME}(?:, {_DATE})?\]|{_DATE},? {_TIME}(?: -)?)"
_CHAT_STAMP = re.compile(rf"{_STAMP} *")
_MARK = re.compile(
    r"(?P<number>[(#]?\d{1,3}(?:\.-|[.)])(?:\s+|(?=[^\W\d_ºª]{2}|[A-Z+])))"
    r"|(?P<letter>[a-z][.)]\s+)|(?P<bullet>[-–—•·*+>▪◦●]\s+)"
)
# A name on a line of its own: Telegram's copies, and cards of "Nombre: …" and "Respuesta: …".
_NAME_ALONE = re.compile(rf"(.{{1,60}}), {_STAMP}|(?i:nombre|alumn[oa]) ?: ?(.{{1,60}})")
_ANSWER_TAG = re.compile(r"(?i)\Arespuesta ?:")
_DECORATION = re.compile(r"\A(?:[\W_]|\d{1,3}(?![\wºª°]|\.[ºª]))*(?=\w)")
_WEAK_SEPARATORS = (";", "=", "/", ",", ". ", "-")
_CLAUSE_END = re.compile(r"[,;=/«\"“>-]|(?<=\w\w)\.")


@dataclass(frozen=True)
class _Line:
    number: int
    written: str
    opens_paragraph: bool
    mark: str  # The kind of thing that precedes its text, if any.
    text: str
    label: str
    rest: str

    @cached_property
    def look(self) -> Look:
        return Look.NAME if self.label and self.mark == "stamp" else look(self.label)

    @property
    def pair(self) -> tuple[str, str]:
        has_words = name_words(self.label) and "@" not in self.label
        name = _DECORATION.sub("", self.label) if has_words else self.label
        # Chats mark bold type with asterisks, which may close after the colon.
        is_bold = self.label.startswith("*") and not self.label.endswith("*")
        return name.rstrip("*_ "), self.rest.lstrip("* ") if is_bold else self.rest


def _read_line(number: int, written: str, opens_paragraph: bool) -> _Line:
    text, mark = written.strip(), "indent" if written.startswith(("  ", "\t")) else ""
    if found := _MARK.match(text):
        text, mark = text[found.end() :], found.lastgroup or ""
    if found := _CHAT_STAMP.match(text):
        text, mark = text[found.end() :], "stamp"
    label, rest = split_label(text)
    if mark == "stamp" and not label and ": " in text:  # A contact may be only an emoji.
        label, _, rest = text.partition(": ")
    if (alone := _NAME_ALONE.fullmatch(text)) and (alone[1] or look(alone[2]) >= Look.RARE):
        label, rest, mark = alone[1] or alone[2], "", "stamp" if alone[1] else mark
    return _Line(number, written.strip(), opens_paragraph, mark, text, label, rest)


def _read_lines(text: str) -> list[_Line]:
    written = text.splitlines()
    lines = [
        _read_line(n + 1, line, n == 0 or not written[n - 1].strip())
        for n, line in enumerate(written)
        if line.strip()
    ]
    if (
        lines[1:]
        and _TITLE.fullmatch(lines[0].text)
        and not any(map(is_known, name_words(lines[0].text)))
    ):
        return [replace(lines[1], opens_paragraph=True), *lines[2:]]
    return lines


def _with_plain_names(lines: list[_Line]) -> list[_Line]:
    """A name may come before a comma or the like, or head a paragraph, if all do."""
    if sum(line.look >= Look.RARE for line in lines) > len(lines) / 2:
        return lines
    for separator in _WEAK_SEPARATORS:
        split = [_split_at(separator, line) for line in lines]
        if _are_a_class([line.label for line in split]):
            return split
    heads = [line.text for line in lines if line.opens_paragraph and not line.label]
    if len(lines) / 2 >= len(heads) == sum(line.opens_paragraph for line in lines) and (
        _are_a_class(heads) and any(is_known(word) for head in heads for word in name_words(head))
    ):
        return [replace(x, label=x.text, rest="") if x.opens_paragraph else x for x in lines]
    return lines


def _split_at(separator: str, line: _Line) -> _Line:
    label, found, rest = line.text.partition(separator)
    given, found_again, answer = rest.partition(separator)
    if separator == "," and found_again and look(given) is Look.NAME and " " in label:
        label, rest = f"{label},{given}", answer  # "García López, Ana, Lyon".
    return replace(line, label=label.strip(), rest=rest.strip()) if found else line


def _are_a_class(labels: list[str]) -> bool:
    """All are different names, or most surely are."""
    likely = {label for label in labels if _is_likely_name(label)}
    sure = {label for label in likely if look(label) is Look.NAME and is_capitalised(label)}
    return len(likely) == len(labels) > 1 or len(sure) > max(len(labels) * 0.6, 1)


def _is_likely_name(label: str) -> bool:
    return look(label) is Look.NAME or (look(label) is Look.RARE and is_capitalised(label))


class _Habits:
    """How this list writes its pupils' lines, to tell the others by."""

    def __init__(self, lines: list[_Line], named: list[_Line]) -> None:
        sure = [line for line in named if line.look is Look.NAME] or named
        self._marks = {line.mark for line in sure}
        self._parts_pupils = len(sure) > 1 and all(line.opens_paragraph for line in sure)
        self._has_surnames = all(len(name_words(line.label)) > 1 for line in sure)
        self._has_capitals = all(is_capitalised(line.label) for line in sure)
        self._has_nicknames = not any(line.look >= Look.RARE for line in named)
        self._uses = Counter(line.label.lower() for line in lines)

    def opens_answer(self, line: _Line) -> bool:
        is_apart = line.mark not in self._marks or (self._parts_pupils and not line.opens_paragraph)
        is_repeated = self._uses[line.label.lower()] > 1
        match line.look:
            case Look.NAME:
                return True
            case Look.RARE if not (is_apart or is_repeated) and self._fits(line.label):
                return True
            case Look.TERM if is_apart or is_repeated:
                return False
            case Look.TERM if self._has_nicknames or line.mark == "number":
                return True
            case Look.PROSE if line.mark != "stamp" and not self._may_hide_name(line, is_apart):
                return False
        raise _doubt(line)

    def _fits(self, label: str) -> bool:
        lacks_surname = self._has_surnames and len(name_words(label)) < 2
        return not lacks_surname and (is_capitalised(label) or not self._has_capitals)

    def _may_hide_name(self, line: _Line, is_apart: bool) -> bool:
        """As a pupil's line would if its colon were forgotten."""
        if line.label:
            return look(split_label(line.rest)[0]) is Look.NAME
        if self._marks == {"stamp"}:
            return False
        clause = _CLAUSE_END.split(_DECORATION.sub("", line.text[:MAX_LABEL]), maxsplit=1)[0]
        words = name_words(clause)
        if not words:
            return False
        if is_apart:
            return look(clause) is Look.NAME and is_known(words[0])
        if is_capitalised(clause):
            return look(clause) is Look.NAME or (look(clause) is Look.RARE and self._fits(clause))
        opening = " ".join(clause.split()[:2])
        if look(words[0]) < Look.RARE or look(opening) is Look.TERM:
            return False
        return look(opening) is Look.NAME or self._fits(words[0]) or self._fits(opening)


def _doubt(line: _Line) -> PinsapaError:
    return PinsapaError(
        f"No sé si la línea {line.number} («{shorten(one_line(line.written), 60)}») es de otra "
        "persona o sigue la respuesta anterior. Si es de otra persona, escríbela como «Nombre "
        "Apellido: respuesta»; si no, únela a la línea anterior o bórrala. Después, envíame la "
        "lista otra vez."
    )


def _named_lines(lines: list[_Line]) -> list[_Line]:
    """Those that show this to be a list with names; none if it is not."""
    named = [line for line in lines if line.look >= Look.RARE]
    sure = [line for line in named if line.look is Look.NAME]
    others = [line for line in lines if not line.label or line.look > Look.PROSE]
    opens_with_one = lines[0] in sure and (len(sure) > 1 or len(others) < len(lines))
    if len(named) > len(others) / 2 or len(sure) > max(len(lines) / 5, 1) or opens_with_one:
        return named
    terms = [line for line in lines if line.look >= Look.TERM]
    return terms if len({line.label for line in terms}) > max(len(lines) / 2, 1) else []


def _joined(starts: list[tuple[str, str] | None], lines: list[_Line]) -> Pairs:
    answers: list[tuple[str, list[str]]] = []
    for start, line in zip(starts, lines, strict=True):
        if start or not answers:
            name, answer = start or ("", line.written)
            answers.append((name, [answer]))
        else:
            answers[-1][1].append(line.written)
    return [(name, "\n".join(parts).strip()) for name, parts in answers]


def _bare_answers(lines: list[_Line]) -> Pairs:
    """One a line or, where blank lines part them, one a paragraph."""
    paragraphs = sum(line.opens_paragraph for line in lines)
    has_paragraphs = max(len(lines) / 3, 1) < paragraphs < len(lines)
    is_marked = sum(bool(line.mark) for line in lines) > len(lines) / 2

    def start(line: _Line) -> tuple[str, str] | None:
        if line.look is Look.NAME or _is_likely_name(line.label):
            return line.pair
        if has_paragraphs:
            return ("", line.written) if line.opens_paragraph else None
        return "", line.text if is_marked or line.mark == "stamp" else line.written

    return _joined(list(map(start, lines)), lines)


def _holds_several(line: _Line) -> bool:
    clauses = re.split(r"[,;.|] ", line.rest, maxsplit=50)[1:]
    return line.look >= Look.RARE and any(look(split_label(c)[0]) is Look.NAME for c in clauses)


def read_pasted(text: str) -> Pairs:
    if not (lines := _with_plain_names(_read_lines(text))):
        return []
    if len(lines) == 1 and _holds_several(lines[0]):
        raise PinsapaError("Veo varios nombres en una sola línea. Pon cada respuesta en la suya.")
    if not (named := _named_lines(lines)):
        return _bare_answers(lines)
    habits = _Habits(lines, named)
    pairs = _joined([line.pair if habits.opens_answer(line) else None for line in lines], lines)
    return [(name, _ANSWER_TAG.sub("", answer).strip()) for name, answer in pairs]
