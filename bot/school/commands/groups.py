"""Make a Telegram group a class, and undo it."""

from dataclasses import dataclass

from bot.core.errors import PinsapaError
from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.choosing import meant
from bot.school.classes import Classes, SchoolClass, checked_name, fitted_name
from bot.school.pauses import Pauses
from bot.school.wording import groups as wording


@dataclass(frozen=True)
class Groups:
    classes: Classes
    pauses: Pauses

    async def _chosen(self, turn: Turn) -> SchoolClass:
        """Unnamed, it is the group's own, or the teacher's only class if that has no group."""
        current = await meant(self.classes, turn) if turn.group_class is not None else []
        if not turn.text:
            own = await self.classes.of(turn.person.id, teaching=True)
            if current or (len(own) == 1 and not await self.classes.has_group(own[0].id)):
                return (current or own)[0]
        title = fitted_name(turn.incoming.group_title) or "Grupo de Telegram"
        found = await meant(self.classes, turn, name := checked_name(turn.text) or title)
        return found[0] if found else await self.classes.create(name, turn.person)

    async def activate(self, turn: Turn) -> Reply:
        incoming = turn.incoming
        if not incoming.group:
            return wording.ONLY_IN_GROUPS
        if turn.text and turn.group_class and await self.pauses.running([turn.group_class]):
            raise PinsapaError("La clase de este grupo está en pausa. Cámbiala cuando acabe.")
        chosen = await self._chosen(turn)
        await self.classes.link_group(incoming.group, chosen.id)
        return wording.activated(chosen, hears_chatter=incoming.hears_chatter)

    async def deactivate(self, turn: Turn) -> Reply:
        if not turn.incoming.group:
            return wording.ONLY_IN_GROUPS
        if turn.group_class is not None:
            (own,) = await meant(self.classes, turn)
            await self.classes.unlink_group(turn.incoming.group, own.id)
        return wording.DEACTIVATED
