"""Pause a class's searches, and resume them."""

import re
import time
from dataclasses import dataclass

from bot.core.errors import StaleError
from bot.core.notices import Notices
from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.actions import LiftOthersPauses, Resume, SetPause
from bot.school.choosing import existing, meant
from bot.school.classes import Classes, SchoolClass
from bot.school.pauses import Pauses
from bot.school.people import People
from bot.school.wording import classes as class_wording
from bot.school.wording import pauses as wording

USUAL_MINUTES, MAX_MINUTES = 60, 600

_MINUTES = r"(?P<minutes>\d{1,9})(?: ?m(?:in\w{0,5})?)?"
_ORDERS = [
    re.compile(rf"(?i){order}")
    for order in (rf"{_MINUTES}(?: (?P<name>.*))?", rf"(?P<name>.{{1,60}}) {_MINUTES}")
]


@dataclass(frozen=True)
class Pausing:
    classes: Classes
    pauses: Pauses
    people: People
    notices: Notices

    async def _read(self, turn: Turn) -> tuple[int, str]:
        """The minutes and the class, in either order. A name may start with a figure."""
        text = " ".join(turn.text.split())
        if text.isdecimal() or not await meant(self.classes, turn, text):
            for order in _ORDERS:
                if given := order.fullmatch(text):
                    return int(given["minutes"]), given["name"] or ""
        return USUAL_MINUTES, text

    async def pause(self, turn: Turn) -> Reply:
        minutes, name = await self._read(turn)
        if not 0 < minutes <= MAX_MINUTES or (name and not await meant(self.classes, turn, name)):
            return wording.usage(MAX_MINUTES, await self.classes.managed_by(turn.person))
        found = await existing(self.classes, turn, name)
        return wording.which(found, minutes) if found[1:] else await self._set(turn, found, minutes)

    async def pause_pressed(self, turn: Turn, action: SetPause) -> Reply:
        managed = await self.classes.managed_by(turn.person)
        chosen = [each for each in managed if action.class_id in (None, each.id)]
        if not (chosen and 0 < action.minutes <= MAX_MINUTES):
            raise StaleError
        return await self._set(turn, chosen, action.minutes)

    async def _set(self, turn: Turn, chosen: list[SchoolClass], minutes: int) -> Reply:
        since = turn.incoming.sent_at
        if (until := since + 60 * minutes) <= time.time():
            return wording.too_late(since)
        if not any([await self.pauses.set(c.id, turn.person.id, since, until) for c in chosen]):
            return wording.too_late(since)
        running = await self.pauses.running(each.id for each in chosen)
        return wording.paused(chosen, until, [pause for pause in running if pause.until > until])

    async def resume(self, turn: Turn) -> Reply:
        found = await existing(self.classes, turn, turn.text)
        if not turn.text and turn.group_class is None:
            found = await self.classes.managed_by(turn.person)
        running = await self.pauses.running(each.id for each in found)
        own = [pause for pause in running if pause.author == turn.person.id]
        paused = await self.classes.among({pause.class_id for pause in own or running})
        if paused[1:]:
            return class_wording.which("¿Qué clase reanudo?", paused, Resume)
        return await self._resume(turn, paused[0]) if paused else wording.NOT_PAUSED

    async def resume_pressed(self, turn: Turn, action: Resume) -> Reply:
        if action.class_id is None:
            return await self.resume(turn)
        return await self._resume(turn, await self.classes.managed(turn.person, action.class_id))

    async def _resume(self, turn: Turn, chosen: SchoolClass) -> Reply:
        if not await self.pauses.set(chosen.id, turn.person.id, turn.incoming.sent_at, 0):
            return wording.too_late(turn.incoming.sent_at)
        await self.pauses.lift(chosen.id, None)
        return wording.resumed(chosen, await self.pauses.running([chosen.id]))

    async def lift_others(self, turn: Turn, action: LiftOthersPauses) -> Reply:
        chosen = await self.classes.managed(turn.person, action.class_id)
        for pause in await self.pauses.running([chosen.id]):
            await self.pauses.lift(chosen.id, pause.author)
            if pause.author and pause.author != turn.person.id:
                authors = await self.people.on_telegram(pause.author)
                self.notices.post(authors, wording.lifted_by(turn.person, chosen))
        return wording.resumed(chosen, [])
