"""A CSV or a spreadsheet as rows of text."""

import re

import charset_normalizer

from bot.core.errors import PinsapaError
from bot.judge.rosters.delimited import Rows, read_delimited
from bot.judge.rosters.limits import (
    COLUMNS,
    MAX_COLUMNS,
    MAX_ROWS,
    ROWS,
    UNREADABLE,
    check_area,
    excess,
)
from bot.judge.rosters.workbook import SIGNATURES, read_workbook
from bot.spanish.text import tidy

MAX_BYTES = 2 * 1024 * 1024
TOO_BIG = "El archivo pasa de 2 MB, que es el máximo. Deja solo los nombres y las respuestas."


def decoded(content: bytes) -> str:
    match = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, enable_fallback=False
    ).best()
    if match is None or re.search(r"[\x00-\x08]|\A%PDF", str(match)):
        raise PinsapaError(UNREADABLE)
    return tidy(str(match))


def read_table(content: bytes) -> Rows:
    """Rows of one width, with the empty ones left out."""
    if len(content) > MAX_BYTES:
        raise PinsapaError(TOO_BIG)
    if not content.startswith(SIGNATURES):
        return rectangular(read_delimited(decoded(content)))
    return rectangular([[c and tidy(c).strip() for c in row] for row in read_workbook(content)])


def rectangular(rows: Rows) -> Rows:
    if not (rows := [row for row in rows if any(row)]):
        raise PinsapaError("El archivo está vacío.")
    if len(rows) > MAX_ROWS:
        raise excess(ROWS)
    width = max(position + 1 for row in rows for position, cell in enumerate(row) if cell)
    if width > MAX_COLUMNS:
        raise excess(COLUMNS)
    check_area(len(rows), width)
    return [[*row, *[""] * (width - len(row))][:width] for row in rows]
