"""A search, from the question as asked to the answer so far."""

from dataclasses import dataclass
from typing import Literal

from bot.llm.completion import Completion
from bot.search.request import WikiName

Outcome = Literal["searching", "quoted", "ambiguous", "not_found", "unavailable"]
Explaining = Literal["wanted", "writing", "done", "deferred", "failed"]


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
class Answer:
    question: str
    wiki: WikiName = "wikipedia"  # Asked first; once there is a title, the one it comes from.
    title: str | None = None  # Set beforehand, it keeps the search to that article.
    shown: tuple[int, ...] = ()  # Passages that earlier answers quoted.
    is_follow_up: bool = False
    outcome: Outcome = "searching"
    respelt: str | None = None
    passages: tuple[Passage, ...] = ()  # Best first.
    ranking_seconds: float = 0
    options: tuple[str, ...] = ()  # Meanings, or the nearest article.
    down: tuple[WikiName, ...] = ()
    lacking: WikiName | None = None  # Asked first, and it had no answer.
    insists: bool = False  # The explanation was asked for, so it waits its turn.
    explaining: Explaining = "wanted"
    place: int = 0  # In the model's queue.
    claims: tuple[Claim, ...] = ()
    completion: Completion | None = None
    kind: Literal["search"] = "search"

    @property
    def explanation(self) -> list[Claim]:
        return [claim for claim in self.claims if not claim.objection]
