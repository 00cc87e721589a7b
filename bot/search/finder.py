"""From a question to a quote: both wikis at once, the preferred one first."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import replace

from async_lru import alru_cache

from bot.errors import WikiUnavailableError
from bot.language.models import Models
from bot.language.text import content_words
from bot.search import ranking
from bot.search.answer import Answer
from bot.search.library import Library, Shelf, topic_words
from bot.search.question import Question, bare_title
from bot.search.quote import compose
from bot.search.request import WikiName
from bot.search.wiki import TOO_SLOW

log = logging.getLogger("pinsapa.busqueda")

PATIENCE_SECONDS = 3  # For the preferred wiki, when the other could answer.
DEADLINE_SECONDS = 300  # Long enough for a backlog to wait its turn at Wikimedia's pace.


class Finder:
    def __init__(self, libraries: Mapping[WikiName, Library], models: Models) -> None:
        self.libraries = libraries
        self._models = models
        self._rankers = asyncio.Semaphore(2)  # First come, first served, not all late together.
        self._rank = alru_cache(maxsize=64, ttl=600)(self._rank_shelf)

    async def find(self, asked: Answer) -> Answer:
        if asked.title and asked.wiki in self.libraries:
            return await self._within_article(asked, asked.title)
        question = Question.typed(asked.question)
        if not question.keywords:
            return replace(asked, outcome="not_found")
        order = sorted(self.libraries, key=lambda name: name != asked.wiki)
        gathering = {name: asyncio.create_task(self._gather(name, question)) for name in order}
        try:
            return await self._first_answer(asked, gathering)
        finally:
            for task in gathering.values():
                task.cancel()

    async def _first_answer(
        self, asked: Answer, waiting: Mapping[WikiName, asyncio.Task[Shelf | None]]
    ) -> Answer:
        preferred, waiting = next(iter(waiting)), dict(waiting)
        # While a whole class queues for a wiki that keeps answering, it is busy, not slow.
        for _ in range(4):
            await asyncio.wait([waiting[preferred]], timeout=PATIENCE_SECONDS)
            if time.monotonic() - self.libraries[preferred].wiki.heard_at > PATIENCE_SECONDS / 3:
                break
        misses: dict[WikiName, Answer] = {}
        down: list[WikiName] = []
        while waiting:
            await asyncio.wait(waiting.values(), return_when=asyncio.FIRST_COMPLETED)
            name = next(name for name, task in waiting.items() if task.done())
            if not (shelf := waiting.pop(name).result()):
                down.append(name)
                continue
            answer = await self._answer(replace(asked, wiki=name), shelf)
            if answer.outcome == "not_found":
                misses[name] = answer
            elif preferred not in waiting or not waiting[preferred].done():
                late = preferred in waiting or preferred in down
                return replace(answer, down=(preferred,) if late else ())
            else:  # The preferred wiki arrived meanwhile: it goes first after all.
                waiting[name] = asyncio.create_task(asyncio.sleep(0, shelf))
        log.info("no hubo resultados en ninguna wiki")
        if preferred in down:
            return replace(asked, outcome="unavailable", down=tuple(down))
        return max(misses.values(), key=lambda miss: (bool(miss.options), miss.wiki == preferred))

    async def _gather(self, name: WikiName, question: Question) -> Shelf | None:
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                return await self.libraries[name].gather(question)
        except (WikiUnavailableError, TimeoutError) as error:
            log.warning("%s no responde: %s", name, str(error) or TOO_SLOW)
            return None

    async def _rank_shelf(self, shelf: Shelf) -> list[ranking.Candidate]:
        async with self._rankers:
            return await asyncio.to_thread(
                ranking.rank, self._models, shelf.question, shelf.articles
            )

    async def _answer(self, asked: Answer, shelf: Shelf) -> Answer:
        if _is_respelt(asked.question, shelf.question.text):
            asked = replace(asked, respelt=shelf.question.text)
        if shelf.meanings:
            return replace(asked, outcome="ambiguous", options=shelf.meanings)
        started = time.monotonic()
        ranked = await self._rank(shelf) if shelf.articles else []
        asked = replace(asked, ranking_seconds=time.monotonic() - started if ranked else 0)
        if ranking.answers(ranked):
            title = ranked[0].article.title
            return replace(asked, outcome="quoted", title=title, passages=compose(ranked))
        nearest = [a.title for a in shelf.articles if topic_words(shelf.question, a)][:1]
        return replace(asked, outcome="not_found", options=tuple(nearest))

    async def _within_article(self, asked: Answer, title: str) -> Answer:
        """A follow-up, a chosen meaning, or more of the same."""
        try:
            article = await self.libraries[asked.wiki].article(title)
        except WikiUnavailableError as error:
            log.warning("%s no responde: %s", asked.wiki, error)
            return replace(asked, outcome="unavailable", down=(asked.wiki,))
        question = Question.typed(asked.question)
        if asked.is_follow_up and not question.named_in(title):
            question = Question(f"{question.text.strip(' ¿?')} {bare_title(title)}")
        ranked = await self._rank(Shelf(question, (article,))) if article else []
        is_unanswered = asked.is_follow_up and not asked.shown and not ranking.answers(ranked)
        passages = () if is_unanswered else compose(ranked, asked.shown)
        return replace(asked, outcome="quoted" if passages else "not_found", passages=passages)


def _is_respelt(typed: str, searched: str) -> bool:
    """Whether a word that matters changed; accents and chat shorthand are not worth a mention."""
    return bool(set(content_words(searched)) - set(content_words(typed)))
