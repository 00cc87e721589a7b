"""A teacher's classes: each one's card, its name, its teachers and its topics."""

from dataclasses import dataclass
from functools import partial

from bot.core.errors import PinsapaError, StaleError
from bot.core.notices import Notices
from bot.core.reply import Reply
from bot.jobs.feature import Turn
from bot.school.actions import AddTeacher, LeaveClass, RenameClass, ShowClass, ShowTopics
from bot.school.choosing import existing
from bot.school.classes import Classes, SchoolClass, called, checked_name
from bot.school.pauses import Pauses
from bot.school.people import People
from bot.school.topics import Topics
from bot.school.wording import classes as wording


@dataclass(frozen=True)
class Overview:
    classes: Classes
    people: People
    pauses: Pauses
    topics: Topics
    notices: Notices

    async def command(self, turn: Turn) -> Reply:
        found = await existing(self.classes, turn, turn.text)
        if not turn.text:
            found = await self.classes.managed_by(turn.person)
        if found[1:]:
            return wording.which("Tus clases. Toca una:", found, ShowClass)
        return await self.card(turn, ShowClass(found[0].id))

    async def card(self, turn: Turn, action: ShowClass) -> Reply:
        shown = await self.classes.managed(turn.person, action.class_id)
        teachers = await self.classes.teachers(shown.id)
        pupils = await self.classes.pupils(shown.id)
        pauses = await self.pauses.running([shown.id])
        return wording.card(shown, teachers, len(pupils), pauses, turn.person)

    async def rename(self, turn: Turn) -> Reply:
        if not (name := checked_name(turn.text)):
            raise PinsapaError("Escribe el nombre nuevo. Por ejemplo: /renombrar 4.º B")
        if (found := await existing(self.classes, turn))[1:]:
            question = f"¿Qué clase pasa a llamarse «{name}»?"
            return wording.which(question, found, partial(RenameClass, name=name))
        return await self.rename_pressed(turn, RenameClass(found[0].id, name))

    async def rename_pressed(self, turn: Turn, action: RenameClass) -> Reply:
        old, name = await self.classes.managed(turn.person, action.class_id), action.name
        if set(called(name, await self.classes.of(turn.person.id, teaching=True))) - {old}:
            raise PinsapaError(f"Ya tienes otra clase que se llama «{name}».")
        await self.classes.rename(old.id, checked_name(name))
        return wording.renamed(old, name)

    async def add_teacher(self, turn: Turn, action: AddTeacher) -> Reply:
        shared = await self.classes.managed(turn.person, action.class_id)
        present = {teacher.id for teacher in await self.classes.teachers(shared.id)}
        others = [
            each for each in await self.people.staff() if each.name and each.id not in present
        ]
        if action.teacher is None:
            return wording.choose_teacher(shared, others)
        if action.teacher not in {each.id for each in others}:
            raise StaleError
        await self.classes.join(shared.id, action.teacher, teaching=True)
        added = await self.people.on_telegram(action.teacher)
        self.notices.post(added, wording.added(shared, turn.person))
        return await self.card(turn, ShowClass(shared.id))

    async def leave(self, turn: Turn, action: LeaveClass) -> Reply:
        left = await self.classes.managed(turn.person, action.class_id)
        if not (await self.classes.teachers(left.id))[1:]:
            raise PinsapaError("Nadie más da esa clase. Añade antes a otra persona, o bórrala.")
        await self.classes.leave(left.id, turn.person.id)
        return wording.left(left)

    async def asked_about(self, turn: Turn) -> Reply:
        if (found := await existing(self.classes, turn, turn.text))[1:]:
            return wording.which("¿De qué clase?", found, ShowTopics)
        return await self._topics(found[0])

    async def topics_pressed(self, turn: Turn, action: ShowTopics) -> Reply:
        return await self._topics(await self.classes.managed(turn.person, action.class_id))

    async def _topics(self, shown: SchoolClass) -> Reply:
        return wording.topics(shown, await self.topics.recent(shown.id))
