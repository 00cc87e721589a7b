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
from bot.school.wording import pauses as wording
from bot.spanish.text import bare, one_line

USUAL_MINUTES, MAX_MINUTES = 60, 600

_MINUTES = r"(?P<minutes>\d{1,9})(?: ?m(?:in\w{0,5})?)?"
_ORDERS = [
    re.compile(rf"(?i){order}")
    for order in (rf"{_MINUTES}(?: (?P<name>.*))?", rf"(?P<name>.{{1,60}}) {_MINUTES}")
]
_EVERY = "todas"


def _readings(text: str) -> list[tuple[int, str]]:
    """Minutes and a class, in either order. A name may start or end with a figure."""
    matches = filter(None, (order.fullmatch(text) for order in _ORDERS))
    timed = [(int(given["minutes"]), given["name"] or "") for given in matches]
    return timed if text.isdecimal() else [(USUAL_MINUTES, text), *timed]


@dataclass(frozen=True)
class Pausing:
    classes: Classes
    pauses: Pauses
    people: People
    notices: Notices

    async def _named(self, turn: Turn, name: str) -> list[SchoolClass]:
        if bare(name) == _EVERY:
            return await self.classes.managed_by(turn.person)
        return await meant(self.classes, turn, name)

    async def pause(self, turn: Turn) -> Reply:
        await existing(self.classes, turn)
        for minutes, name in _readings(one_line(turn.text)):
            if 0 < minutes <= MAX_MINUTES and (found := await self._named(turn, name)):
                if found[1:] and bare(name) != _EVERY:
                    return wording.which(found, minutes)
                return await self._set(turn, found, minutes)
        return wording.usage(MAX_MINUTES, await self.classes.managed_by(turn.person))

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
        if bare(turn.text) == _EVERY:
            return await self.resume_pressed(turn, Resume())
        found = await existing(self.classes, turn, turn.text)
        if not turn.text and turn.group_class is None:
            found = await self.classes.managed_by(turn.person)
        paused = await self._paused_among(found, turn)
        return wording.which_to_resume(paused) if paused[1:] else await self._resume(turn, paused)

    async def resume_pressed(self, turn: Turn, action: Resume) -> Reply:
        if action.class_id is None:
            chosen = await self._paused_among(await self.classes.managed_by(turn.person), turn)
        else:
            chosen = [await self.classes.managed(turn.person, action.class_id)]
        return await self._resume(turn, chosen)

    async def _paused_among(self, found: list[SchoolClass], turn: Turn) -> list[SchoolClass]:
        """By this teacher, or failing that by anyone."""
        running = await self.pauses.running(each.id for each in found)
        own = [pause for pause in running if pause.author == turn.person.id]
        return await self.classes.among({pause.class_id for pause in own or running})

    async def _resume(self, turn: Turn, chosen: list[SchoolClass]) -> Reply:
        if not chosen:
            return wording.NOT_PAUSED
        for each in chosen:
            if not await self.pauses.set(each.id, turn.person.id, turn.incoming.sent_at, 0):
                return wording.too_late(turn.incoming.sent_at)
            await self.pauses.lift(each.id, None)
        return wording.resumed(chosen, await self.pauses.running(each.id for each in chosen))

    async def lift_others(self, turn: Turn, action: LiftOthersPauses) -> Reply:
        chosen = await self.classes.managed(turn.person, action.class_id)
        for pause in await self.pauses.running([chosen.id]):
            await self.pauses.lift(chosen.id, pause.author)
            if pause.author and pause.author != turn.person.id:
                notice = wording.lifted_by(turn.person, chosen)
                self.notices.post(await self.people.on_telegram(pause.author), notice)
                self.notices.pinned[pause.author] = notice.text
        return wording.resumed([chosen], [])
