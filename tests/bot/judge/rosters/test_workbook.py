"""Small files that unfold into huge ones are refused, with their cause."""

import io
import struct
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from bot.core.errors import PinsapaError
from bot.judge.rosters import workbook
from bot.judge.rosters.table import read_table
from tests.school import ROOT

TABLE = [["Nombre", "Respuesta"], ["Ana", "Lyon"]]
SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(*sheets, more_rows=""):
    """The table, with more cells for its sheet and then for others."""
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for cells in sheets or [{}]:
            sheet = book.add_worksheet()
            for number, row in enumerate(TABLE):
                sheet.write_row(number, 0, row)
            for place, text in cells.items():
                sheet.write(place, text)
    archive = zipfile.ZipFile(file)
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    return zipped(parts | {SHEET: parts[SHEET].replace("</sheetData>", f"{more_rows}</sheetData>")})


def far(column, row):
    return xlsx(more_rows=f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>')


def one_string_everywhere(rows, length=32_000):
    cells = (
        f'<row r="{n}">' + "".join(f'<c r="{c}{n}" t="s"><v>4</v></c>' for c in "ABCDE") + "</row>"
        for n in range(4, rows)
    )
    return xlsx({"A3": "x" * length}, more_rows="".join(cells))


def ods(rows, columns, text):
    def row(cells, times=1, across=1):
        filled = 'office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        written = "".join(
            f'<table:table-cell table:number-columns-repeated="{across}" '
            + (filled.format(cell) if cell else "/>")
            for cell in cells
        )
        return f'<table:table-row table:number-rows-repeated="{times}">{written}</table:table-row>'

    body = "".join(map(row, TABLE)) + row([text], rows, columns)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="A">{body}</table:table>',
        }
    )


def xls(*places):
    """A 7 in each place: BIFF8 records in the smallest compound file."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def opening(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        named = struct.pack("<64sHBB", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1)
        return named + struct.pack("<iii36xiQ", -1, -1, child, start, size)

    stream = opening(5) + record(0x85, struct.pack("<IHBBc", 37, 0, 1, 0, b"A")) + record(0xA)
    numbers = b"".join(record(0x203, struct.pack("<HHHd", *place, 0, 7)) for place in places)
    stream += opening(16) + numbers + record(0xA)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0
    )
    chain = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    entries = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = (header + bytes(4)).ljust(512, b"\xff") + chain.ljust(512, b"\xff")
    return sectors + entries.ljust(512, b"\0") + stream.ljust(4096, b"\0")


HUGE = {
    "one string everywhere": (lambda: one_string_everywhere(10_000), "tiene demasiado texto"),
    "much text that fits": (lambda: one_string_everywhere(100), "tiene demasiado texto"),
    "a cell far down": (lambda: far("BZ", 1048576), r"tiene demasiadas filas \(1048576,"),
    "a cell less far": (lambda: far("C", 900000), r"tiene demasiadas filas \(900000,"),
    "a cell far right": (lambda: far("XFD", 9000), r"tiene demasiadas columnas \(16384,"),
    "a zip bomb": (lambda: xlsx(more_rows=" " * 90_000_000), "demasiado texto"),
    "repeated cells": (lambda: ods(1_000_000, 90, "x"), r"tiene demasiadas filas \("),
    "repeated past any limit": (lambda: ods(1_000_000, 16_000, "x"), "tiene demasiadas col"),
    "repeated text": (lambda: ods(4000, 100, "x" * 30_000), "tiene demasiado texto"),
    "an old format": (lambda: xls((0, 0), (65_535, 255)), "demasiadas filas"),
    "a long CSV": (lambda: b"a;b\n" * 400_000, "tiene demasiadas filas"),
    "a wide CSV": (lambda: b"a;" * 2000, "tiene demasiadas columnas"),
    "an endless cell": (lambda: b"a" * 200_000, "tiene demasiado texto"),
}


@pytest.mark.parametrize("case", HUGE)
def test_a_huge_file_is_refused_with_its_cause(case):
    make, cause = HUGE[case]
    with pytest.raises(PinsapaError, match=cause):
        read_table(make())


def test_ordinary_workbooks_read_whatever_their_format_and_other_sheets():
    formatted = "".join(f'<row r="{n}"><c r="BZ{n}" s="0"/></row>' for n in (3, 1_048_576))
    assert read_table(xlsx(more_rows=formatted)) == TABLE
    assert read_table(xlsx({}, *[{"XFD9000": "x"}] * 20)) == TABLE
    assert read_table(ods(1_048_574, 1024, "")) == TABLE
    assert read_table(xls((0, 0), (1, 1))) == [["7", ""], ["", "7"]]


def test_a_damaged_workbook_is_not_called_large():
    for content in (xlsx()[:-99], xls((0, 0))[:700], zipped({"word/document.xml": "<a/>"})):
        with pytest.raises(PinsapaError, match="No puedo leer"):
            read_table(content)


@pytest.mark.parametrize("limit", ["MAX_MEMORY", "MAX_CPU_SECONDS"])
def test_the_reader_is_stopped_where_the_system_sets_it_no_limit(monkeypatch, limit):
    script = "import os; print(os.getpid(), flush=True)\nwhile True: pass"
    monkeypatch.setattr(workbook, "COMMAND", (sys.executable, "-c", script))
    monkeypatch.setattr(workbook, limit, 0)
    with pytest.raises(PinsapaError, match="demasiad"):
        read_table(xls((0, 0)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_bot_with_little_address_space_survives(tmp_path):
    script = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20, 200 * 2**20))
from bot.judge.rosters.table import PinsapaError, read_table
for path in sys.argv[1:]:
    try:
        print(read_table(pathlib.Path(path).read_bytes()))
    except PinsapaError as error:
        print(error)
"""
    files = {"text": one_string_everywhere(4000), "far": far("BZ", 1048576), "good": xlsx()}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", script, *(tmp_path / name for name in files)]
    text, rows, good = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert "tiene demasiado texto" in text
    assert "tiene demasiadas filas (" in rows
    assert good == str(TABLE)


def test_a_pile_of_accents_is_cut_before_it_is_composed():
    ((_, answer),) = read_table(("Ana;x" + "\u0301\u0316" * 20_000).encode())
    assert len(answer) < 1000
