"""Run the Telegram bot and the classroom page until stopped."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.app.doctor import NO_CONTACT
from bot.app.wiring import Limits, Services, open_services
from bot.core.errors import PinsapaError
from bot.core.settings import Settings, env_path
from bot.models.chat.switch import EngineUse
from bot.models.encoders import Encoders
from handlers.cli.parts import finish_loading
from handlers.telegram.app import TelegramApp
from handlers.telegram.client import CHECKS
from handlers.telegram.outbox import Outbox
from handlers.web import server

log = logging.getLogger("pinsapa.inicio")


@contextmanager
def _only_copy(folder: Path) -> Iterator[None]:
    """A second copy would answer every unfinished request again."""
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(folder / "pinsapa.lock", timeout=0, mode=0o600))
        except Timeout as error:
            raise PinsapaError(
                f"Ya hay otra copia de Pinsapa en marcha con los datos de {folder}."
            ) from error
        except OSError:
            log.error("no puedo escribir en %s; solo funcionan los teléfonos de ayuda", folder)
        yield


async def serve(settings: Settings, encoders: Encoders, limits: Limits = Limits()) -> bool:
    log.info("ajustes: %s", env_path())
    log.info("datos: %s", settings.database)
    if not settings.contact_email:
        log.warning(NO_CONTACT)
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    engine = EngineUse(encoders.cache)
    try:
        async with open_services(
            settings, encoders, settings.database, limits, engine, CHECKS
        ) as services:
            with _only_copy(settings.data_dir):
                await finish_loading(encoders)
                await _run_front_ends(services, limits)
    except asyncio.CancelledError:
        log.info("Pinsapa se ha detenido")
    return True


async def _run_front_ends(services: Services, limits: Limits) -> None:
    reception = services.reception

    async def page() -> None:
        try:
            await server.serve(reception)
        except PinsapaError as error:
            if not reception.settings.token:
                raise
            log.warning("%s", error)

    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(services.housekeeping.run())
            group.create_task(page())
            if reception.settings.token:
                group.create_task(
                    TelegramApp(reception, Outbox(is_paced=limits.paces_messages)).run()
                )
            else:
                log.info("sin TELEGRAM_BOT_TOKEN: solo funciona la página del aula")
    except* PinsapaError as errors:
        raise errors.exceptions[0] from None
