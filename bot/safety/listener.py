"""Run the safety gate on a thread of its own, so that helplines wait behind no other work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from bot.core.pace import Window
from bot.models.encoders import Encoders
from bot.safety import gate
from bot.safety.concern import Assessment, Call, Distress

Speaker = Literal["member", "stranger", "chatter"]

STRANGERS_A_MINUTE = 120  # Beyond these, their messages are weighed by words alone.
STRANGER_PARTS = 3


class Listener:
    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="gate")
        self._strangers = Window(STRANGERS_A_MINUTE, seconds=60)

    async def hear(self, text: str, speaker: Speaker) -> Assessment:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._assess, text, speaker)

    def _assess(self, text: str, speaker: Speaker) -> Assessment:
        match speaker:
            case "member":
                return gate.assess(self._encoders, text)
            case "stranger" if self._strangers.take():
                return gate.assess(self._encoders, text, STRANGER_PARTS)
            case "stranger":  # Words hear less, and for a stranger a wrong guess raises no alert.
                heard = gate.assess(None, text, STRANGER_PARTS)
                return Assessment(Call(Distress.OTHER)) if heard.is_unsure else heard
            case "chatter":
                return gate.overhear(text)
