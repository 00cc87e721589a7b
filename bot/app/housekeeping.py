"""What a bot that stays up does by itself: warm the model, erase what is old, retry downloads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.clock import DAY, SteadyClock
from bot.core.errors import ChatModelError, ChatModelPendingError, logged_storage_errors
from bot.core.tasks import in_daemon_thread
from bot.models.chat.client import ChatModel
from bot.models.chat.completion import Prompt
from bot.models.chat.queue import ModelQueue
from bot.models.encoders import Encoders
from bot.school.welfare import Welfare

log = logging.getLogger("pinsapa.inicio")

HOUSEKEEPING_SECONDS = 300

Eraser = Callable[[float, float], Awaitable[None]]  # Given now, and when retention began.


@dataclass(frozen=True)
class Housekeeping:
    clock: SteadyClock
    retention_days: int
    erasers: Sequence[Eraser]
    welfare: Welfare
    encoders: Encoders
    chat: ChatModel
    queue: ModelQueue
    openings: Sequence[Prompt]  # The fixed part of each kind of prompt.

    async def run(self) -> None:
        await asyncio.gather(self._keep_warm(), self._keep_tidy())

    async def expire(self) -> None:
        now = self.clock.read()
        with logged_storage_errors():
            for erase in self.erasers:
                await erase(now, now - self.retention_days * DAY)

    async def _keep_tidy(self) -> None:
        while True:
            await self.expire()
            await self.welfare.remind()
            await asyncio.sleep(HOUSEKEEPING_SECONDS)
            if self.encoders.missing:
                await in_daemon_thread(self.encoders.prepare)

    async def _keep_warm(self) -> None:
        """Each server that takes over, or starts again, has an empty cache."""
        switch = self.chat.switch
        while True:
            with suppress(ChatModelError):  # Finding the server is itself a change.
                await switch.served()
            switch.changed.clear()
            await self._warm_up()
            await switch.changed.wait()

    async def _warm_up(self) -> None:
        try:
            for prompt in self.openings:
                with self.queue.ticket(0, background=True) as ticket:
                    await ticket.turn()
                    await self.chat.served()
                    with suppress(ChatModelError):  # One token may well be an empty reply.
                        await self.chat.complete(replace(prompt, max_tokens=1))
            served = await self.chat.served()
            log.info("%s responde con %s", served.server.subject, served.name)
        except ChatModelPendingError:
            log.info("hasta que el motor integrado esté listo, las búsquedas dan solo la cita")
        except ChatModelError as error:
            log.warning("%s Mientras tanto, las búsquedas dan solo la cita.", error)
