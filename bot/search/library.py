"""Get from one source the few articles that may answer a question."""

import asyncio
import logging
import re
from dataclasses import dataclass, replace

from async_lru import alru_cache

from bot.safety.pages import PageFilter, is_quotable
from bot.search.article import BULLET, Article, paragraphs, split
from bot.search.question import Question, bare_title
from bot.search.relevance import irrelevance
from bot.search.titles import best_titles, is_topic, likeliest_keywords, names_a_title, respelt
from bot.sources.source import CACHE_SECONDS, Hits, Page, Source

log = logging.getLogger("pinsapa.busqueda")

MAX_REQUESTS = 4
MAX_MEANINGS = 6


@dataclass(frozen=True, slots=True)
class Shelf:
    question: Question  # Respelt, if the source knew better.
    articles: tuple[Article, ...] = ()
    meanings: tuple[str, ...] = ()


class Library:
    """Every article comes through `article`, so none skips the page filter."""

    def __init__(self, source: Source, pages: PageFilter) -> None:
        self.source = source
        self._pages = pages
        self.article = alru_cache(maxsize=128, ttl=CACHE_SECONDS)(self._article)

    @property
    def _is_cheap(self) -> bool:
        return self.source.requests_a_page == 1

    async def _article(self, title: str) -> Article | None:
        page = await self.source.read(title)
        return await asyncio.to_thread(self._filtered, page) if page else None

    def _filtered(self, page: Page) -> Article | None:
        prose = paragraphs(page.html)
        if objection := self._pages.objection(page.title, page.categories, [p.text for p in prose]):
            log.info("%s: descartado un artículo (%s)", self.source.about.id, objection)
            return None
        safe = [
            p if is_quotable(page.title, p.headings, p.text) else replace(p, text="") for p in prose
        ]
        return Article(page.title, page.url, split(safe), is_disambiguation=page.is_disambiguation)

    async def gather(self, question: Question) -> Shelf:
        question, searches = await self._searches(question)
        titles = best_titles(question, searches)
        if meanings := await self._meanings(question, searches, titles):
            return Shelf(question, meanings=meanings)
        ambiguous = {title for hits in searches for title in hits.ambiguous}
        titles = [title for title in titles if title not in ambiguous]
        affordable = (MAX_REQUESTS - len(searches)) // self.source.requests_a_page
        is_exact = bool(titles) and question.is_defining and is_topic(question, titles[0])
        chosen = titles[: 1 if is_exact else min(affordable, 2)]
        kept = []
        for title, found in zip(
            chosen, await asyncio.gather(*map(self.article, chosen)), strict=True
        ):
            if not found:
                continue
            aliases = (name for hits in searches for name, to in hits.named.items() if to == title)
            article = replace(found, aliases=tuple(aliases))
            if objection := irrelevance(question, article):
                log.info("%s: descartado «%s» (%s)", self.source.about.id, title, objection)
            else:
                log.info("%s: conservado «%s»", self.source.about.id, title)
                kept.append(article)
        return Shelf(question, tuple(kept))

    async def _searches(self, question: Question) -> tuple[Question, list[Hits]]:
        """Search as typed; if no title fits, try other spellings and then fewer words."""
        searches = [await self._search(question.keywords, question.likely_titles())]
        if (mended := respelt(question, searches[0])) != question:
            question = mended
            searches.append(await self._search(question.keywords, question.likely_titles()))
        elif not names_a_title(question, searches[0]):
            searches.append(
                await self._search(
                    likeliest_keywords(question, 2), question.titles_that_sound_alike()
                )
            )
            question = respelt(question, searches[1])
        is_lost = not any(
            question.names_share(t) > 0.5 for hits in searches for t in (*hits.ranked, *hits.named)
        )
        if is_lost and len(question.keywords) > 3 and self._is_cheap:
            searches.append(await self._search(likeliest_keywords(question, 1), ()))
        return question, searches

    async def _search(self, keywords: list[str], titles: tuple[str, ...]) -> Hits:
        query = " ".join(keywords)[:290]
        log.info("%s: palabras clave «%s»", self.source.about.id, query)
        return await self.source.search(query, titles)

    async def _meanings(
        self, question: Question, searches: list[Hits], titles: list[str]
    ) -> tuple[str, ...]:
        """The articles that a bare, ambiguous topic may stand for."""
        if not question.is_defining:
            return ()
        ambiguous = {title for hits in searches for title in hits.ambiguous}
        exact = [title for title in titles if is_topic(question, bare_title(title))]
        if any(title == bare_title(title) and title not in ambiguous for title in exact):
            return ()
        options = [title for title in exact if title not in ambiguous]
        if (menu := next((t for t in exact if t in ambiguous), None)) and self._is_cheap:
            listed = await self.article(menu)
            lines = [
                line for s in (listed.sentences if listed else ()) for line in s.text.split("\n")
            ]
            heads = [re.split(r"[,:;.]| [-–—] ", line.removeprefix(BULLET))[0] for line in lines]
            options += [h for h in heads if question.named_in(h) and len(h) < 60 and "|" not in h]
        options = list(dict.fromkeys(options))
        if len(options) < 2:
            return ()
        pages = await self.source.leads(options)
        fit = [p.title for p in pages if not p.is_disambiguation and self._filtered(p)]
        fit.sort(key=lambda title: options.index(title) if title in options else len(options))
        return tuple(fit[:MAX_MEANINGS])
