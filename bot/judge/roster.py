"""A class's names and answers, from a pasted list or from a table."""

import re
from dataclasses import dataclass

from bot.errors import PinsapaError
from bot.judge.table import Rows
from bot.language.text import bare, one_line, overlap, tidy

MAX_ANSWERS = 300

_NAME_HEADER = re.compile(
    r"(?:(?:tu|escribe tu|cual es tu|primer|segundo|1er|2o) )?(?:nombres?|apellidos?(?: s)?"
    r"|alumn[oa]s?(?: a)?|alumnado|estudiantes?|name|first name|last name|surname|student"
    r"|como te llamas)(?: (?:y|e|completo|nombre|apellidos?(?: s)?|del?|la|alumn[oa]|a|estudiante"
    r"|\d))*"
)
_OTHER_HEADER = re.compile(
    r"marca temporal|timestamp|(?:direccion (?:de )?)?(?:correo(?: electronico)?"
    r"|e ?mail(?: address)?)|nombre de usuario|(?:puntuacion|calificacion|nota|puntos|total|score)"
    r"(?: total| de puntos| \d+)*|estado|comenzado(?: el)?|finalizado|duracion|tiempo requerido"
    r"|fecha(?: y hora)?|hora(?: de \w+)?|curso|grupos?|clase|id|n|no|num"
    r"|numero(?: de (?:id|lista))?|dni|nia|institucion|departamento|asignatura"
    r"|(?:pregunta|respuesta correcta|solucion)(?: \d+)?|observaciones|comentarios?"
)
_ANSWER_HEADER = re.compile(
    r"(?:tu )?(?:respuestas?|contestacion|answer|response|texto en linea)"
    r"(?: \d+| del? (?:la )?alumn\w+)?"
)
_NAME = r"[^\W\d_]+(?:[ ,.'ªº-]{1,2}[^\W\d_]+){0,5}\.?(?: \d{1,3})?"
_NAMED_LINE = re.compile(rf"({_NAME}) *(?::|\t|\||[-–—] )\s*(.*)")
_LIST_TITLE = re.compile(r"(?i)\A(?:las )?respuestas\b[^\n:]*:?\n")
_NUMBERED_PUPIL = re.compile(r"(?i)(?:alumn.|estudiante) \d+")
_TOTALS = ("promedio general", "total")
_CHAT_STAMP = re.compile(r"^(?:\[[\d/.,: -]{4,}\]|[\d/]{5,},? \d+:\d+ -) ")
_NUMBERING = re.compile(r"(?:\d{1,3}(?:\.-|[.)])|[-•*]) +")


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Roster:
    names: tuple[str, ...]
    columns: tuple[Column, ...]  # Those that may hold the answers; one, once it is clear.

    def __post_init__(self) -> None:
        if len(self.names) > MAX_ANSWERS:
            raise PinsapaError(
                f"Hay {len(self.names)} respuestas y el máximo es {MAX_ANSWERS}. Envíalas en "
                "varias tandas."
            )
        if not any(cell for column in self.columns for cell in column.cells):
            raise PinsapaError("No encuentro ninguna respuesta ahí.")


Pairs = list[tuple[str, str]]  # Of name and answer.


def _without_numbering(lines: list[str]) -> list[str]:
    marks = [_NUMBERING.match(line) for line in lines]
    if sum(map(bool, marks)) <= len(lines) / 2:
        return lines
    return [line[mark.end() :] if mark else line for line, mark in zip(lines, marks, strict=True)]


def _with_colons(lines: list[str]) -> list[str]:
    """A name may come before a comma, if every line opens with a different one."""
    parts = [re.split(r"[,;] ?", line, maxsplit=1) for line in lines]
    names = {part[0] for part in parts if len(part) == 2 and _is_name(part[0])}
    return (
        [": ".join(part) for part in parts]
        if len(names) == len(lines) > 1 and not any(map(_NAMED_LINE.fullmatch, lines))
        else lines
    )


def _named_answers(lines: list[str]) -> Pairs:
    """A line with no name goes on with the answer above it."""
    pairs: Pairs = []
    for line in lines:
        if named := _NAMED_LINE.fullmatch(line):
            pairs.append((named[1], named[2]))
        elif pairs:
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]}\n{line}".strip())
        else:
            pairs.append(("", line))
    return pairs


