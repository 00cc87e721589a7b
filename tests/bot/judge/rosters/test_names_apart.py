"""However a list is written, no pupil's name ends up in another's answer."""

import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.core.errors import PinsapaError
from bot.judge.rosters.roster import from_list, from_table
from bot.judge.rosters.table import read_table

NAMES = [
    "Nombre Apellido (3ºB)",
    "Luis Pérez [3.º B]",
    "Luis Pérez 3ºB",
    "Luis - 3º ESO B",
    "3ºB - Luis",
    "Luis (n.º 12)",
    "Luis 2",
    "Pérez de la Fuente, José Luis",
    "PÉREZ GIL, LUIS",
    "Mª del Mar O'Neill-Sáez",
    "Fátima El Amrani",
    "J. M. Pérez",
    "L.P.",
    "luis pérez",
    "xoel nogueira",
    "Wei Su",
    "Luis 😎",
    "Alumno 7",
    "luis@centro.example",
    "+34 600 00 00 00",
]
MARKS = ["", "7. ", "7) ", "7.", "- ", "• ", "b) ", "  "]
STAMPS = ["[2/1 10:03] ", "[10:03, 2/1/2027] ", "[2/1/27, 9:03:12\u202fp. m.] ", "2/1/27, 10:03 - "]
SEPARATORS = [": ", ":", " : ", " - ", " – ", "—", "\t", ":\t", " | ", " -> ", " → "]


def pairs(roster):
    (column,) = roster.columns
    return list(zip(roster.names, column.cells, strict=True))


def from_file(text):
    return pairs(from_table(read_table(text.encode()), question=""))


@given(
    st.lists(
        st.tuples(
            st.sampled_from(NAMES),
            st.sampled_from(MARKS + STAMPS),
            st.sampled_from(SEPARATORS),
            st.sampled_from(["Lyon", "1492", "no: nunca", "dos\nCausas: el hambre\ny la deuda"]),
        ),
        min_size=2,
        max_size=6,
    ),
    st.sampled_from(["\n", "\n\n", "\r\n"]),
)
def test_an_untidy_list_reads_as_a_clean_one(pupils, gap):
    lines = [f"{mark}{name}{separator}{answer}" for name, mark, separator, answer in pupils]
    try:
        read = pairs(from_list(gap.join(["Ana: París", *lines])))
    except PinsapaError as error:
        assert "xoel nogueira" in str(error)  # noqa: PT017
    else:
        assert read == [("Ana", "París"), *((name, answer) for name, *_, answer in pupils)]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Gil; París\nLuis Sanz; Lyon",
        "Ana Gil = París\nLuis Sanz = Lyon",
        "Ana Gil. París\nLuis Sanz. Lyon",
        "1 Ana Gil: París\n2 - Luis Sanz: Lyon",
        "✅ Ana Gil: París\n👉Luis Sanz: Lyon",
        "*Ana Gil:* París\n**Luis Sanz**: Lyon",
        "Ana Gil\nParís\n\nLuis Sanz\nLyon",
        "Ana Gil, [2/1/27 10:03]\nParís\n\nLuis Sanz, [2/1/27 10:04]\nLyon",
        "Nombre: Ana Gil\nRespuesta: París\nNombre: Luis Sanz\nRespuesta: Lyon",
        "Nombre\tGrupo\tRespuesta\nAna Gil\t3ºB\tParís\nLuis Sanz\t3ºB\tLyon",
        "Respuestas de 3ºB:\nAna Gil: París\nLuis Sanz: Lyon",
    ],
)
def test_other_ways_to_write_a_list(text):
    assert pairs(from_list(text)) == [("Ana Gil", "París"), ("Luis Sanz", "Lyon")]


