"""Run the safety gate on a thread of its own, so that helplines wait behind no other work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from bot.language.models import Models
from bot.pace import Window
from bot.safety import gate
from bot.safety.concern import Assessment

Source = Literal["member", "stranger", "chatter"]

STRANGERS_A_MINUTE = 120  # Beyond these, their messages are weighed by words alone.
STRANGER_PARTS = 3


class Listener:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="gate")
        self._strangers = Window(STRANGERS_A_MINUTE, seconds=60)

    async def hear(self, text: str, source: Source) -> Assessment:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._assess, text, source)

    def _assess(self, text: str, source: Source) -> Assessment:
        match source:
            case "member":
                return gate.assess(self._models, text)
            case "stranger":
                models = self._models if self._strangers.take() else None
                return gate.assess(models, text, STRANGER_PARTS)
            case "chatter":
                return gate.overhear(text)
