"""A class's progress, and its summary."""

import math
from collections import Counter

from bot.judge.batch import Batch
from bot.language.text import one_line, shorten
from bot.reply import Block, File, Reply, bold, compose, italic, line
from bot.requests import Request
from bot.wording import common
from bot.wording.judge import ADVISORY, LIGHTS, ONLY_THE_AI, heading
from bot.wording.spreadsheet import reason_to_review, spreadsheet

MAX_LISTED = 12
_KEEP_IT = "Guarda el archivo: al entregártelo borro los nombres."


def _time_left(seconds: float | None) -> str:
    if not seconds:
        return ""
    minutes = math.ceil(seconds / 60)
    return f" · quedan unos {minutes} min" if minutes > 1 else " · queda menos de un minuto"


def _progress(request: Request, batch: Batch) -> Reply:
    done, total = len(batch.verdicts), len(batch.entries)
    bar = ("▓" * (10 * done // total)).ljust(10, "░")
    return compose(
        heading(batch.entries[0].submission),
        f"{bar} {done} de {total}{_time_left(batch.seconds_left)}",
        batch.waiting_for and f"⚠️ {batch.waiting_for} Seguiré en cuanto vuelva.",
        common.cancel(request),
        progress=done / total,
    )


def _to_review(batch: Batch) -> list[Block]:
    lines = [
        line(
            f"⚠️ {number}. ",
            bold(shorten(entry.name or one_line(entry.submission.answer), 40)),
            f": {reason}.",
        )
        for number, entry in enumerate(batch.entries, 1)
        if (reason := reason_to_review(entry))
    ]
    if not lines:
        return []
    more = [line(f"… y {len(lines) - MAX_LISTED} más en el archivo.")] if lines[MAX_LISTED:] else []
    return [line(bold(f"Revisa primero ({len(lines)}):")), *lines[:MAX_LISTED], *more]


def render(request: Request, batch: Batch) -> Reply:
    if request.state == "running":
        return _progress(request, batch)
    asked = batch.entries[0].submission
    judged = sum(bool(verdict.reading) for verdict in batch.verdicts)
    is_unchecked = not asked.reference and any(verdict.calls for verdict in batch.verdicts)
    counts = Counter(entry.reading.correct for entry in batch.entries)
    tallies = [
        f"{icon} {word}: {counts[light]}"
        for light, (icon, word) in LIGHTS.items()
        if light or counts[light]
    ]
    return compose(
        heading(asked),
        common.why_stopped(request, batch.waiting_for),
        line(bold(f"Corregidas {judged} de {len(batch.entries)}")),
        " · ".join(tallies),
        *_to_review(batch),
        line(italic(ONLY_THE_AI)) if is_unchecked else None,
        line(italic(f"{ADVISORY}.")),
        common.button(f"🔄 Corregir lo que falta ({batch.unmarked})", "retry", request)
        if batch.unmarked
        else None,
        file=File("correccion.xlsx", spreadsheet(batch), _KEEP_IT, f"resend:{request.id}"),
        manner="anew",
    )