@pytest.mark.parametrize(
    "more",
    [
        "Causas: el hambre\nConsecuencias: la república",
        "Causas de la Revolución Francesa: el hambre",
        "Por ejemplo: el pan\nLos más pobres fueron: los campesinos",
        "- Clero: rezaba\n- Nobleza: luchaba",
        "El clero: rezaba\nLa nobleza: luchaba",
        "1. hambre\n2. deuda",
        "CH4 + 2O2 -> CO2 + 2H2O\n-x·ln x - x",
        "1789: toma de la Bastilla\nLuis XVI fue guillotinado",
        "x = 3\nÁrea = 9 - 2\nAdemás, es par",
        "Los Reyes Católicos la conquistaron.\nDespués llegó Carlos.",
    ],
)
def test_an_answer_may_take_several_lines(more):
    assert pairs(from_list(f"Ana Gil: así\n{more}\nLuis Sanz: no sé")) == [
        ("Ana Gil", f"así\n{more}"),
        ("Luis Sanz", "no sé"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Marta Ruiz Lyon",
        "Marta Ruiz",
        "marta, lyon",
        "Marta Ruiz (3ºB) es la de Lyon",
        "Xoel Nogueira; Lyon",
        "Respuesta de Marta: Lyon",
        "Marta no vino: nada",
        "Xoel no vino: nada",
        "Respuesta de Xoel: Lyon",
        "Cordero: Lyon",
        "Mitosis: una división",
        "2/1/27, 10:03 - Marta salió del grupo",
    ],
)
def test_a_line_that_may_be_anothers_is_named(line):
    with pytest.raises(PinsapaError, match="línea 3 "):
        from_list(f"Ana Gil: París\n\n{line}\nLuis Sanz: Niza")


@pytest.mark.parametrize(
    "answers",
    [
        ["CH4 + O2 -> CO2", "C₃H₈ → CO₂"],
        ["Sí, flota", "No, se hunde"],
        ["Felipe II: el rey", "no sé"],
    ],
)
def test_answers_with_no_names_stay_whole(answers):
    assert pairs(from_list("\n".join(answers))) == [("", answer) for answer in answers]


def test_a_list_that_lost_its_line_breaks_is_refused():
    with pytest.raises(PinsapaError, match="una sola línea"):
        from_list("Ana: París; Luis: Lyon")


def test_a_list_saved_as_a_file_reads_as_if_pasted():
    assert from_file("Gil, Ana: París\nSanz, Luis (3ºB): Lyon\nCausas: dos\n") == [
        ("Gil, Ana", "París"),
        ("Sanz, Luis (3ºB)", "Lyon\nCausas: dos"),
    ]


PUPILS = ["Ana Gil", "luis", "Xoel (3ºB)", "Marta Ruiz"]
QUOTE = st.tuples(st.integers(0, len(PUPILS)), st.integers(0, 2), st.sampled_from(['"{}', '{}"']))


@given(
    st.lists(QUOTE, min_size=1, max_size=3),
    st.sampled_from([",", ";", "\t", "; "]),
    st.sampled_from([(0, 1), (1, 0), (2, 0, 1), (0, 1, 2)]),
)
@example([(0, 1, '"{}'), (4, 0, '{}"')], ",", (0, 1))
def test_a_stray_quote_never_joins_two_rows(quotes, delimiter, order):
    rows = [["Nombre", "Respuesta", "Fecha"], *([name, "el mar", "2/1/27"] for name in PUPILS)]
    for row, column, quote in quotes:
        rows[row][column] = quote.format(rows[row][column])
    text = "\n".join(delimiter.join(row[n] for n in order) for row in rows)
    try:
        table = read_table(text.encode())
    except PinsapaError as error:
        assert "comillas" in str(error)  # noqa: PT017
    else:
        assert len(table) == len(rows)


@pytest.mark.parametrize(
    "later",
    ["Lyon", 'Lyon"', '"Lyon"', 'la "de" Lyon', pytest.param("Lyon\n" * 30_000, id="endless")],
)
def test_the_line_of_an_unclosed_quote_is_named(later):
    with pytest.raises(PinsapaError, match=r"línea 3 \(«Ana;\"París»\)"):
        from_file(f'sep=;\nNombre;Respuesta\nAna;"París\nLuis;{later}\n')


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_quoted_answer_may_take_several_lines(delimiter, order):
    expected = [
        ("Ana", 'Dijo "no", creo.\nCausas: hambre, deuda; guerra\nPrimero, el pan\n1,5 kg'),
        ("Luis", "dos\nCristóbal Colón llegó en 1492, creo"),
    ]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(
        row[::order] for row in [("Nombre", "Respuesta"), *expected]
    )
    assert from_file(file.getvalue()) == expected
