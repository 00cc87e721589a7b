"""A class's progress, its summary and its spreadsheet."""

import io
from collections import Counter

import xlsxwriter

from bot.judge.batch import Batch, Entry
from bot.judge.verdict import Reading
from bot.language.text import one_line, shorten
from bot.reply import File, Reply, bold, compose, italic, line
from bot.requests import Request
from bot.wording import common
from bot.wording.judge import ADVISORY, LIGHTS, ONLY_THE_AI, audit_blocks, heading

MAX_LISTED = 12
_COLOURS = {"Sí": "#C6EFCE", "Más o menos": "#FFD8A8", "No": "#FFC7CE", "Sin veredicto": "#E7E6E6"}
_WIDTHS = {
    "N.º": 5,
    "Nombre": 22,
    "Respuesta": 50,
    "Correcta": 14,
    "Clara": 14,
    "Revisar": 34,
    "Explicación de la IA": 44,
    "Tu veredicto": 14,
    "Asignatura": 14,
    "Pregunta": 30,
    "Solución": 30,
    "Auditoría": 30,
}


def _reading(entry: Entry) -> Reading:
    return (entry.verdict and entry.verdict.reading) or Reading()


def _to_review(entry: Entry) -> str | None:
    verdict = entry.verdict
    if not verdict or verdict.error:
        return (
            "está en blanco"
            if not entry.submission.answer
            else f"no se ha corregido{f'. {verdict.error}' if verdict else ''}".rstrip(".")
        )
    return verdict.doubt or ("el modelo no ha seguido el formato" if verdict.needs_review else None)


def render(request: Request, batch: Batch) -> Reply:
    top = heading(batch.entries[0].submission)
    done, total = len(batch.verdicts), len(batch.entries)
    if request.state == "running":
        bar = "▓" * (10 * done // total) + "░" * (10 - 10 * done // total)
        seconds = batch.seconds_left
        left = (
            ""
            if not seconds
            else " · queda menos de un minuto"
            if seconds < 60
            else f" · quedan unos {seconds / 60 + 0.5:.0f} min"
        )
        away = f"⚠️ {batch.waiting_for} Seguiré en cuanto vuelva." if batch.waiting_for else None
        return compose(
            top,
            f"{bar} {done} de {total}{left}",
            away,
            common.cancel(request),
            progress=done / total,
        )

    counts = Counter(_reading(entry).correct for entry in batch.entries)
    doubtful = [
        line(
            f"⚠️ {number}. ",
            bold(shorten(entry.name or one_line(entry.submission.answer), 40)),
            f": {reason}.",
        )
        for number, entry in enumerate(batch.entries, 1)
        if (reason := _to_review(entry))
    ]
    return compose(
        top,
        line(
            bold(
                f"Corregidas {total - sum(not v.reading for v in batch.verdicts) - (total - done)} de {total}"
            ),
            " (cancelado)" if request.stopped == "cancelled" else "",
        ),
        " · ".join(
            f"{icon} {word}: {counts[light]}"
            for light, (icon, word) in LIGHTS.items()
            if light or counts[light]
        ),
        line(bold(f"Revisa primero ({len(doubtful)}):")) if doubtful else None,
        *doubtful[:MAX_LISTED],
        f"… y {len(doubtful) - MAX_LISTED} más en el archivo."
        if len(doubtful) > MAX_LISTED
        else None,
        None if batch.entries[0].submission.reference else line(italic(ONLY_THE_AI)),
        line(italic(f"{ADVISORY}. Guarda el archivo: al entregártelo borro los nombres.")),
        file=File("correccion.xlsx", spreadsheet(batch)),
        manner="anew",
    )


def spreadsheet(batch: Batch) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Corrección")
        plain = {"valign": "top", "text_wrap": True, "num_format": "@"}
        text, folded = book.add_format(plain), book.add_format({"valign": "top"})
        coloured = {
            word: book.add_format(plain | {"bg_color": colour}) for word, colour in _COLOURS.items()
        }
        warning, header = (
            book.add_format(plain | {"bg_color": "#FFF2A8"}),
            book.add_format({"bold": True}),
        )
        for column, (name, width) in enumerate(_WIDTHS.items()):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, name, header)
        for row, entry in enumerate(batch.entries, 1):
            reading, asked, reason = _reading(entry), entry.submission, _to_review(entry)
            correct, clear = LIGHTS[reading.correct][1], LIGHTS[reading.clear][1]
            audit = compose(*audit_blocks(entry.verdict)).text if entry.verdict else ""
            cells = [
                *((entry.name, text), (asked.answer, text)),
                *(
                    (correct, warning if reason and reading.correct == "si" else coloured[correct]),
                    (clear, coloured[clear]),
                ),
                (f"⚠️ Revísala: {reason}", warning) if reason else ("", text),
                *((reading.explanation, text), ("", text)),
                *(
                    (value, folded)
                    for value in (asked.subject, asked.question, asked.reference, audit)
                ),
            ]
            sheet.write_number(row, 0, row, folded)
            for column, (value, style) in enumerate(cells, 1):
                sheet.write_string(row, column, value, style)  # Never a formula, even after "=".
        own = list(_WIDTHS).index("Tu veredicto")
        choices = {"validate": "list", "source": list(_COLOURS)[:3], "show_error": False}
        sheet.data_validation(1, own, len(batch.entries), own, choices)
        sheet.autofilter(0, 0, len(batch.entries), len(_WIDTHS) - 1)
        sheet.freeze_panes(1, 2)
    return output.getvalue()
