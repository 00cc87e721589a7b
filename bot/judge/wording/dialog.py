"""The questions that guide a teacher through /juzga."""

from collections.abc import Sequence

from bot.core.identity import Person
from bot.core.reply import Block, Button, Reply, bold, compose, hint, line, quote
from bot.jobs.wording import LEAVE_DIALOG
from bot.judge.actions import AnswerStep, JudgeSample
from bot.judge.dialog import Dialog
from bot.judge.rosters.roster import MAX_ANSWERS
from bot.spanish.phrasing import count
from bot.spanish.text import fold, one_line, shorten

EXAMPLE = "Biología | ¿Qué es la mitosis? | Una célula se divide en dos iguales"
_USUAL_SUBJECTS = (
    "Matemáticas",
    "Lengua",
    "Geografía e Historia",
    "Biología",
    "Física y Química",
    "Inglés",
)
_WAY_OUT = hint("Para salir: /cancelar")
_NO_MEDIA = "📎 No puedo leer fotos, audios ni vídeos."

NOT_GRADED = compose(
    f"{_NO_MEDIA} No he corregido nada: envíame el /juzga otra vez, sin el adjunto y con toda la "
    "respuesta escrita."
)


def despite_media(question: Reply) -> Reply:
    return question.after(
        f"{_NO_MEDIA} Escríbeme lo que dicen. Si es un CSV o un Excel, envíamelo a este chat."
    )


def introduction(person: Person) -> Reply | None:
    if not person.is_staff:
        return None
    return compose(
        line("⚖️ ", bold("Para corregir"), ", envía /juzga y te guío, o todo de una vez:"),
        f"/juzga {EXAMPLE}",
        Button("⚖️ Corregir un ejemplo", JudgeSample()),
    )


def _subject_buttons(recent: Sequence[str]) -> list[list[Button]]:
    unique: dict[str, str] = {}
    for subject in (*recent, *_USUAL_SUBJECTS):
        if len(subject.encode()) <= 48:  # A button carries 64 bytes.
            unique.setdefault(fold(subject), subject)
    buttons = [Button(subject, AnswerStep("subject", subject)) for subject in unique.values()][:6]
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def _preview(dialog: Dialog) -> list[str | Block | Button]:
    entries = dialog.entries
    rows = [
        quote(
            bold(f"{entry.name}: ") if entry.name else "",
            shorten(entry.submission.answer, 200) or "(en blanco)",
        )
        for entry in entries[:3]
    ]
    return [
        f"He leído {count(len(entries), 'respuesta', 'respuestas')}. Empiezan así:",
        *rows,
        "Los nombres, en negrita, no llegan a la IA."
        if any(entry.name for entry in entries)
        else "No veo nombres: la IA leerá cada línea entera.",
        "Si no es lo que esperabas, envíame otra lista u otro archivo.",
        Button(
            f"✅ Corregir {count(len(entries), 'respuesta', 'respuestas')}", AnswerStep("confirm")
        ),
    ]


def ask(dialog: Dialog, recent_subjects: Sequence[str]) -> Reply:
    whole_class = (
        None
        if dialog.is_class or dialog.submission.answer
        else Button("👥 Toda la clase", AnswerStep("class"))
    )
    parts: Sequence[str | Block | Button | list[Button] | None]
    match dialog.step:
        case "subject":
            parts = [
                "⚖️ ¿De qué asignatura es? Elige una o escríbela.",
                *_subject_buttons(recent_subjects),
                whole_class,
            ]
        case "question":
            parts = [
                "¿Cuál es la pregunta? Si quieres, añade en otra línea «Solución: …» o «Curso: …».",
                whole_class,
            ]
        case "answer":
            question = quote(shorten(dialog.submission.question, 300))
            parts = [
                question,
                "¿Qué ha respondido el alumno o la alumna? Escríbelo, pégalo o reenvíamelo.",
                whole_class,
            ]
        case "reference":
            skip = (
                Button("Seguir sin solución", AnswerStep("reference")) if dialog.is_class else None
            )
            parts = [
                "📝 ¿Cuál es la solución? Me sirve para comprobar si la IA acierta.",
                skip,
            ]
        case "roster":
            parts = [
                "👥 Pega las respuestas, una por línea («Nombre: respuesta», o solo la respuesta), "
                f"o envíame el CSV o el Excel. Hasta {MAX_ANSWERS}."
            ]
        case "column":
            parts = [
                "¿En qué columna están las respuestas?",
                *(
                    Button(
                        shorten(one_line(f"{c.header or f'Columna {n + 1}'}: {c.cells[0]}"), 60),
                        AnswerStep("column", str(n)),
                    )
                    for n, c in enumerate(dialog.roster.columns[:40] if dialog.roster else ())
                ),
            ]
        case _:
            parts = _preview(dialog)
    return compose(*parts, _WAY_OUT, LEAVE_DIALOG)
