"""Which server is in use: LM Studio whenever it answers, else perhaps the built-in engine."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path

import httpx

from bot.core.errors import ChatModelAwayError
from bot.core.settings import Settings
from bot.core.tasks import Tasks
from bot.models.chat.engine import Engine
from bot.models.chat.listing import Listing, NothingAnswersError
from bot.models.chat.memory import Memory
from bot.models.chat.queue import ModelQueue
from bot.models.chat.server import Served, Server

log = logging.getLogger("pinsapa.motor")

LOOK_AGAIN_SECONDS = 5.0
OPT_IN = "Para usar el motor integrado en su lugar, escribe BUILT_IN_ENGINE=si en los ajustes."


@dataclass(frozen=True, slots=True)
class EngineUse:
    """What a command lets the built-in engine do. Without one, it never starts."""

    cache: Path
    may_download: bool = True
    is_awaited: bool = False  # A request waits for it to start, instead of failing.


class ServerSwitch:
    def __init__(
        self,
        http: httpx.AsyncClient,
        settings: Settings,
        memory: Memory,
        queue: ModelQueue,
        use: EngineUse | None = None,
    ) -> None:
        key = settings.lmstudio_api_key.get_secret_value() if settings.lmstudio_api_key else ""
        self._lmstudio = Listing(http, Server(settings.lmstudio_root, key), settings.lmstudio_model)
        self._engine = use and Engine(
            use.cache, settings.chat_model_file, may_download=use.may_download
        )
        self._awaits_engine = bool(use and use.is_awaited)
        self._settings = settings
        self._memory = memory
        self._queue = queue
        self._tasks = Tasks()
        self._last: tuple[Server, str] | None = None
        self.is_on_engine = False
        self.changed = asyncio.Event()  # Another server or model has taken over.

    async def served(self) -> Served:
        served = await self._choose()
        if self._last != (served.server, served.name):
            self._last = (served.server, served.name)
            self.changed.set()
        return served

    async def worked(self, served: Served) -> None:
        if not served.server.is_built_in and served.name != self._memory.model:
            await asyncio.to_thread(self._memory.remember, served.name)

    async def close(self) -> None:
        await self._tasks.close()

    async def _choose(self) -> Served:
        while True:
            if not (self._engine and self.is_on_engine):
                try:
                    return await self._lmstudio.choose(self._memory.model)
                except NothingAnswersError as off:
                    self._fall_back(off)
            elif self._awaits_engine and self._engine.is_starting:
                await asyncio.sleep(0.1)
            else:
                return self._engine.served()

    def _fall_back(self, off: NothingAnswersError) -> None:
        if not self._engine or self._settings.built_in_engine is False:
            raise off
        if not self._wants_engine():
            raise ChatModelAwayError(f"{off} {OPT_IN}") from off
        if not self.is_on_engine:  # Another request may have just started it.
            self.is_on_engine = True
            self._tasks.spawn(self._stand_in(self._engine))

    def _wants_engine(self) -> bool:
        """A school whose LM Studio is merely closed must not get a download and another judge."""
        settings = self._settings
        if settings.built_in_engine:
            return True
        uses_lmstudio = bool(
            self._memory.model is not None or settings.lmstudio_model or settings.lmstudio_api_key
        )
        return settings.has_default_lmstudio and bool(settings.chat_model_file or not uses_lmstudio)

    async def _stand_in(self, engine: Engine) -> None:
        """Run the engine until LM Studio answers."""
        try:
            async with asyncio.TaskGroup() as group:
                running = group.create_task(engine.run(self.changed.set))
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
                while not await self._lmstudio.answers():  # noqa: ASYNC110 (it gives no notice)
                    await asyncio.sleep(LOOK_AGAIN_SECONDS)
                # The whole queue, so that no reply is cut short.
                with self._queue.ticket(0, share=self._queue.concurrency) as ticket:
                    await ticket.turn()
                    running.cancel()
                    await asyncio.wait([running])
            log.info("LM Studio ya está en marcha: he parado el motor integrado")
            self.changed.set()
        finally:
            self.is_on_engine = False
