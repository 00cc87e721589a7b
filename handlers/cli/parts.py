"""Start-up steps that the bot and the terminal jobs share."""

import asyncio
from concurrent.futures import Future
from functools import partial
from threading import Thread

from bot.doctor import Doctor
from bot.language.models import Models
from bot.language.spelling import vocabulary
from handlers.telegram.client import check_token, check_welfare_contact


async def finish_loading(models: Models) -> None:
    """In a daemon thread, so that Ctrl-C need not wait for a download."""
    prepared: Future[None] = Future()
    prepared.set_running_or_notify_cancel()

    def prepare() -> None:
        try:
            vocabulary()
            models.prepare()
        finally:
            prepared.set_result(None)

    Thread(target=prepare, daemon=True).start()
    await asyncio.wrap_future(prepared)


def add_telegram_checks(doctor: Doctor) -> None:
    settings = doctor.settings
    doctor.front_end_checks += [
        partial(check_token, settings.token, settings.telegram_api_url),
        partial(check_welfare_contact, settings),
    ]
