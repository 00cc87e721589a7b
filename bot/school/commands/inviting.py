"""Make and revoke invitations."""

import asyncio
import re
from dataclasses import dataclass

from bot.core.errors import PinsapaError, StaleError
from bot.core.identity import Person, Role
from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.actions import InvitePupils, InviteTeacher, Revoke
from bot.school.choosing import meant
from bot.school.classes import Classes, SchoolClass, called, checked_name
from bot.school.invitations import Invitation, Invitations
from bot.school.wording import classes as class_wording
from bot.school.wording import invitations as wording
from bot.spanish.text import bare

_ARTICLE = r"(?:a |al )?(?:una? |el |la |los |las |otr[oa] )?"
_TEACHER = re.compile(rf"{_ARTICLE}(?:profe?s?|profesor(?:a|es|as|ado)?|docentes?)(?: .*)?")
_PUPILS = re.compile(rf"{_ARTICLE}(?:alumn[oa]s?|alumnado|estudiantes?)")


@dataclass(frozen=True)
class Inviting:
    classes: Classes
    invitations: Invitations

    async def command(self, turn: Turn) -> Reply:
        if _TEACHER.fullmatch(bare(turn.text)):
            if turn.person.role < Role.ADMIN:
                raise PinsapaError("Invitar al profesorado es solo para quien administra el bot.")
            return await self.teacher(turn, InviteTeacher())
        name = "" if _PUPILS.fullmatch(bare(turn.text)) else checked_name(turn.text)
        if name or turn.group_class is not None:
            found = await meant(self.classes, turn, name)
        else:
            found = await self.classes.of(turn.person.id, teaching=True)
        if found[1:]:
            return class_wording.which("¿A qué clase invito?", found, InvitePupils)
        return await (self._invite(turn, found[0]) if found else self._found(turn, name))

    async def _found(self, turn: Turn, name: str) -> Reply:
        every = await self.classes.every()
        number = max((each.id for each in every), default=0) + 1
        made = await self.classes.create(name or f"Clase {number}", turn.person)
        preface = class_wording.created(made, is_namesake=bool(called(made.name, every)))
        return await self._invite(turn, made, preface)

    async def pupils(self, turn: Turn, action: InvitePupils) -> Reply:
        return await self._invite(turn, await self.classes.managed(turn.person, action.class_id))

    async def _invite(self, turn: Turn, into: SchoolClass, preface: str | None = None) -> Reply:
        code, made = await self.invitations.for_class(turn.incoming.login.channel, into.id)
        return await asyncio.to_thread(wording.invitation, turn, made, code, into, preface)

    async def teacher(self, turn: Turn, _: InviteTeacher) -> Reply:
        code, made = await self.invitations.for_staff(turn.incoming.login.channel, Role.TEACHER)
        return await asyncio.to_thread(wording.invitation, turn, made, code)

    async def _revocable(self, person: Person) -> list[Invitation]:
        managed = [each.id for each in await self.classes.managed_by(person)]
        return await self.invitations.open_ones(managed, for_teachers=person.role == Role.ADMIN)

    async def listed(self, turn: Turn) -> Reply:
        return wording.open_ones(await self._revocable(turn.person), await self.classes.every())

    async def revoke(self, turn: Turn, action: Revoke) -> Reply:
        for invitation in await self._revocable(turn.person):
            if invitation.id == action.invitation:
                await self.invitations.use_up(invitation)
                return wording.REVOKED
        raise StaleError
