"""Coming in with a code, and going out."""

from dataclasses import dataclass

from bot.core.errors import logged_storage_errors
from bot.core.identity import Channel, Login, Person, Role
from bot.school.classes import Classes, SchoolClass
from bot.school.invitations import Invitation, Invitations
from bot.school.people import People
from bot.school.removals import BarredError, Removals

_BARRED = (
    "Te han quitado de esa clase, y ese código ya no te vale. Habla con tu profesor o profesora."
)


@dataclass(frozen=True, slots=True)
class Arrival:
    joined: SchoolClass | None = None
    key: str | None = None  # A teacher who is new to the page gets one.


class Door:
    def __init__(
        self, people: People, classes: Classes, invitations: Invitations, removals: Removals
    ) -> None:
        self._people = people
        self._classes = classes
        self._invitations = invitations
        self._removals = removals
        self.invitation = invitations.find
        self.leave = people.log_out

    async def person(self, login: Login) -> Person | None:
        with logged_storage_errors():
            return await self._people.find(login)
        return None

    async def was_removed(self, login: Login) -> bool:
        with logged_storage_errors():
            return await self._removals.has(login)
        return False

    async def move_group(self, old: str, new: str) -> None:
        with logged_storage_errors():
            await self._classes.move_group(old, new)

    async def enter(
        self, invitation: Invitation, login: Login, name: str, browser: str = ""
    ) -> Arrival:
        known = await self._people.find(login)
        if invitation.class_id is not None and not (known and known.is_staff):
            if await self._removals.bars(login, browser, invitation):
                raise BarredError(_BARRED)
            await self._people.admit(login, Role.PUPIL, name, browser, invitation.class_id)
            return Arrival(next(iter(await self._classes.among([invitation.class_id])), None))
        if known and known.role >= invitation.role:
            return Arrival()
        if invitation.holder and (holder := await self._people.get(invitation.holder)):
            await self._people.log_in(login, holder)
            return Arrival()
        return await self._appoint(invitation, login, name)

    async def _appoint(self, invitation: Invitation, login: Login, name: str) -> Arrival:
        """A link works once because it stays in the browser's history; a key is typed."""
        if not await self._invitations.use_up(invitation):
            return Arrival()
        teacher = await self._people.admit(login, invitation.role, name)
        for attended in await self._classes.of(teacher.id, teaching=False):
            await self._classes.leave(attended.id, teacher.id)
        is_on_page = login.channel == "web"
        return Arrival(key=await self._invitations.key_for(teacher) if is_on_page else None)

    async def console_code(self, channel: Channel) -> str | None:
        """The admin's way in, replacing the last one. Telegram needs it only once."""
        with logged_storage_errors():
            holder = await self._invitations.withdraw_admins(channel)
            if channel == "telegram" and await self._people.telegram_admins():
                return None
            if channel == "web":
                holder = holder or (await self._people.add(Role.ADMIN, "Administración")).id
            return (await self._invitations.for_staff(channel, Role.ADMIN, holder))[0]
        return None
