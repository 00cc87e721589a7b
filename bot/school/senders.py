"""Who a message is from, which is settled before anything reads it."""

from dataclasses import replace

from bot.core.identity import STRANGER, Role
from bot.core.incoming import Incoming
from bot.jobs.feature import Turn
from bot.school.classes import Classes, SchoolClass
from bot.school.people import People
from bot.school.removals import BarredError, Removals


class Senders:
    def __init__(self, people: People, classes: Classes, removals: Removals) -> None:
        self._removals = removals
        self._people = people
        self._classes = classes
        self.class_of_group = classes.of_group

    async def identify(self, incoming: Incoming, text: str) -> Turn:
        """Anyone in a class's group is a pupil there."""
        person = await self._people.find(incoming.login) or STRANGER
        group_class = await self._classes.of_group(incoming.group)
        if group_class is not None:
            person = replace(person, role=max(person.role, Role.PUPIL))
        return Turn(incoming, person, text, group_class)

    async def is_member(self, turn: Turn) -> bool:
        """Invited, or known from a class's group."""
        return turn.person.role > Role.GUEST or bool(await self.classes_of(turn))

    async def classes_of(self, turn: Turn) -> list[SchoolClass]:
        """Those that the sender attends, with this group's."""
        attended = await self._classes.of(turn.person.id, teaching=False)
        here = await self._classes.among([turn.group_class]) if turn.group_class else []
        return [] if turn.person.is_staff else list(dict.fromkeys(here + attended))

    async def enrol(self, turn: Turn, class_id: int | None) -> Turn:
        """Keep what the school needs of someone who uses the bot: a teacher's name, a guest."""
        person, incoming = turn.person, turn.incoming
        if person.is_staff:
            if incoming.name and not person.name:
                person = await self._people.rename(person, incoming.name)
            return replace(turn, person=person)
        if class_id is None:
            return turn
        attended = {each.id for each in await self._classes.of(person.id, teaching=False)}
        if class_id not in attended and await self._removals.has(incoming.login, class_id):
            raise BarredError("Te han quitado de esa clase, así que en su grupo no te atiendo.")
        if person.id == STRANGER.id:
            guest = await self._people.admit(incoming.login, Role.GUEST)
            person = replace(guest, role=max(guest.role, person.role))
        await self._people.note_seen(person)
        await self._classes.join(class_id, person.id)
        return replace(turn, person=person)
