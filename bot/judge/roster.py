"""A class's names and answers, from a pasted list or from a table."""

import re
from dataclasses import dataclass

from bot.errors import PinsapaError
from bot.judge.table import Rows
from bot.language.text import one_line, overlap, tidy, words

MAX_ANSWERS = 300

_NAME_HEADER = re.compile(
    r"(?:(?:tu|escribe tu|cual es tu|primer|segundo|1er|2o) )?(?:nombres?|apellidos?(?: s)?|alumn[oa]s?(?: a)?|alumnado|estudiantes?"
    r"|name|first name|last name|surname|student|como te llamas)(?: (?:y|e|completo|nombre|apellidos?(?: s)?|del?|la|alumn[oa]|a|estudiante|\d))*"
)
_OTHER_HEADER = re.compile(
    r"marca temporal|timestamp|(?:direccion (?:de )?)?(?:correo(?: electronico)?|e ?mail(?: address)?)|nombre de usuario"
    r"|(?:puntuacion|calificacion|nota|puntos|total|score)(?: total| de puntos| \d+)*|estado|comenzado(?: el)?|finalizado|duracion"
    r"|tiempo requerido|fecha(?: y hora)?|hora(?: de \w+)?|curso|grupos?|clase|id|n|no|num|numero(?: de (?:id|lista))?|dni|nia"
    r"|institucion|departamento|asignatura|(?:pregunta|respuesta correcta|solucion)(?: \d+)?|observaciones|comentarios?"
)
_ANSWER_HEADER = re.compile(
    r"(?:tu )?(?:respuestas?|contestacion|answer|response|texto en linea)(?: \d+| del? (?:la )?alumn\w+)?"
)
_NAME = r"[^\W\d_]+(?:[ ,.'ªº-]{1,2}[^\W\d_]+){0,5}\.?(?: \d{1,3})?"
_NAMED_LINE = re.compile(rf"({_NAME}) *(?::|\t|\||[-–—] )\s*(.*)")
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
                f"Hay {len(self.names)} respuestas y el máximo es {MAX_ANSWERS}. Envíalas en varias tandas."
            )
        if not any(cell for column in self.columns for cell in column.cells):
            raise PinsapaError("No encuentro ninguna respuesta ahí.")


def from_list(text: str) -> Roster:
    """One answer a line, or a paragraph. After "Nombre:", further lines go on with that answer."""
    lines = [line.strip() for line in tidy(text).splitlines() if line.strip()]
    if sum(bool(_NUMBERING.match(line)) for line in lines) > len(lines) / 2:
        lines = [
            _NUMBERING.sub("", line, count=1) if _NUMBERING.match(line) else line for line in lines
        ]
    named = [_NAMED_LINE.fullmatch(line) for line in lines]
    capitalised = [match if match and _is_name(match[1]) else None for match in named]
    # Among capitalised names, a lower-case "rojos:" may be a pupil or a line of an answer.
    if sum(map(bool, capitalised)) >= sum(map(bool, named)) / 2 and not all(named):
        named = capitalised
    pairs: list[tuple[str, str]] = []
    if sum(map(bool, named)) >= len(lines) / 2 or capitalised[:1] not in ([], [None]):
        for line, match in zip(lines, named, strict=True):
            if match:
                pairs.append((match[1], match[2]))
            elif pairs:
                pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]}\n{line}".strip())
            elif not line.endswith(":"):
                pairs.append(("", line))
    elif len(paragraphs := re.split(r"\n\s*\n", tidy(text).strip())) > max(
        len(lines) / 3, 1
    ) and len(paragraphs) < len(lines):
        pairs = [("", paragraph.strip()) for paragraph in paragraphs]
    else:
        pairs = [
            (m[1], m[2]) if m else ("", line) for line, m in zip(lines, capitalised, strict=True)
        ]
    return Roster(
        tuple(name for name, _ in pairs), (Column("", tuple(answer for _, answer in pairs)),)
    )


def _is_name(text: str) -> bool:
    parts = [part for part in text.split() if part not in ("de", "del", "la", "los", "y", "i")]
    return bool(re.fullmatch(_NAME, text)) and all(
        part[0].isupper() or part.isdigit() for part in parts
    )


def plain_header(cell: str) -> str:
    return " ".join(words(cell))


def _is_header(row: list[str], question: str) -> bool:
    kinds = (_NAME_HEADER, _ANSWER_HEADER)
    known = sum(bool(_OTHER_HEADER.fullmatch(plain_header(cell))) for cell in row if len(cell) > 3)
    return (
        any(
            kind.fullmatch(plain_header(cell))
            and not re.fullmatch(r"(?i)(alumn.|estudiante) \d+", cell)
            for cell in row
            for kind in kinds
        )
        or known > 0
        or any(plain_header(cell) == plain_header(question) for cell in row)
    )


def from_table(rows: Rows, question: str) -> Roster:
    widest = max(sum(map(bool, row)) for row in rows)
    # A title above the table fills one cell.
    start = next(n for n, row in enumerate(rows) if sum(map(bool, row)) >= min(widest, 2))
    headed = [
        n for n, row in enumerate(rows[: start + 4]) if n >= start and _is_header(row, question)
    ]
    first = max(headed, key=lambda n: sum(map(bool, rows[n])), default=None)
    headers = rows[first] if first is not None else [""] * len(rows[0])
    body = [row for row in rows[start if first is None else first + 1 :] if row != headers]
    body = [row for row in body if plain_header(row[0]) not in ("promedio general", "total")]
    if widest == 1 and all(_NAMED_LINE.fullmatch("".join(row)) for row in body):
        return from_list("\n".join(map("".join, body)))
    columns = [Column(one_line(h), tuple(row[n] for row in body)) for n, h in enumerate(headers)]
    columns = [column for column in columns if any(column.cells)]

    naming = [column for column in columns if _NAME_HEADER.fullmatch(plain_header(column.header))]
    rest = [
        c
        for c in columns
        if c not in naming and not _OTHER_HEADER.fullmatch(plain_header(c.header))
    ]
    if not naming and len(rest) > 1 and _holds_names(rest[0]) and not _holds_names(rest[1]):
        naming = [rest.pop(0)]
    naming = (
        naming or [c for c in columns if c not in rest and all("@" in cell for cell in c.cells)][:1]
    )
    likely = [c for c in rest if _ANSWER_HEADER.fullmatch(plain_header(c.header))] or [
        c for c in rest if overlap(question, c.header) == 1
    ]
    names = tuple(" ".join(c.cells[n] for c in naming).strip() for n in range(len(body)))
    return Roster(names, tuple(likely if len(likely) == 1 else rest))


def _holds_names(column: Column) -> bool:
    return (
        all(map(_is_name, filter(None, column.cells)))
        and len(set(column.cells)) > len(column.cells) / 2
    )
