"""Get from one wiki the few articles that may answer a question."""

import asyncio
import logging
import re
from dataclasses import dataclass, replace

from async_lru import alru_cache

from bot.language.spelling import is_slip
from bot.language.text import WORD, fold, sound, stem, words
from bot.safety.pages import PageFilter, is_quotable
from bot.search.article import BULLET, Article, paragraphs, split
from bot.search.question import Question, bare_title
from bot.search.wiki import CACHE_SECONDS, Hits, Page, Wiki

log = logging.getLogger("pinsapa.busqueda")

MAX_REQUESTS = 4
MAX_MEANINGS = 6


@dataclass(frozen=True, slots=True)
class Shelf:
    question: Question  # Respelt, if the wiki knew better.
    articles: tuple[Article, ...] = ()
    meanings: tuple[str, ...] = ()


class Library:
    """Every article comes through `article`, so none skips the page filter."""

    def __init__(self, wiki: Wiki, pages: PageFilter) -> None:
        self.wiki = wiki
        self._pages = pages
        self.article = alru_cache(maxsize=128, ttl=CACHE_SECONDS)(self._article)

    async def _article(self, title: str) -> Article | None:
        page = await self.wiki.read(title)
        return await asyncio.to_thread(self._filtered, page) if page else None

    def _filtered(self, page: Page) -> Article | None:
        prose = paragraphs(page.html)
        if objection := self._pages.objection(page.title, page.categories, [p.text for p in prose]):
            log.info("%s: descartado un artículo (%s)", self.wiki.name, objection)
            return None
        safe = [
            p if is_quotable(page.title, p.headings, p.text) else replace(p, text="") for p in prose
        ]
        return Article(page.title, page.url, split(safe), is_disambiguation=page.is_disambiguation)

    async def gather(self, question: Question) -> Shelf:
        question, searches = await self._searches(question)
        titles = _best_titles(question, searches)
        if meanings := await self._meanings(question, searches, titles):
            return Shelf(question, meanings=meanings)
        ambiguous = {title for hits in searches for title in hits.ambiguous}
        titles = [title for title in titles if title not in ambiguous]
        affordable = (MAX_REQUESTS - len(searches)) // (1 if self.wiki.has_extracts else 2)
        is_exact = bool(titles) and question.is_defining and _is_topic(question, titles[0])
        chosen = titles[: 1 if is_exact else min(affordable, 2)]
        articles = []
        for title, article in zip(
            chosen, await asyncio.gather(*map(self.article, chosen)), strict=True
        ):
            aliases = [name for hits in searches for name, to in hits.named.items() if to == title]
            if article and (article := replace(article, aliases=tuple(aliases))):
                if objection := irrelevance(question, article):
                    log.info("%s: descartado «%s» (%s)", self.wiki.name, title, objection)
                else:
                    log.info("%s: conservado «%s»", self.wiki.name, title)
                    articles.append(article)
        return Shelf(question, tuple(articles))

    async def _searches(self, question: Question) -> tuple[Question, list[Hits]]:
        """Search as typed; if no title fits, try other spellings and then fewer words."""
        searches = [await self._search(question.keywords, question.likely_titles())]
        if (respelt := _respelt(question, searches[0])) != question:
            question = respelt
            searches.append(await self._search(question.keywords, question.likely_titles()))
        elif not _names_a_title(question, searches[0]):
            searches.append(
                await self._search(_topic_words(question, 2), question.titles_that_sound_alike())
            )
            question = _respelt(question, searches[1])
        is_lost = not any(
            question.names_share(t) > 0.5 for hits in searches for t in (*hits.ranked, *hits.named)
        )
        if is_lost and len(question.keywords) > 3 and self.wiki.has_extracts:
            searches.append(await self._search(_topic_words(question, 1), ()))
        return question, searches

    async def _search(self, keywords: list[str], titles: tuple[str, ...]) -> Hits:
        query = " ".join(keywords)[:290]
        log.info("%s: palabras clave «%s»", self.wiki.name, query)
        return await self.wiki.search(query, titles)

    async def _meanings(
        self, question: Question, searches: list[Hits], titles: list[str]
    ) -> tuple[str, ...]:
        """The articles that a bare, ambiguous topic may stand for."""
        if not question.is_defining:
            return ()
        ambiguous = {title for hits in searches for title in hits.ambiguous}
        exact = [title for title in titles if _is_topic(question, bare_title(title))]
        if any(title == bare_title(title) and title not in ambiguous for title in exact):
            return ()
        options = [title for title in exact if title not in ambiguous]
        if (menu := next((t for t in exact if t in ambiguous), None)) and self.wiki.has_extracts:
            listed = await self.article(menu)
            lines = [
                line for s in (listed.sentences if listed else ()) for line in s.text.split("\n")
            ]
            heads = [re.split(r"[,:;.]| [-–—] ", line.removeprefix(BULLET))[0] for line in lines]
            options += [h for h in heads if question.named_in(h) and len(h) < 60 and "|" not in h]
        options = list(dict.fromkeys(options))
        if len(options) < 2:
            return ()
        pages = await self.wiki.leads(options)
        fit = [p.title for p in pages if not p.is_disambiguation and self._filtered(p)]
        fit.sort(key=lambda title: options.index(title) if title in options else len(options))
        return tuple(fit[:MAX_MEANINGS])


