"""A class's verdicts as a coloured workbook, in the order they came."""

import io
from collections.abc import Callable

import xlsxwriter

from bot.core.reply import compose
from bot.judge.batch import Batch, Entry
from bot.judge.wording import audit
from bot.judge.wording.verdict import LIGHTS

_OWN = "Tu veredicto"
_DOUBT = "#FFF2A8"
_COLOURS = {"Sí": "#C6EFCE", "Más o menos": "#FFD8A8", "No": "#FFC7CE", "Sin veredicto": "#E7E6E6"}


def reason_to_review(entry: Entry) -> str | None:
    verdict = entry.verdict
    if not entry.submission.answer:
        return "está en blanco"
    if not verdict or verdict.error:
        return f"no se ha corregido. {verdict.error if verdict else ''}".rstrip(". ")
    return verdict.doubt or ("la IA no ha seguido el formato" if verdict.needs_review else None)


_COLUMNS: dict[str, tuple[int, Callable[[Entry], str]]] = {
    "Nombre": (22, lambda entry: entry.name),
    "Respuesta": (50, lambda entry: entry.submission.answer),
    "Correcta": (14, lambda entry: LIGHTS[entry.reading.correct][1]),
    "Clara": (14, lambda entry: LIGHTS[entry.reading.clear][1]),
    "Revisar": (34, lambda entry: f"⚠️ Revísala: {why}" if (why := reason_to_review(entry)) else ""),
    "Explicación": (44, lambda entry: entry.reading.explanation),
    _OWN: (14, lambda _: ""),
    "Asignatura": (14, lambda entry: entry.submission.subject),
    "Pregunta": (30, lambda entry: entry.submission.question),
    "Solución": (30, lambda entry: entry.submission.reference),
    "Auditoría": (30, lambda e: compose(*audit.blocks(e.verdict)).text if e.verdict else ""),
}


def _style(header: str, value: str, entry: Entry) -> dict[str, object]:
    """The long columns after the teacher's own do not wrap, to keep the rows low."""
    headers = list(_COLUMNS)
    style = {"valign": "top", "text_wrap": headers.index(header) < headers.index(_OWN)}
    is_doubted_green = header == "Correcta" and value == "Sí" and reason_to_review(entry)
    if is_doubted_green or (header == "Revisar" and value):
        return style | {"bg_color": _DOUBT}
    return style | ({"bg_color": _COLOURS[value]} if header in ("Correcta", "Clara") else {})


def spreadsheet(batch: Batch) -> bytes:
    output, last_row = io.BytesIO(), len(batch.entries)
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Corrección")
        sheet.write_row(0, 0, ["N.º", *_COLUMNS], book.add_format({"bold": True}))
        sheet.write_column(1, 0, range(1, last_row + 1), book.add_format({"valign": "top"}))
        for column, (header, (width, cell)) in enumerate(_COLUMNS.items(), 1):
            sheet.set_column(column, column, width)
            for row, entry in enumerate(batch.entries, 1):
                style = book.add_format(_style(header, value := cell(entry), entry))
                sheet.write_string(row, column, value, style)  # Never a formula, even after "=".
        own = list(_COLUMNS).index(_OWN) + 1
        choices = {"validate": "list", "source": list(_COLOURS)[:3], "show_error": False}
        sheet.data_validation(1, own, last_row, own, choices)
        sheet.autofilter(0, 0, last_row, len(_COLUMNS))
        sheet.freeze_panes(1, 2)
    return output.getvalue()