def _bare_answers(text: str, lines: list[str]) -> Pairs:
    """One a line or, where blank lines part them, one a paragraph."""
    paragraphs = re.split(r"\n\s*\n", text)
    if max(len(lines) / 3, 1) < len(paragraphs) < len(lines):
        return [("", paragraph.strip()) for paragraph in paragraphs]
    matches = [(line, _NAMED_LINE.fullmatch(line)) for line in lines]
    return [(m[1], m[2]) if m and _is_name(m[1]) else ("", line) for line, m in matches]


def from_list(text: str) -> Roster:
    text = _LIST_TITLE.sub("", tidy(text).strip()).strip()
    lines = _without_numbering([line.strip() for line in text.splitlines() if line.strip()])
    lines = _with_colons([_CHAT_STAMP.sub("", line) for line in lines])
    named = [match[1] for match in map(_NAMED_LINE.fullmatch, lines) if match]
    has_names = len(named) > len(lines) / 2 or sum(map(_is_name, named)) > max(len(lines) / 5, 1)
    pairs = _named_answers(lines) if has_names else _bare_answers(text, lines)
    names, answers = zip(*pairs, strict=True) if pairs else ((), ())
    return Roster(names, (Column("", answers),))


def _is_name(text: str) -> bool:
    parts = [part for part in text.split() if part not in ("de", "del", "la", "los", "y", "i")]
    return bool(re.fullmatch(_NAME, text)) and all(
        part[0].isupper() or part.isdigit() for part in parts
    )


def _is_header(row: list[str], question: str) -> bool:
    cells = [bare(cell) for cell in row if len(cell) > 3 and not _NUMBERED_PUPIL.fullmatch(cell)]
    kinds = (_NAME_HEADER, _ANSWER_HEADER, _OTHER_HEADER)
    is_known = any(kind.fullmatch(cell) for cell in cells for kind in kinds)
    return is_known or bare(question) in filter(None, cells)


def _columns(rows: Rows, question: str) -> list[Column]:
    """The table's columns, less any title above it, repeated headers and closing totals."""
    filled = [sum(map(bool, row)) for row in rows]
    start = next(n for n, count in enumerate(filled) if count >= min(max(filled), 2))
    headed = [n for n in range(start, len(rows))[:4] if _is_header(rows[n], question)]
    if headed:
        start = max(headed, key=lambda n: filled[n])
    headers = rows[start] if headed else [""] * len(rows[0])
    body = [row for row in rows[start:] if row != headers and bare(row[0]) not in _TOTALS]
    columns = [Column(one_line(h), tuple(row[n] for row in body)) for n, h in enumerate(headers)]
    return [column for column in columns if any(column.cells)]


def _headed(columns: list[Column], header: re.Pattern[str]) -> list[Column]:
    return [column for column in columns if header.fullmatch(bare(column.header))]


def from_table(rows: Rows, question: str) -> Roster:
    columns = _columns(rows, question)
    if len(columns) == 1 and all(map(_NAMED_LINE.fullmatch, columns[0].cells)):
        return from_list("\n".join(columns[0].cells))
    naming, details = _headed(columns, _NAME_HEADER), _headed(columns, _OTHER_HEADER)
    rest = [column for column in columns if column not in naming + details]
    if not naming and len(rest) > 1 and _holds_names(rest[0]) and not _holds_names(rest[1]):
        naming = [rest.pop(0)]
    naming = naming or [c for c in details if all("@" in cell for cell in c.cells)][:1]
    likely = _headed(rest, _ANSWER_HEADER) or [c for c in rest if overlap(question, c.header) == 1]
    count = len(columns[0].cells) if columns else 0
    names = tuple(" ".join(column.cells[n] for column in naming).strip() for n in range(count))
    return Roster(names, tuple(likely if len(likely) == 1 else rest))


def _holds_names(column: Column) -> bool:
    return (
        all(map(_is_name, filter(None, column.cells)))
        and len(set(column.cells)) > len(column.cells) / 2
    )
