"""The built-in engine: fetch its model, and keep it running."""

import asyncio
import logging
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from bot.core.errors import ChatModelAwayError, ChatModelPendingError
from bot.models.chat.download import SIZE, Download
from bot.models.chat.failures import RESTARTING
from bot.models.chat.launch import launched
from bot.models.chat.server import Served

log = logging.getLogger("pinsapa.motor")

PAUSE_AFTER_CRASH, PAUSE_AFTER_FAILURE, LONGEST_PAUSE = 1.0, 30.0, 300.0


class Engine:
    def __init__(self, cache: Path, own_file: Path | None, *, may_download: bool) -> None:
        self._download = Download(cache)
        self._own_file = own_file
        self._may_download = may_download
        self._state: Served | ChatModelAwayError | Literal["downloading", "loading"] = "loading"

    @property
    def is_starting(self) -> bool:
        return self._state in ("downloading", "loading")

    def served(self) -> Served:
        match self._state:
            case "downloading":
                raise ChatModelPendingError(
                    f"El motor integrado está descargando su modelo ({SIZE}, solo esta vez) y va "
                    f"por el {self._download.percent} %. Prueba dentro de unos minutos."
                )
            case "loading":
                raise ChatModelPendingError(
                    "El motor integrado está cargando su modelo. Prueba en unos segundos."
                )
            case ChatModelAwayError() as error:
                raise type(error)(*error.args)  # A new one, or its traceback would keep growing.
            case served:
                return served

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Until cancelled, which ends its process. Each quick failure doubles the pause."""
        pause = 0.0
        try:
            while True:
                started = time.monotonic()
                try:
                    await self._serve(on_ready)
                    self._state, shortest = ChatModelAwayError(RESTARTING), PAUSE_AFTER_CRASH
                except ChatModelAwayError as error:
                    self._state, shortest = error, PAUSE_AFTER_FAILURE
                    if not isinstance(error, ChatModelPendingError):
                        log.warning("%s", error)
                had_a_good_run = time.monotonic() - started > LONGEST_PAUSE
                pause = shortest if had_a_good_run else min(max(2 * pause, shortest), LONGEST_PAUSE)
                await asyncio.sleep(pause)
        finally:
            self._state = "loading"

    async def _serve(self, on_ready: Callable[[], None]) -> None:
        if not find_spec("xllamacpp"):
            raise ChatModelAwayError(
                "El motor integrado no está disponible en este ordenador (falta el paquete "
                "xllamacpp). Hay que instalar LM Studio."
            )
        file = self._own_file or await self._default_file()
        self._state = "loading"
        log.info("cargando %s en el motor integrado (llama.cpp)", file.name)
        async with launched(file) as (self._state, ended):
            on_ready()
            log.warning("el motor integrado se ha parado (código %s); lo reinicio", await ended())

    async def _default_file(self) -> Path:
        if not self._download.file.exists():
            if not self._may_download:
                raise ChatModelPendingError(
                    f"El motor integrado aún no tiene su modelo ({SIZE}). Se descarga al arrancar "
                    "«pinsapa»."
                )
            self._state = "downloading"
            await self._download.run()
        return self._download.file
