"""What any job may have to say."""

from bot.core.reply import Button, File, Reply, compose
from bot.jobs.dialogs import Leave
from bot.jobs.job import Again, Cancel, Job, Work

STOPPED = {
    "cancelled": "✖️ Cancelado.",
    "late": "⏱ Ha tardado demasiado y lo he dejado.",
    "failed": "⚠️ Algo ha fallado por mi parte.",
}
LEAVE_DIALOG = Button("✖️ Cancelar", Leave())


def cancel(job: Job[Work]) -> Button:
    return Button("✖️ Cancelar", Cancel(job.id))


def retry(job: Job[Work], label: str = "Reintentar") -> Button:
    return Button(f"🔄 {label}", Again(job.id), purpose="retry")


def waiting(place: int) -> str:
    return f"⏳ En cola para la IA: puesto {place}."


def why_stopped(job: Job[Work], error: str | None = None) -> str | None:
    return STOPPED[job.stopped] if job.stopped else error and f"⚠️ {error}"


def problem(error: Exception) -> Reply:
    return compose(f"⚠️ {error}")


def not_sent(file: File) -> Reply:
    again = Button("📎 Reenviar", file.action) if file.action else None
    return compose(f"⚠️ Telegram no me ha dejado enviarte el archivo {file.name}.", again)