def _is_topic(question: Question, title: str) -> bool:
    return question.names_share(title) == 1 and question.share(question.named_in(title)) == 1


def _names_a_title(question: Question, hits: Hits) -> bool:
    """Whether some title holds the question's most telling word, and little else."""
    rarest = max(question.weights, key=lambda word: question.weights[word])
    return any(
        question.names_share(title) == 1 and (rarest in named or question.share(named) >= 0.4)
        for title in (*hits.ranked, *hits.named)
        if (named := question.named_in(title))
    )


def _topic_words(question: Question, most: int) -> list[str]:
    """The likeliest name in the question: rare words count, and so does coming last."""

    def promise(position: int) -> float:
        word = question.keywords[position]
        is_verb = re.search(r"(ó|aron|ieron|aba|aban|ían|ar|er|ir)$", word)
        return question.weights[fold(word)] + position / len(question.keywords) - 2 * bool(is_verb)

    best = sorted(range(len(question.keywords)), key=promise, reverse=True)
    return [
        question.keywords[position] for position in sorted(best[: most if len(best) > 3 else 1])
    ]


def _respelt(question: Question, hits: Hits) -> Question:
    """Take the spelling of a title that sounds the same, or the wiki's suggestion for a slip."""
    titled = WORD.findall(" ".join(hits.named).lower())
    known = {word for title in (*hits.ranked, *hits.named) for word in words(title)}

    def respell(match: re.Match[str]) -> str:
        typed = match[0].lower()
        if typed not in question.keywords or fold(typed) in known:
            return match[0]
        options = [word for word in titled if sound(fold(word)) == sound(fold(typed))]
        options += [word for word in WORD.findall(hits.suggestion.lower()) if is_slip(typed, word)]
        return options[0] if options else match[0]

    return Question(WORD.sub(respell, question.text))


def _best_titles(question: Question, searches: list[Hits]) -> list[str]:
    def fit(name: str) -> float:
        named = question.named_in(name)
        said = question.names_share(name)
        to_the_letter = set(words(bare_title(name))) <= set(words(question.text))
        return (
            said**2
            + (3 * said + 1) * question.share(named)
            + 0.6 * to_the_letter
            - 0.1 * ("(" in name)
        )

    scores: dict[str, float] = {}
    for hits in searches:
        for name, title in (*hits.named.items(), *zip(hits.ranked, hits.ranked, strict=True)):
            scores[title] = max(scores.get(title, 0), fit(name))
    for hits in searches:
        for position, title in enumerate(hits.ranked):
            scores[title] += 1 / (1 + position) / len(searches) ** 0.5
    return sorted(scores, key=lambda title: -scores[title])


def topic_words(question: Question, article: Article) -> set[str]:
    """The keywords that name the article's subject, under any of its names."""
    named = {word for name in (article.title, *article.aliases) for word in question.named_in(name)}
    opening = article.sentences[0].text if article.sentences else ""
    subject = re.split(r"\b(?:es|son|fue|fueron|era|eran) (?:un|una|el|la|los|las)\b", opening)
    return named | (question.named_in(subject[0]) if len(subject) > 1 else set())


def irrelevance(question: Question, article: Article) -> str | None:
    """Why an article is beside the point, for the console; None if it may answer."""
    if article.is_disambiguation or not article.sentences:
        return "no tiene texto que citar"
    if topic_words(question, article):
        return None
    if len(question.weights) == 1:
        return "solo menciona el tema de pasada"
    present = frozenset().union(*(sentence.stems for sentence in article.sentences))
    found = {word for word in question.weights if stem(word) in present}
    return None if question.share(found) > 0.8 else "no trata de lo que se pregunta"
