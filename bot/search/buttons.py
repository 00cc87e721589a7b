"""The buttons under an answer."""

from dataclasses import dataclass

from bot.core.errors import StaleError
from bot.jobs.feature import Decision, Turn
from bot.jobs.job import Job, JobAction
from bot.jobs.stored import Jobs
from bot.safety.pages import PageFilter
from bot.school.senders import Senders
from bot.search import actions, wording
from bot.search.admission import Admission
from bot.search.answer import KINDS, Answer, Explanation, Query
from bot.search.follow_up import standalone
from bot.search.question import bare_title


def _whole_question(answer: Answer) -> str:
    question = answer.query.question
    return standalone(question, answer.title) if answer.query.is_follow_up else question


@dataclass(frozen=True)
class Buttons:
    admission: Admission
    jobs: Jobs
    pages: PageFilter
    senders: Senders

    async def _answer(self, turn: Turn, action: JobAction) -> Answer:
        return (await self.jobs.owned(turn.person.id, action.job, KINDS)).work

    def _quotable(self, answer: Answer) -> Answer:
        """Its passages may have been stored before the school blocked their article."""
        if not answer.passages or self.pages.blocks(answer.title):
            raise StaleError
        return answer

    async def _repeat(self, turn: Turn, query: Query) -> Decision:
        return await self.admission.start(turn, Answer(query, is_repeat=True))

    async def evidence(self, turn: Turn, action: actions.ShowEvidence) -> Decision:
        answer = self._quotable(await self._answer(turn, action))
        about = self.admission.sources[answer.source]
        return wording.evidence(answer, about, for_staff=turn.person.is_staff)

    async def afresh(self, turn: Turn, action: actions.SearchAfresh) -> Decision:
        question = _whole_question(await self._answer(turn, action))
        query = Query(question, self.admission.preferred(turn.person))
        return await self.admission.start(turn, Answer(query))

    async def other_source(self, turn: Turn, action: actions.TryOtherSource) -> Decision:
        answer = await self._answer(turn, action)
        other = wording.next_source(self.admission.sources, answer.source)
        return await self._repeat(turn, Query(_whole_question(answer), other.id))

    async def again(self, turn: Turn, job: Job[Answer]) -> Decision:
        return await self.admission.start(turn, Answer(job.work.query))

    async def more(self, turn: Turn, action: actions.ShowMore) -> Decision:
        if not (answer := await self._answer(turn, action)).passages:
            raise StaleError
        return await self._repeat(turn, answer.continued())

    async def pick(self, turn: Turn, action: actions.PickMeaning) -> Decision:
        answer = await self._answer(turn, action)
        if not answer.found or action.position >= len(answer.found.options):
            raise StaleError
        chosen = answer.found.options[action.position]
        return await self._repeat(turn, Query(bare_title(chosen), answer.source, chosen))

    async def explain(self, turn: Turn, action: actions.Explain) -> Decision:
        return await self._explain(turn, await self._answer(turn, action))

    async def explain_in_private(self, turn: Turn, action: actions.ExplainInPrivate) -> Decision:
        """Anyone in the group may follow its link."""
        job = await self.jobs.get(action.job, KINDS)
        class_id = await self.senders.class_of_group(job.group) if job else None
        if not job or class_id is None:
            raise StaleError
        return await self._explain(await self.senders.enrol(turn, class_id), job.work)

    async def _explain(self, turn: Turn, answer: Answer) -> Decision:
        self._quotable(answer)
        wanted = Answer(answer.query, answer.found, Explanation(is_insisted=True), is_repeat=True)
        return await self.admission.start(turn, wanted)
