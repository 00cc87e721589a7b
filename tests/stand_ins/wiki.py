"""A stand-in for a small MediaWiki, whose search requires every word."""

import re
import time
from functools import cache
from urllib.parse import quote

from bot.spanish.text import content_words
from tests.stand_ins.articles import CATEGORIES, DISAMBIGUATIONS
from tests.stand_ins.server import StandIn


@cache
def _words(text):
    return set(content_words(text))


class Wiki(StandIn):
    """`fault`, if set, is the answer to everything."""

    def __init__(self, articles):
        super().__init__()
        self.articles = dict(articles)
        self.categories = dict(CATEGORIES)
        self.calls = []
        self.latency = 0
        self.fault = None
        self.suggestion = None
        self.cuts_categories = False
        self.has_extracts = True
        self.running = self.most_at_once = 0

    def answer(self, call):
        self.calls.append(call)
        self.running += 1
        self.most_at_once = max(self.most_at_once, self.running)
        time.sleep(self.latency)
        self.running -= 1
        return self.fault or self._result(call.query)

    def _result(self, asked):
        if asked["action"] == "parse":
            return {
                "parse": {
                    "text": (
                        "<div><table><td><p>Ficha del "
                        f"artículo.</table>{self.articles[asked['page']]}</div>"
                    )
                }
            }
        wanted = set(content_words(asked.get("srsearch") or asked.get("gsrsearch", "")))
        found = [
            t for t, html in self.articles.items() if wanted and wanted <= _words(f"{t} {html}")
        ]
        if "generator" in asked:  # As the original design asks: a plain lead for each hit.
            leads = {
                t: re.sub("<.*?>", "", self.articles[t].partition("</p>")[0]) for t in found[:2]
            }
            return {
                "query": {"pages": [{"title": t, "extract": lead} for t, lead in leads.items()]}
            }
        query = {
            "search": [{"ns": 0, "title": title} for title in found],
            "searchinfo": {"suggestion": self.suggestion} if self.suggestion else {},
            "pages": [
                self._page(title, asked) for title in asked.get("titles", "").split("|") if title
            ],
        }
        is_cut = self.cuts_categories and "categories" in asked.get("prop", "")
        return {"query": query} | ({"continue": {"clcontinue": "1|X"}} if is_cut else {})

    def _page(self, title, asked):
        if title not in self.articles:
            return {"ns": 0, "title": title, "missing": True}
        page = {
            "ns": 0,
            "title": title,
            "fullurl": f"https://wiki.example/wiki/{quote(title.replace(' ', '_'))}",
        }
        if title in DISAMBIGUATIONS:
            page["pageprops"] = {"disambiguation": ""}
        if "categories" in asked["prop"]:
            page["categories"] = [
                {"ns": 14, "title": f"Categoría:{c}"} for c in self.categories.get(title, [])
            ]
        if "extracts" in asked["prop"] and self.has_extracts:
            page["extract"] = self.articles[title]
        return page
