"""From a question to a quote: every source at once, the preferred one first."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from async_lru import alru_cache

from bot.core.errors import SourceError
from bot.models.encoders import Encoders
from bot.search import ranking
from bot.search.answer import Found, Query
from bot.search.library import Library, Shelf
from bot.search.question import Question, bare_title
from bot.search.quote import choose_passages
from bot.search.relevance import subject_words
from bot.sources.source import TOO_SLOW
from bot.spanish.text import content_words

log = logging.getLogger("pinsapa.busqueda")

PATIENCE_SECONDS = 3  # For the preferred source, when another could answer.
BUSY_PATIENCES = 4
DEADLINE_SECONDS = 300  # Long enough for a backlog to wait its turn at Wikimedia's pace.


class Finder:
    def __init__(self, libraries: Mapping[str, Library], encoders: Encoders) -> None:
        self.libraries = libraries
        self._encoders = encoders
        self._rankers = asyncio.Semaphore(2)  # First come, first served, not all late together.
        self._rank = alru_cache(maxsize=64, ttl=600)(self._rank_shelf)

    async def find(self, asked: Query) -> Found:
        if asked.within:
            return await self._within_article(asked, asked.within)
        question = Question.typed(asked.question)
        if not question.keywords:
            return Found("not_found", asked.source)
        order = sorted(self.libraries, key=lambda name: name != asked.source)
        gathering = {name: asyncio.create_task(self._gather(name, question)) for name in order}
        try:
            return await self._first_answer(asked, gathering)
        finally:
            for task in gathering.values():
                task.cancel()

    async def _first_answer(
        self, asked: Query, gathering: Mapping[str, asyncio.Task[Shelf | None]]
    ) -> Found:
        preferred, waiting = asked.source, dict(gathering)
        await self._give_time(preferred, waiting[preferred])
        tried: dict[str, Found] = {}
        while waiting:
            await asyncio.wait(waiting.values(), return_when=asyncio.FIRST_COMPLETED)
            name = next(name for name, task in waiting.items() if task.done())
            if shelf := waiting.pop(name).result():
                tried[name] = await self._answer(asked, name, shelf)
            found = [answer for answer in tried.values() if answer.outcome != "not_found"]
            # If the preferred wiki has arrived meanwhile, it goes first after all.
            if found and not (preferred in waiting and waiting[preferred].done()):
                if found[-1].source == preferred:
                    return found[-1]
                if preferred in tried:
                    return replace(found[-1], lacking=preferred)
                return replace(found[-1], down=(preferred,))
        log.info("no hubo resultados en ninguna wiki")
        if preferred not in tried:
            down = tuple(name for name in gathering if name not in tried)
            return Found("unavailable", preferred, down=down)
        return max(tried.values(), key=lambda miss: (bool(miss.options), miss.source == preferred))

    async def _give_time(self, name: str, gathering: asyncio.Task[Shelf | None]) -> None:
        """While a whole class queues for a wiki that keeps answering, it is busy, not slow."""
        for _ in range(BUSY_PATIENCES):
            await asyncio.wait([gathering], timeout=PATIENCE_SECONDS)
            if time.monotonic() - self.libraries[name].source.heard_at > PATIENCE_SECONDS / 3:
                return

    async def _gather(self, name: str, question: Question) -> Shelf | None:
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                return await self.libraries[name].gather(question)
        except (SourceError, TimeoutError) as error:
            log.warning("%s no responde: %s", name, str(error) or TOO_SLOW)
            return None

    async def _rank_shelf(self, shelf: Shelf) -> list[ranking.Candidate]:
        async with self._rankers:
            return await asyncio.to_thread(
                ranking.rank, self._encoders, shelf.question, shelf.articles
            )

    async def _answer(self, asked: Query, source: str, shelf: Shelf) -> Found:
        respelt = shelf.question.text if _is_respelt(asked.question, shelf.question.text) else None
        if shelf.meanings:
            return Found("ambiguous", source, respelt=respelt, options=shelf.meanings)
        started = time.monotonic()
        ranked = await self._rank(shelf) if shelf.articles else []
        seconds = time.monotonic() - started if ranked else 0
        found = partial(Found, source=source, respelt=respelt, ranking_seconds=seconds)
        if ranking.answers(ranked):
            return found("quoted", title=ranked[0].article.title, passages=choose_passages(ranked))
        nearest = [a.title for a in shelf.articles if subject_words(shelf.question, a)][:1]
        return found("not_found", options=tuple(nearest))

    async def _within_article(self, asked: Query, title: str) -> Found:
        """A follow-up, a chosen meaning, or more of the same."""
        try:
            article = await self.libraries[asked.source].article(title)
        except SourceError as error:
            log.warning("%s no responde: %s", asked.source, error)
            return Found("unavailable", asked.source, down=(asked.source,))
        question = Question.typed(asked.question)
        if asked.is_follow_up and not question.named_in(title):
            question = Question(f"{question.text.strip(' ¿?')} {bare_title(title)}")
        ranked = await self._rank(Shelf(question, (article,))) if article else []
        is_unanswered = asked.is_follow_up and not asked.shown and not ranking.answers(ranked)
        passages = () if is_unanswered else choose_passages(ranked, asked.shown)
        if not passages:
            return Found("not_found", asked.source)
        return Found("quoted", asked.source, title, passages)


def _is_respelt(typed: str, searched: str) -> bool:
    """Whether a word that matters changed; accents and chat shorthand are not worth a mention."""
    return bool(set(content_words(searched)) - set(content_words(typed)))
