"""Make a Telegram group a class, and undo it."""

from dataclasses import dataclass

from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.choosing import meant
from bot.school.classes import Classes, checked_name, fitted_name
from bot.school.wording import groups as wording


@dataclass(frozen=True)
class Groups:
    classes: Classes

    async def activate(self, turn: Turn) -> Reply:
        """As the class that is named, or else as one with the group's title."""
        incoming = turn.incoming
        if not incoming.group:
            return wording.ONLY_IN_GROUPS
        current = await meant(self.classes, turn) if turn.group_class is not None else []
        name = checked_name(turn.text) or fitted_name(incoming.group_title) or "Grupo de Telegram"
        found = current if current and not turn.text else await meant(self.classes, turn, name)
        chosen = found[0] if found else await self.classes.create(name, turn.person)
        await self.classes.link_group(incoming.group, chosen.id)
        return wording.activated(chosen, hears_chatter=incoming.hears_chatter)

    async def deactivate(self, turn: Turn) -> Reply:
        if not turn.incoming.group:
            return wording.ONLY_IN_GROUPS
        if turn.group_class is not None:
            (own,) = await meant(self.classes, turn)
            await self.classes.unlink_group(turn.incoming.group, own.id)
        return wording.DEACTIVATED
