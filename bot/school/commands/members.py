"""See who is in a class, and take someone out."""

from dataclasses import dataclass

from bot.core.errors import PinsapaError, StaleError
from bot.core.identity import Person, Role
from bot.core.notices import Notices
from bot.core.reply import Reply
from bot.jobs.feature import Stop, Turn
from bot.school.actions import DeleteClass, Remove, ShowPeople
from bot.school.choosing import existing
from bot.school.classes import Classes, SchoolClass
from bot.school.people import People
from bot.school.removals import Removals
from bot.school.wording import members as wording
from bot.school.wording.members import Member


@dataclass(frozen=True)
class Members:
    classes: Classes
    people: People
    removals: Removals
    notices: Notices

    async def _within_reach(self, teacher: Person, class_id: int | None) -> list[Member]:
        members: list[Member] = []
        if teacher.role == Role.ADMIN and class_id is None:
            members += [(p, None) for p in await self.people.staff() if p.role == Role.TEACHER]
        for each in await self.classes.managed_by(teacher):
            if class_id in (None, each.id):
                members += [(pupil, each) for pupil in await self.classes.pupils(each.id)]
        return members

    async def command(self, turn: Turn) -> Reply:
        is_particular = turn.text or turn.group_class is not None
        class_id = (await existing(self.classes, turn, turn.text))[0].id if is_particular else None
        return await self.listed(turn, ShowPeople(0, class_id))

    async def listed(self, turn: Turn, action: ShowPeople) -> Reply:
        return wording.listed(await self._within_reach(turn.person, action.class_id), action)

    async def remove(self, turn: Turn, action: Remove) -> Reply | Stop:
        reach = await self._within_reach(turn.person, action.class_id)
        if not (places := [member for member in reach if member[0].id == action.person]):
            raise StaleError
        if not action.sure:
            return wording.confirm_removal(places[0], action)
        is_erased = [await self._take_out(*member) for member in places][-1]
        reply = wording.removed(places[0], is_erased=is_erased)
        return Stop(reply, person=action.person) if is_erased else reply

    async def _take_out(self, person: Person, out_of: SchoolClass | None) -> bool:
        """Whether it was their last tie to the school, so that their data went too."""
        await self.removals.note(person.id, out_of.id if out_of else None)
        self.notices.post(await self.people.on_telegram(person.id), wording.taken_out(out_of))
        if out_of:
            await self.classes.leave(out_of.id, person.id)
            if await self.classes.of(person.id, teaching=False):
                return False
        await self.people.erase(person.id)
        return True

    async def delete_class(self, turn: Turn, action: DeleteClass) -> Reply:
        doomed = await self.classes.managed(turn.person, action.class_id)
        pupils = await self.classes.pupils(doomed.id)
        others = [t.id for t in await self.classes.teachers(doomed.id) if t.id != turn.person.id]
        if others and turn.person.role < Role.ADMIN:
            raise PinsapaError("Esa clase la da más gente. Puedes dejarla, pero no borrarla.")
        if not action.is_sure:
            return wording.confirm_deletion(doomed, len(pupils))
        for pupil in pupils:
            await self._take_out(pupil, doomed)
        self.notices.post(
            await self.people.on_telegram(*others), wording.deleted(doomed, turn.person)
        )
        await self.classes.delete(doomed.id)
        return wording.deleted(doomed)
