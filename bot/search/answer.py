"""A search: what was asked, what was found, and its explanation so far."""

from dataclasses import dataclass, field
from typing import Literal

from bot.models.chat.completion import Completion


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    index: int
    opens_paragraph: bool
    section: str
    url: str


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence that the model wrote, and what the check made of it."""

    text: str
    support: tuple[int, ...] = ()  # Indexes of the passages that back it.
    objection: str | None = None


@dataclass(frozen=True, slots=True)
class Query:
    question: str
    source: str  # The one to ask first.
    within: str | None = None  # The title of the only article to look in.
    shown: tuple[int, ...] = ()  # Passages that earlier answers quoted.
    is_follow_up: bool = False


@dataclass(frozen=True, slots=True)
class Found:
    outcome: Literal["quoted", "ambiguous", "not_found", "unavailable"]
    source: str
    title: str | None = None  # Of the article that is quoted.
    passages: tuple[Passage, ...] = ()  # Best first.
    respelt: str | None = None
    options: tuple[str, ...] = ()  # Meanings, or the nearest article.
    down: tuple[str, ...] = ()
    lacking: str | None = None  # Asked first, and it had no answer.
    ranking_seconds: float = 0


@dataclass(frozen=True, slots=True)
class Explanation:
    state: Literal["wanted", "writing", "done", "deferred", "failed"] = "wanted"
    is_insisted: bool = False  # It was asked for, so it waits its turn.
    place: int = 0  # In the model's queue.
    claims: tuple[Claim, ...] = ()
    completion: Completion | None = None

    @property
    def kept(self) -> list[Claim]:
        return [claim for claim in self.claims if not claim.objection]


@dataclass(frozen=True, slots=True)
class Answer:
    query: Query
    found: Found | None = None
    explanation: Explanation = field(default_factory=Explanation)
    is_repeat: bool = False  # Of an earlier search, so its topic is not counted again.
    classes: tuple[int, ...] = ()  # Those whose topics it counts among.
    kind: Literal["search"] = "search"

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.found.passages if self.found else ()

    @property
    def title(self) -> str:
        return (self.found and self.found.title) or self.query.within or ""

    @property
    def source(self) -> str:
        return (self.found or self.query).source

    @property
    def question(self) -> str:
        """As it was searched."""
        return (self.found and self.found.respelt) or self.query.question

    def continued(self) -> Query:
        """For more of the same article."""
        shown = (*self.query.shown, *(passage.index for passage in self.passages))
        return Query(self.question, self.source, self.title, shown, self.query.is_follow_up)


KINDS = {"search": Answer}
