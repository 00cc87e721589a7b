"""A CSV's text as rows. A stray quote is refused: it would join several pupils' rows in a cell."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from bot.core.errors import PinsapaError
from bot.judge.rosters.limits import MAX_ROWS, ROWS, TEXT, excess
from bot.judge.rosters.naming import MAX_LABEL, Look, look, split_label
from bot.spanish.text import fold, one_line, shorten

Rows = list[list[str]]

# In a tie commas lose: a Spanish sheet leaves the commas of its answers unquoted.
_DELIMITERS, _NO_DELIMITER = "\t;,|", "\x1f"
_WRAPPING = re.compile(r"(?im)\A\"?sep=.\"?[ \t]*$|^```\w*$")
_SAMPLE = 200  # Of lines, to see what they are like.


@dataclass(frozen=True, slots=True)
class _Record:
    number: int  # Of its first line.
    lines: list[str]
    cells: list[str]


@dataclass(frozen=True, slots=True)
class _Layout:
    delimiter: str
    width: int
    is_typed: bool

    def is_full(self, line: str) -> bool:
        """Whether the line alone, quotes aside, has a cell for each column."""
        count = line.count(self.delimiter) if self.is_typed else _tight(self.delimiter, line)
        return count >= self.width - 1


def _tight(delimiter: str, line: str) -> int:
    return line.count(delimiter) - line.count(f"{delimiter} ")


def read_delimited(text: str) -> Rows:
    lines = io.StringIO(_WRAPPING.sub("", text), newline=None).readlines()
    delimiter = _delimiter(lines)
    records = _records(lines, delimiter)
    width, _ = _usual_width(records)
    if len(records) == 1:  # A quote in the header may have swallowed every row.
        width = records[0].lines[0].count(delimiter) + 1
    # Prose leaves a space after its commas. A row does only in a file that was typed that way.
    openings = [record.lines[0] for record in records if delimiter in record.lines[0]]
    is_typed = bool(openings) and not _tight(delimiter, openings[0])
    layout = _Layout(delimiter, width, is_typed)
    for record in records:
        if _has_stray_quote(record, layout, is_first=record is records[0]):
            raise _stray_quote(record.number, record.lines[0])
    return [[cell.strip() for cell in record.cells] for record in records]


def _records(lines: list[str], delimiter: str) -> list[_Record]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    records: list[_Record] = []
    start = 0
    try:
        for cells in reader:
            if any(cells) and "".join(cells).strip():
                records.append(_Record(start + 1, lines[start : reader.line_num], cells))
                if len(records) > MAX_ROWS:
                    raise excess(ROWS)
            start = reader.line_num
    except csv.Error as error:  # An endless cell.
        if reader.line_num > start + 1:
            raise _stray_quote(start + 1, lines[start]) from error
        raise excess(f"{TEXT} en la línea {start + 1}") from error
    return records


def _usual_width(records: list[_Record]) -> tuple[int, float]:
    """And the share of the records that have it."""
    widths = Counter(len(record.cells) for record in records)
    width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    return width, count / len(records) if width > 1 else 0


def _delimiter(lines: list[str]) -> str:
    sample = [line for line in lines if not line.isspace()][:_SAMPLE]
    regularity = {_NO_DELIMITER: 0.599}
    for delimiter in _DELIMITERS:
        with suppress(PinsapaError):
            _, regularity[delimiter] = _usual_width(_records(sample, delimiter))
    best = max(regularity, key=regularity.__getitem__)
    opening = fold("".join(sample)[:200])
    is_one_column = re.match(r"\W*respuestas?\W*?\n", opening) and "nombre" not in opening
    is_list = sum(map(_is_named_line, sample)) > len(sample) / 2
    return _NO_DELIMITER if is_one_column or is_list else best


def _is_named_line(line: str) -> bool:
    """As "Gil, Ana: París, creo", whose commas part no columns."""
    label, colon, _ = line[:MAX_LABEL].partition(": ")
    return bool(colon) and not re.search(r'[\t;|"]|,\S', label) and look(label) is Look.NAME


def _has_stray_quote(record: _Record, layout: _Layout, *, is_first: bool) -> bool:
    (first, *others), delimiter, width = record.lines, layout.delimiter, layout.width
    if not others:
        hides_columns = len(record.cells) < width <= first.count(delimiter) + 1 and not is_first
        return hides_columns or "\n" in record.cells[-1]
    try:
        # Only to see that each quote closes where its cell ends.
        trimmed = (re.sub(r'" +(?=[\t;,|\n])', '"', line) for line in record.lines)
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    if delimiter == _NO_DELIMITER:
        return any(
            look(split_label(line.strip('"\n'))[0]) is Look.NAME
            or any(
                mark in first and _is_row(line, first, _Layout(mark, 2, True))
                for mark in _DELIMITERS
            )
            for line in others[:_SAMPLE]
        )
    if not layout.is_full(first):  # Then what follows the closing quote is this row's own.
        others = [line for cell in record.cells for line in cell.split("\n")[1:]]
    return any(_is_row(line, first, layout) for line in others[:_SAMPLE])


def _is_row(line: str, first: str, layout: _Layout) -> bool:
    """Whether a line inside a quoted cell is rather a row, like the one that opened the cell."""
    delimiter, width = layout.delimiter, layout.width
    if delimiter not in line:
        return False
    cells = [cell.strip('" \n') for cell in line.split(delimiter, width)]
    is_alike = _shape(cells[0]) == _shape(first.partition(delimiter)[0].strip('" \n'))
    has_name = any(look(cell) is Look.NAME for cell in cells[:width])
    if layout.is_full(line):
        return is_alike or has_name
    return is_alike and has_name and (_tight(delimiter, line) > 0 or len(cells) >= width)


def _shape(cell: str) -> str:
    """Equal for two names, two dates or two list numbers."""
    if look(cell) is Look.NAME or (cell[:1].isupper() and look(cell) is Look.RARE):
        return "name"
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell[:MAX_LABEL]))


def _stray_quote(number: int, line: str) -> PinsapaError:
    return PinsapaError(
        f"En la línea {number} («{shorten(one_line(line), 60)}») hay unas comillas que parecen "
        "sin cerrar, y mezclarían varias celdas. Ciérralas o quítalas y envíame el archivo otra "
        "vez. Si están bien, envíamelo como Excel (XLSX)."
    )
