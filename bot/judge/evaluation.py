"""Answers with known marks, to measure the school's own model."""

import re
from dataclasses import dataclass
from pathlib import Path

from bot.core.errors import PinsapaError
from bot.judge.checks.finding import Light
from bot.judge.rosters.roster import MAX_ANSWERS
from bot.judge.rosters.table import read_table
from bot.judge.submission import NAMES, Submission
from bot.spanish.text import bare

BUNDLED = Path(__file__).with_name("evaluation.csv")

_HEADERS = {
    "subject": "asignatura|materia",
    "question": "pregunta|enunciado",
    "reference": "solucion|respuesta (modelo|correcta)",
    "answer": "respuesta( del alumno)?",
    "expected": "esperad[oa]|tu veredicto|veredicto esperado",
}
_MARKS: dict[str, Light] = {
    **dict.fromkeys(("si", "bien", "correcta", "verde"), "si"),
    **dict.fromkeys(("mas o menos", "parcial", "regular", "naranja"), "parcial"),
    **dict.fromkeys(("no", "mal", "incorrecta", "rojo"), "no"),
}


@dataclass(frozen=True, slots=True)
class Marked:
    submission: Submission
    expected: Light


def read_marked(content: bytes) -> list[Marked]:
    """A table with a mark for each answer. A class's results file is one, once filled in."""
    rows = read_table(content)
    found = [
        {
            name: position
            for position, cell in enumerate(row)
            for name, header in _HEADERS.items()
            if re.fullmatch(header, bare(cell))
        }
        for row in rows[:10]
    ]
    columns = max(found, key=len)
    for name in ("question", "answer", "expected"):
        if name not in columns:
            raise PinsapaError(
                f"Al archivo le falta la columna «{NAMES.get(name, 'esperado» o «tu veredicto')}»."
            )
    marked = []
    for row in rows[found.index(columns) + 1 :]:
        cells = {name: row[position] for name, position in columns.items()}
        if mark := cells.pop("expected"):
            if bare(mark) not in _MARKS:
                raise PinsapaError(f"No entiendo la nota «{mark}»: usa Sí, Más o menos o No.")
            marked.append(Marked(Submission(**cells), _MARKS[bare(mark)]))
    if not 0 < len(marked) <= MAX_ANSWERS:
        raise PinsapaError(
            f"Hay {len(marked)} respuestas con nota, y hacen falta entre 1 y {MAX_ANSWERS}."
        )
    return marked
