"""The process that opens a workbook: its bytes come in, and its first table goes out as JSON.

It is run as a script and imports nothing of the bot's, to start in a few hundredths of a second.
"""

import io
import json
import os
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook

MAX_CELLS = 2_000_000  # Empty ones too, up to the furthest that is filled.
MAX_CHARACTERS = 5_000_000
MAX_ADDRESS_SPACE = 600 * 2**20


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", ",")
    if isinstance(value, bool):
        return "verdadero" if value else "falso"
    return str(value)


def _first_table(book: CalamineWorkbook) -> CalamineSheet:
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    first = next(sheets)
    return first if first.height > 1 else next((s for s in sheets if s.height > 1), first)


def _contents(sheet: CalamineSheet) -> dict[str, object]:
    """The sheet's size and, unless there is too much in them, its filled rows."""
    size: dict[str, object] = {"height": sheet.height, "width": sheet.width}
    if sheet.height * sheet.width > MAX_CELLS:
        return size
    rows, characters = [], 0
    for values in sheet.iter_rows() if sheet.height else ():
        if values.count("") < len(values):
            rows.append([_cell(value) for value in values[-sheet.width :]])
            characters += sum(map(len, rows[-1]))
            if characters > MAX_CHARACTERS:
                return size
    return size | {"rows": rows}


def main() -> None:
    if sys.platform == "linux":  # In case the bot is too busy to watch, or dies.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The bot's own limit is lower.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_ADDRESS_SPACE, MAX_ADDRESS_SPACE))
    # On Windows, the process that the bot started may be only a launcher for this one.
    print(os.getpid(), flush=True)  # noqa: T201
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(json.dumps(_contents(_first_table(book)), ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
