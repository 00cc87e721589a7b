"""From a pupil's words to an accepted search."""

from dataclasses import dataclass, replace

from bot.core.errors import StaleError
from bot.core.reply import Reply, compose
from bot.jobs.dialogs import Awaited
from bot.jobs.feature import Decision, Turn
from bot.jobs.stored import Jobs
from bot.school.people import People
from bot.search import small_talk, wording
from bot.search.actions import AcceptOffer, PreferSource, TryExample
from bot.search.admission import MAX_QUESTION, Admission
from bot.search.answer import KINDS, Answer, Query
from bot.search.follow_up import FOLLOW_UP_SECONDS, asks_for_more, follows_up, same_of_another
from bot.search.offers import Offers
from bot.spanish.request import MAX_MESSAGE, SearchRequest, recognise, topic_of
from bot.spanish.text import one_line


def _unreadable(turn: Turn) -> Reply | None:
    if turn.incoming.kind == "media":
        return wording.ONLY_TEXT
    return wording.too_long(MAX_QUESTION) if len(turn.text) > MAX_MESSAGE else None


@dataclass(frozen=True)
class Asking:
    admission: Admission
    jobs: Jobs
    offers: Offers
    awaited: Awaited[str]  # After a bare "busca": the source to ask first.

    async def command(self, turn: Turn) -> Decision:
        return _unreadable(turn) or await self._asked(turn, topic_of(turn.text))

    async def _asked(self, turn: Turn, request: SearchRequest) -> Decision:
        source = request.source or self.admission.preferred(turn.person)
        if request.query:
            return await self.admission.start(turn, Answer(Query(request.query, source)))
        if turn.incoming.group:  # There the next message may never arrive.
            return wording.ASK_TOPIC_IN_GROUP
        await self.awaited.open(turn.person.id, source)
        return wording.ASK_TOPIC

    async def example(self, turn: Turn, action: TryExample) -> Decision:
        if action.number >= len(wording.EXAMPLES):
            raise StaleError
        return await self._asked(turn, SearchRequest(wording.EXAMPLES[action.number]))

    async def message(self, turn: Turn) -> Decision:
        """One that is no command, and that the safety gate has passed."""
        if unreadable := _unreadable(turn):
            return unreadable
        if awaited := not turn.incoming.group and await self.awaited.get(turn.person.id):
            await self.awaited.close(turn.person.id)
        if request := recognise(turn.text):
            return await self._asked(turn, request)
        if awaited:
            request = topic_of(turn.text)
            return await self._asked(turn, replace(request, source=request.source or awaited))
        if said := small_talk.reply_to(turn.text):
            return compose(said)
        return await self._question(turn, one_line(turn.text))

    async def _question(self, turn: Turn, text: str) -> Decision:
        recent = [job.work for job in await self.jobs.recent(turn, FOLLOW_UP_SECONDS, KINDS)]
        if last := next((answer for answer in recent if answer.passages), None):
            if asks_for_more(text):
                return await self.admission.start(turn, Answer(last.continued()))
            if question := same_of_another(text, last.query.question, last.title):
                text = question
            elif follows_up(text, last.title):
                query = Query(text, last.source, last.title, is_follow_up=True)
                return await self.admission.start(turn, Answer(query))
        if turn.incoming.is_search:
            return await self._asked(turn, topic_of(text))
        obstacle = await self.admission.obstacle(turn, text)
        return obstacle or wording.offer(text, self.offers.make(turn.person.id, text))

    async def accept_offer(self, turn: Turn, action: AcceptOffer) -> Decision:
        text = self.offers.text(turn.person.id, action.key)
        return await self._asked(turn, SearchRequest(text)) if text else wording.OFFER_GONE


@dataclass(frozen=True)
class Preferring:
    admission: Admission
    people: People

    async def command(self, turn: Turn) -> Reply:
        return await self.prefer(turn, PreferSource(turn.text.lower()))

    async def prefer(self, turn: Turn, action: PreferSource) -> Reply:
        sources = self.admission.sources
        if action.source not in sources:
            return wording.choose_source(sources, self.admission.preferred(turn.person))
        await self.people.prefer(turn.person, action.source)
        return wording.source_chosen(sources[action.source])
