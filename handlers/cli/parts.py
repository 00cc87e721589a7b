"""Start-up steps that the bot and the terminal jobs share."""

from functools import partial

from bot.doctor import Doctor
from bot.language.models import Models
from bot.language.spelling import vocabulary
from bot.tasks import in_daemon_thread
from handlers.telegram.client import check_token, check_welfare_contact


async def finish_loading(models: Models) -> None:
    await in_daemon_thread(vocabulary)
    await in_daemon_thread(models.prepare)


def add_telegram_checks(doctor: Doctor) -> None:
    settings = doctor.settings
    doctor.front_end_checks += [
        partial(check_token, settings.token, settings.telegram_api_url),
        partial(check_welfare_contact, settings),
    ]
