"""A class's progress, and its summary."""

import math
from collections import Counter

from bot.core.reply import Block, File, Reply, bold, compose, italic, line
from bot.jobs import wording as jobs
from bot.jobs.job import Job, Resend
from bot.judge.batch import Batch
from bot.judge.wording.spreadsheet import reason_to_review, spreadsheet
from bot.judge.wording.verdict import ADVISORY, LIGHTS, ONLY_THE_AI, heading
from bot.spanish.text import one_line, shorten

MAX_LISTED = 12
_KEEP_IT = "Guarda el archivo: al entregártelo borro los nombres."


def _time_left(seconds: float | None) -> str:
    if not seconds:
        return ""
    minutes = math.ceil(seconds / 60)
    return f" · quedan unos {minutes} min" if minutes > 1 else " · queda menos de un minuto"


def _progress(job: Job[Batch], batch: Batch) -> Reply:
    done, total = len(batch.verdicts), len(batch.entries)
    bar = ("▓" * (10 * done // total)).ljust(10, "░")
    return compose(
        heading(batch.entries[0].submission),
        f"{bar} {done} de {total}{_time_left(batch.seconds_left)}",
        batch.waiting_for and f"⚠️ {batch.waiting_for} Seguiré en cuanto vuelva.",
        jobs.cancel(job),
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


def render(job: Job[Batch]) -> Reply:
    batch = job.work
    if job.state == "running":
        return _progress(job, batch)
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
        jobs.why_stopped(job, batch.waiting_for),
        line(bold(f"Corregidas {judged} de {len(batch.entries)}")),
        " · ".join(tallies),
        *_to_review(batch),
        line(italic(ONLY_THE_AI)) if is_unchecked else None,
        line(italic(f"{ADVISORY}.")),
        jobs.retry(job, f"Corregir lo que falta ({batch.unmarked})") if batch.unmarked else None,
        file=File("correccion.xlsx", spreadsheet(batch), _KEEP_IT, Resend(job.id)),
        manner="anew",
    )
