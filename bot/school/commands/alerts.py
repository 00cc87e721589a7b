"""Read the welfare alerts, and mark them as dealt with."""

from dataclasses import dataclass, replace

from bot.core.errors import StaleError
from bot.core.identity import Person, Role
from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.actions import DealtWith, ShowAlerts
from bot.school.alerts import Alert
from bot.school.classes import Classes
from bot.school.welfare import Welfare
from bot.school.wording import alerts as wording


@dataclass(frozen=True)
class AlertReading:
    classes: Classes
    welfare: Welfare

    async def _readable(self, reader: Person) -> tuple[list[Alert], int]:
        """Those that this person may read, and how many others there are."""
        if not (reader.is_staff or reader.is_coordinator):
            raise StaleError
        waiting = await self.welfare.waiting()
        if reader.is_coordinator or reader.role == Role.ADMIN:
            return waiting, 0
        taught = {each.id for each in await self.classes.managed_by(reader)}
        own = [alert for alert in waiting if taught.intersection(alert.classes)]
        return own, len(waiting) - len(own)

    async def command(self, turn: Turn, preface: str | None = None) -> Reply:
        own, others = await self._readable(turn.person)
        return wording.named(own, others=others, preface=preface).privately()

    async def show(self, turn: Turn, _: ShowAlerts) -> Reply:
        return await self.command(turn)

    async def dealt_with(self, turn: Turn, action: DealtWith) -> Reply:
        own, _ = await self._readable(turn.person)
        seen = next((a for a in own if (a.id, a.messages) == (action.alert, action.messages)), None)
        is_closed = seen and await self.welfare.close(seen, turn.person)
        preface = wording.dealt_with(seen) if seen and is_closed else wording.CHANGED
        return replace(await self.command(turn, preface), manner="replace")
