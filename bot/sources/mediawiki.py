"""One MediaWiki's API, called within Wikimedia's rules."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

import httpx
from async_lru import alru_cache
from pydantic import BaseModel, Field, ValidationError

from bot.core.errors import SourceError
from bot.core.pace import Window, wait_for_room
from bot.sources.source import CACHE_SECONDS, TOO_SLOW, About, Hits, Page

REQUESTS_AT_ONCE = 3
REQUEST_SECONDS = 8
MAX_TITLES = 50

_DETAILS = {
    "prop": "extracts|categories|info|pageprops",
    "cllimit": "max",
    "clshow": "!hidden",
    "inprop": "url",
}


class _Titled(BaseModel):
    title: str
    ns: int = 0


class _Page(_Titled):
    missing: bool = False
    invalid: bool = False
    fullurl: str = ""
    extract: str | None = None
    categories: list[_Titled] = []
    pageprops: dict[str, Any] = {}

    @property
    def is_article(self) -> bool:
        return self.ns == 0 and not (self.missing or self.invalid)


class _Query(BaseModel):
    pages: list[_Page] = []
    search: list[_Titled] = []
    searchinfo: dict[str, Any] = {}
    redirects: list[dict[str, str]] = []


class _Reply(BaseModel):
    query: _Query = _Query()
    parse: dict[str, Any] = {}
    error: Any = None
    warnings: dict[str, Any] = {}
    unfinished: dict[str, Any] = Field({}, alias="continue")


class MediaWiki:
    def __init__(self, about: About, url: str, http: httpx.AsyncClient, per_minute: int) -> None:
        self.about = about
        self.requests_a_page = 1
        self._url = httpx.URL(url)
        self._http = http
        self._slots = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self._minute = Window(per_minute, seconds=61)  # A second's margin for time on the wire.
        self.heard_at = self._hung_at = self._throttled_until = 0.0
        self._recent = alru_cache(maxsize=256, ttl=CACHE_SECONDS)(self._search)

    async def search(self, keywords: str, titles: tuple[str, ...], /) -> Hits:
        return await self._recent(keywords, titles)

    async def _search(self, keywords: str, titles: tuple[str, ...]) -> Hits:
        """Search the text and look up likely titles, in one request."""
        guesses = {"titles": "|".join(titles[:MAX_TITLES]), "prop": "pageprops", "redirects": "1"}
        reply = await self._get(
            list="search",
            srsearch=keywords,
            srwhat="text",
            srlimit="8",
            srprop="",
            srinfo="suggestion|rewrittenquery",
            srenablerewrites="1",
            srqdprofile="perfield_builder_relaxed",
            **(guesses if titles else {}),
        )
        found = reply.query
        pages = {page.title: page for page in found.pages if page.is_article}
        redirects = {hop["from"]: hop["to"] for hop in found.redirects if hop.get("to") in pages}
        return Hits(
            ranked=tuple(hit.title for hit in found.search if hit.ns == 0),
            named={title: title for title in pages} | redirects,
            ambiguous=frozenset(
                t for t, page in pages.items() if "disambiguation" in page.pageprops
            ),
            suggestion=str(
                found.searchinfo.get("rewrittenquery") or found.searchinfo.get("suggestion") or ""
            ),
        )

    async def read(self, title: str) -> Page | None:
        """A whole article, or None if there is no such page."""
        reply = await self._get(titles=title, redirects="1", **_DETAILS)
        page = next((page for page in reply.query.pages if page.is_article), None)
        if page and page.extract is None:  # The wiki lacks TextExtracts.
            self.requests_a_page = 2
            parsed = await self._get(action="parse", page=page.title, prop="text")
            page.extract = str(parsed.parse.get("text", ""))
        return _page(page, reply) if page else None

    async def leads(self, titles: Sequence[str]) -> list[Page]:
        """The opening of several articles."""
        reply = await self._get(
            titles="|".join(titles[:20]), redirects="1", exintro="1", **_DETAILS
        )
        return [_page(page, reply) for page in reply.query.pages if page.is_article]

    async def ping(self) -> None:
        await self._get(meta="siteinfo")

    async def _get(self, **asked: str) -> _Reply:
        params = {"action": "query", "format": "json", "formatversion": "2"} | asked
        asked_at = time.monotonic()
        async with self._slots:
            if time.monotonic() < self._throttled_until:
                raise SourceError("ha pedido una pausa (429)")
            if self._hung_at > max(asked_at, self.heard_at + REQUEST_SECONDS / 2):
                raise SourceError(TOO_SLOW)  # No sense in the whole queue timing out in turn.
            await wait_for_room(self._minute)
            # Seen through even if the caller leaves: the wiki would still count it as running.
            fetching = asyncio.create_task(self._fetch(self._url.copy_merge_params(params)))
            try:
                return await asyncio.shield(fetching)
            finally:
                await asyncio.gather(fetching, return_exceptions=True)

    async def _fetch(self, url: httpx.URL) -> _Reply:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                response = await self._http.get(url)
        except TimeoutError as error:
            self._hung_at = time.monotonic()
            raise SourceError(TOO_SLOW) from error
        except httpx.HTTPError as error:
            raise SourceError("no hay conexión") from error
        self.heard_at = time.monotonic()
        return self._understand(response)

    def _understand(self, response: httpx.Response) -> _Reply:
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            pause = response.headers.get("Retry-After", "")
            self._throttled_until = time.monotonic() + min(
                int(pause) if pause.isdigit() else 5, 600
            )
        if not response.is_success:
            raise SourceError(f"responde con el error HTTP {response.status_code}")
        try:
            reply = _Reply.model_validate_json(response.content)
        except ValidationError as error:
            raise SourceError("su respuesta no es la de una API de MediaWiki") from error
        if reply.error:
            raise SourceError(f"responde con un error: {reply.error}")
        return reply


def _page(page: _Page, reply: _Reply) -> Page:
    cut_short = "clcontinue" in reply.unfinished or "categories" in str(reply.warnings)
    categories = tuple(category.title.partition(":")[2] for category in page.categories)
    if not page.fullurl.startswith(("https://", "http://")):
        raise SourceError("no da la dirección del artículo")
    return Page(
        title=page.title,
        url=page.fullurl,
        html=page.extract or "",
        categories=None if cut_short else categories,
        is_disambiguation="disambiguation" in page.pageprops,
    )
