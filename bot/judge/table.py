"""A CSV or a spreadsheet as rows of text."""

import csv
import io
import re
import zipfile
from collections import Counter

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook

from bot.errors import PinsapaError
from bot.language.text import fold, tidy

MAX_BYTES = 2 * 1024 * 1024
MAX_CELLS = 2_000_000
TOO_BIG = "El archivo pasa de 2 MB, que es el máximo. Deja solo los nombres y las respuestas."
UNREADABLE = "No puedo leer ese archivo. Envíame un CSV o un Excel (XLSX) sin contraseña."

Rows = list[list[str]]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", ",")
    if isinstance(value, bool):
        return "verdadero" if value else "falso"
    return tidy(str(value)).strip()


def _workbook(content: bytes) -> Rows:
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > 20 * MAX_BYTES:
            raise PinsapaError(TOO_BIG)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        sheet = max(sheets, key=lambda sheet: sheet.height > 1)  # The first with a table.
    except (CalamineError, zipfile.BadZipFile, ValueError) as error:
        raise PinsapaError(UNREADABLE) from error
    if sheet.height * sheet.width > MAX_CELLS:
        raise PinsapaError(TOO_BIG)
    return [[_cell(value) for value in row] for row in sheet.to_python()]


def decoded(content: bytes) -> str:
    match = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, enable_fallback=False
    ).best()
    if match is None or re.search(r"[\x00-\x08]|\A%PDF", str(match)):
        raise PinsapaError(UNREADABLE)
    return tidy(str(match))


def _delimited(text: str) -> Rows:
    text = re.sub(r"(?im)\A\"?sep=.\"?\s*\n|^```\w*$", "", text)

    def parse(delimiter: str) -> Rows:
        rows = csv.reader(
            io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True
        )
        return [[cell.strip() for cell in row] for row in rows]

    def regularity(rows: Rows) -> float:
        widths = Counter(len(row) for row in rows if any(row))
        width, count = (widths.most_common() or [(0, 0)])[0]
        return count / widths.total() if width > 1 else 0

    try:
        # In a tie commas lose: a Spanish sheet leaves the commas of its answers unquoted.
        options = [parse(delimiter) for delimiter in "\t;,|"]
        best = max(options, key=regularity)
        rows = best if regularity(best) >= 0.6 else None
        is_one_column = re.match(r"\W*respuestas?\W*?\n", fold(text)) and not (
            rows and "nombre" in fold(text[:200])
        )
        return parse("\x1f") if is_one_column or not rows else rows
    except csv.Error as error:
        raise PinsapaError(UNREADABLE) from error


def read_table(content: bytes) -> Rows:
    """Rows of one width, with the empty ones left out."""
    if len(content) > MAX_BYTES:
        raise PinsapaError(TOO_BIG)
    is_workbook = content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    rows = [
        row
        for row in (_workbook(content) if is_workbook else _delimited(decoded(content)))
        if any(row)
    ]
    if not rows:
        raise PinsapaError("El archivo está vacío.")
    width = max(position + 1 for row in rows for position, cell in enumerate(row) if cell)
    if width * len(rows) > MAX_CELLS:
        raise PinsapaError(TOO_BIG)
    return [[*row, *[""] * (width - len(row))][:width] for row in rows]
