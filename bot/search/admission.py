"""The one way to a source: every search passes the pause and the limits here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.core.identity import Person
from bot.core.reply import Reply, compose
from bot.jobs.feature import Turn
from bot.jobs.job import Job
from bot.jobs.stored import Jobs
from bot.models.encoders import Encoders
from bot.models.install import ENTAILER
from bot.school.limits import TOO_FAST, PupilLimits
from bot.school.pauses import Pauses
from bot.school.senders import Senders
from bot.school.wording import groups, pauses
from bot.search import wording
from bot.search.answer import Answer, Explanation
from bot.sources.source import About

MAX_QUESTION = 400


@dataclass(frozen=True)
class Admission:
    sources: Mapping[str, About]
    usual_source: str
    encoders: Encoders
    senders: Senders
    pauses: Pauses
    limits: PupilLimits
    jobs: Jobs

    def preferred(self, person: Person) -> str:
        chosen = person.source or ""
        return chosen if chosen in self.sources else self.usual_source

    async def obstacle(self, turn: Turn, question: str) -> Reply | None:
        if set(self.encoders.missing) - {ENTAILER}:
            return wording.CLOSED
        if turn.incoming.group and turn.group_class is None:
            return groups.INACTIVE
        if len(question) > MAX_QUESTION:
            return wording.too_long(MAX_QUESTION)
        if turn.person.is_staff:
            return None
        if running := await self.pauses.running(c.id for c in await self.senders.classes_of(turn)):
            return compose(pauses.described(running[0]))
        return None if self.limits.may_search(turn.person, turn.incoming.seat) else TOO_FAST

    async def start(self, turn: Turn, answer: Answer) -> Reply | Job[Answer]:
        if obstacle := await self.obstacle(turn, answer.query.question):
            return obstacle
        if turn.incoming.group:
            answer = replace(answer, explanation=Explanation("deferred"))
        if not (turn.person.is_staff or answer.query.within or answer.is_repeat):
            asked_in = [each.id for each in await self.senders.classes_of(turn)]
            answer = replace(answer, classes=tuple(asked_in[:1] if turn.group_class else asked_in))
        return await self.jobs.accept(turn, answer)
