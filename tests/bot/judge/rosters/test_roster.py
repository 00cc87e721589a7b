import csv
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import PinsapaError
from bot.judge.batch import Batch, Entry
from bot.judge.evaluation import BUNDLED, read_marked
from bot.judge.rosters.roster import from_list, from_table
from bot.judge.rosters.table import read_table
from bot.judge.submission import Submission
from bot.judge.wording.spreadsheet import spreadsheet

QUESTION = "¿Qué es un río?"
EXPECTED = [("Íñigo", "Agua que corre, baja y llega al mar"), ("Begoña", "Un cauce")]


def pairs(roster):
    (column,) = roster.columns
    return list(zip(roster.names, column.cells, strict=True))


def from_file(content):
    return pairs(from_table(read_table(content), QUESTION))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Respuesta\r\nÍñigo;Agua que corre, baja y llega al mar\r\nBegoña;Un cauce\r\n",
        "sep=;\nExamen de 2.º B;\n;\nAlumno/a;Respuesta\n\nÍñigo;Agua que corre, baja y llega al "
        "mar\n;\nBegoña;Un cauce",
        f'Marca temporal,Nombre y apellidos,Puntuación,{QUESTION}\n1/2/27,Íñigo,0,"Agua que '
        'corre, baja y llega al mar"\n1/2/27,Begoña,0,Un cauce',
        "Nombre\tEstado\tCalificación/10,00\tPregunta 1\tRespuesta 1\tRespuesta correcta 1\n"
        "Íñigo\tFinalizado\t-\tRío\tAgua que corre, baja y llega al "
        "mar\tx\nBegoña\tFinalizado\t-\tRío\tUn cauce\tx",
        "Íñigo;Agua que corre, baja y llega al mar\nBegoña;Un cauce",
    ],
)
def test_exports_read_alike(text, encoding):
    assert from_file(text.encode(encoding)) == EXPECTED


def test_one_column_keeps_its_commas():
    assert from_file(b"Respuesta\n0,5\n1,5\n") == [("", "0,5"), ("", "1,5")]


def test_a_workbooks_numbers_read_as_typed():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(
            [["Control"], [], ["Nombre", "Respuesta"], ["Ana", 1492], ["Luis", 0.5]]
        ):
            sheet.write_row(row, 1, cells)
    assert from_file(file.getvalue()) == [("Ana", "1492"), ("Luis", "0,5")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[2/1 10:03] Ana: sí\n[2/1 10:04] Luis: no", [("Ana", "sí"), ("Luis", "no")]),
        ("Ana, París\nLuis, Lyon", [("Ana", "París"), ("Luis", "Lyon")]),
        ("1. Ana Gil: sí\n2. luis: no: nunca", [("Ana Gil", "sí"), ("luis", "no: nunca")]),
        (
            "Ana: dos tipos\nrojos y\nblancos\nLuis - uno",
            [("Ana", "dos tipos\nrojos y\nblancos"), ("Luis", "uno")],
        ),
        (
            "un cauce\n3,5\nhay dos: este y aquel",
            [("", "un cauce"), ("", "3,5"), ("", "hay dos: este y aquel")],
        ),
    ],
)
def test_pasted_lists(text, expected):
    assert pairs(from_list(text)) == expected


@given(
    st.lists(st.text('añ ,;"\n=1', max_size=20).map(lambda t: f"x{t}x"), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_any_answers_survive_a_csv_and_then_the_report(answers, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(
        [["Nombre", "Respuesta"], *(["Ana", a] for a in answers)]
    )
    assert [answer for _, answer in from_file(file.getvalue().encode())] == answers
    report = spreadsheet(Batch(tuple(Entry("=A1", Submission("s", "q", f"={a}")) for a in answers)))
    assert [row[1:3] for row in read_table(report)[1:]] == [["=A1", f"={a}"] for a in answers]


def test_marked_files():
    assert {case.expected for case in read_marked(BUNDLED.read_bytes())} == {"si", "parcial", "no"}
    with pytest.raises(PinsapaError, match="«7»"):
        read_marked(b"Pregunta;Respuesta;Esperado\na;b;7")
    with pytest.raises(PinsapaError, match="«esperado»"):
        read_marked(b"Pregunta;Respuesta\na;b")


def test_a_blank_answer_is_no_header_and_a_heading_is_no_pupil():
    table = read_table(b"Ana;un cauce\nLuis;\nMarta;el agua\n")
    assert from_table(table, question="").names == ("Ana", "Luis", "Marta")
    assert pairs(from_list("Respuestas:\nuno\ndos")) == [("", "uno"), ("", "dos")]
