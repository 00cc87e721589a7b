"""How far a workbook's filled cells reach, to say why it could not be read. Only an estimate."""

import io
import re
import zipfile
from contextlib import suppress

_MAX_SCANNED = 16 * 2**20
_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*+(?<!/)>')
_ODS_TAG = re.compile(rb"<table:table(-row|-cell|)(?=[ />])([^<>]*+)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,12})"')


def reach(content: bytes) -> tuple[int, int]:
    """The last filled row and column, or zeros if they cannot be told."""
    xml = _unzipped(content)
    return max(_xlsx_reach(xml), _ods_reach(xml))


def _unzipped(content: bytes) -> bytes:
    xml = bytearray()
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(content)) as book:  # It may be damaged.
        for part in book.infolist():
            is_sheet = "worksheets/" in part.filename or part.filename == "content.xml"
            if is_sheet and part.compress_type <= zipfile.ZIP_DEFLATED:  # Others have no bound.
                xml += book.open(part).read(_MAX_SCANNED - len(xml))
    return bytes(xml) if len(xml) < _MAX_SCANNED else b""


def _xlsx_reach(xml: bytes) -> tuple[int, int]:
    height, columns = 0, set()
    for cell in _XLSX_CELL.finditer(xml):
        height = max(height, int(cell[2]))
        columns.add(cell[1])
    return height, max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _ods_reach(xml: bytes) -> tuple[int, int]:
    height = width = row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        times = int(repeats[1]) if (repeats := _ODS_REPEATS.search(tag[2])) else 1
        if not tag[1]:
            row = 0
        elif tag[1] == b"-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in tag[2]:
                height, width = max(height, row), max(width, column)
    return height, width
