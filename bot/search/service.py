"""A whole search: the quote first, then the checked explanation."""

import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from bot.search.answer import Answer
from bot.search.explanation import Explainer
from bot.search.finder import Finder

log = logging.getLogger("pinsapa.busqueda")


class Search:
    def __init__(self, finder: Finder, explainer: Explainer) -> None:
        self.finder = finder
        self._explainer = explainer

    async def run(self, answer: Answer, owner: int) -> AsyncGenerator[Answer]:
        """Each value is the whole answer so far. Given a quote, it only explains."""
        started = time.monotonic()
        if answer.outcome != "quoted":
            log.info("activada para «%s»", answer.question)
            answer = await self.finder.find(answer)
            if answer.outcome == "quoted":
                log.info(
                    "cita de «%s» (%s) en %.1f s, %.1f de ellos eligiendo frases",
                    answer.title,
                    answer.wiki,
                    time.monotonic() - started,
                    answer.ranking_seconds,
                )
        if answer.outcome != "quoted" or answer.explaining == "deferred":
            yield answer
            return
        async with aclosing(self._explainer.explain(answer, owner)) as steps:
            async for answer in steps:
                yield answer
        log.info(
            "terminada en %.1f s: %d de %d frases comprobadas",
            time.monotonic() - started,
            len(answer.explanation),
            len(answer.claims),
        )
