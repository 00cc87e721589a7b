"""A class's names and answers, from a pasted list or from a table."""

import re
from dataclasses import dataclass

from bot.core.errors import PinsapaError
from bot.judge.rosters.delimited import Rows, read_delimited
from bot.judge.rosters.limits import MAX_ROWS
from bot.judge.rosters.naming import Look, is_capitalised, look, split_label
from bot.judge.rosters.pasted import Pairs, read_pasted
from bot.judge.rosters.table import rectangular
from bot.spanish.lists import word_lists
from bot.spanish.text import bare, one_line, overlap, tidy

MAX_ANSWERS = 300

_LISTS = word_lists(__file__)
_NAME_HEADER = re.compile(
    rf"(?:{_LISTS['before_name_header'].either} )?{_LISTS['name_header'].either}"
    rf"(?: {_LISTS['after_name_header'].either})*"
)
_OTHER_HEADER = re.compile(_LISTS["other_header"].either)
_ANSWER_HEADER = re.compile(
    rf"(?:tu )?{_LISTS['answer_header'].either}(?: \d+| del? (?:la )?alumn\w+)?"
)
_NUMBERED_PUPIL = re.compile(r"(?i)(?:alumn.|estudiante) \d+")
_TOTALS = ("promedio general", "total")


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


def from_list(text: str) -> Roster:
    text = tidy(text)
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_ROWS:
        raise PinsapaError(
            f"La lista tiene demasiadas líneas ({len(lines)}). Envíala en varias tandas."
        )
    if _is_table(lines):
        return from_table(rectangular(read_delimited(text)), question="")
    return _from_pairs(read_pasted(text))


def _is_table(lines: list[str]) -> bool:
    """Cells copied from a sheet, with their header or with more than a name and an answer."""
    if len(lines) < 2:
        return False
    headers = [bare(cell) for cell in re.split(r"[\t;]", lines[0][:1000])]
    has_header = len(headers) > 1 and any(map(_NAME_HEADER.fullmatch, headers))
    return has_header or all(line.strip().count("\t") > 1 for line in lines)


def _from_pairs(pairs: Pairs) -> Roster:
    names, answers = zip(*pairs, strict=True) if pairs else ((), ())
    return Roster(names, (Column("", answers),))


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


def _listed(cells: tuple[str, ...]) -> Pairs:
    """The names and answers of a list that was saved as one column, if it is one."""
    labels = (split_label(cell)[0] or re.split("[;,]", cell, maxsplit=1)[0] for cell in cells)
    named = [
        label
        for label, cell in zip(labels, cells, strict=True)
        if label != cell and look(label) >= Look.RARE
    ]
    text = "\n".join(cells)
    is_list = len(set(named)) > len(cells) / 3 and text.count("\n") < MAX_ROWS
    pairs = read_pasted(text) if is_list else []
    return pairs if any(name for name, _ in pairs) else []


def from_table(rows: Rows, question: str) -> Roster:
    columns = _columns(rows, question)
    if len(columns) == 1 and (pairs := _listed(columns[0].cells)):
        return _from_pairs(pairs)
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
    cells = [cell for cell in column.cells if cell]
    names = {cell for cell in cells if look(cell) is Look.NAME}
    return len(names) > len(cells) / 2 or (
        len(set(cells)) > len(cells) / 2
        and all(look(cell) > Look.PROSE and is_capitalised(cell) for cell in cells)
    )
