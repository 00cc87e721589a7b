"""A whole search: the quote first, then the checked explanation."""

import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from bot.core.errors import logged_storage_errors
from bot.school.topics import Topics
from bot.search.answer import Answer, Found
from bot.search.explanation import Explainer
from bot.search.finder import Finder
from bot.search.question import Question
from bot.spanish.text import shorten

log = logging.getLogger("pinsapa.busqueda")

TOPIC_WORDS = 4


class Search:
    def __init__(self, finder: Finder, explainer: Explainer, topics: Topics) -> None:
        self.finder = finder
        self._explainer = explainer
        self._topics = topics

    async def run(self, answer: Answer, owner: int) -> AsyncGenerator[Answer]:
        """Each value is the whole answer so far. Given a quote, it only explains."""
        started = time.monotonic()
        if not answer.passages:
            answer = replace(answer, found=await self._find(answer, owner))
        if not answer.passages or answer.explanation.state == "deferred":
            yield answer
            return
        explanation = answer.explanation
        async with aclosing(self._explainer.explain(answer, owner)) as steps:
            async for explanation in steps:
                yield replace(answer, explanation=explanation)
        log.info(
            "terminada en %.1f s: %d de %d frases comprobadas",
            time.monotonic() - started,
            len(explanation.kept),
            len(explanation.claims),
        )

    async def _find(self, answer: Answer, owner: int) -> Found:
        log.info("activada para «%s»", answer.query.question)
        started, found = time.monotonic(), await self.finder.find(answer.query)
        if found.passages:
            log.info(
                "cita de «%s» (%s) en %.1f s, %.1f de ellos eligiendo frases",
                found.title,
                found.source,
                time.monotonic() - started,
                found.ranking_seconds,
            )
        if answer.classes and found.outcome != "unavailable":
            topic = found.title or _topic(found.respelt or answer.query.question)
            with logged_storage_errors():
                is_answered = found.outcome != "not_found"
                await self._topics.count(answer.classes, topic, owner, is_answered=is_answered)
        return found


def _topic(question: str) -> str:
    """A few of its words: a whole question could tell who wrote it."""
    return shorten(" ".join(Question.typed(question).keywords[:TOPIC_WORDS]), 60) or "(sin tema)"
