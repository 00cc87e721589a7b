"""/estado: the doctor's checks as a job."""

from datetime import datetime

from bot.app.doctor import Checkup, Doctor
from bot.core.identity import Role
from bot.core.reply import Block, Reply, bold, compose, line
from bot.jobs.feature import Command, Decision, Feature, JobKind, Turn
from bot.jobs.job import Job
from bot.jobs.stored import Jobs
from bot.jobs.wording import STOPPED
from bot.spanish.phrasing import count

_LEVELS = {"ok": "✅", "warning": "⚠️", "fault": "❌"}


def checks(checkup: Checkup) -> list[Block]:
    return [line(f"{_LEVELS[c.level]} ", bold(c.name), f": {c.detail}") for c in checkup.checks]


def _render(job: Job[Checkup]) -> Reply:
    checkup = job.work
    if not checkup.checks:
        return compose(STOPPED[job.stopped] if job.stopped else "🩺 Comprobando…")
    today = checkup.today
    return compose(
        *checks(checkup),
        None
        if today is None
        else f"📊 En cola: {checkup.waiting}. Hoy: "
        f"{count(today.get('search', 0), 'búsqueda', 'búsquedas')}, "
        f"{count(today.get('verdict', 0), 'corrección', 'correcciones')} y "
        f"{count(today.get('batch', 0), 'clase', 'clases')}.",
    )


def feature(doctor: Doctor, jobs: Jobs) -> Feature:
    async def status(turn: Turn) -> Decision:
        midnight = datetime.now().astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
        return await jobs.accept(turn, Checkup(await jobs.counts_since(midnight.timestamp())))

    return Feature(
        {"estado": Command(Role.ADMIN, status, "Comprobar que todo funciona")},
        jobs=[JobKind("checkup", Checkup, lambda checkup, _: doctor.run(checkup), _render)],
    )
