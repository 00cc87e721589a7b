"""A verdict so far, with all that its audit shows."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.judge.checks.finding import Finding, Light
from bot.judge.submission import Submission
from bot.models.chat.completion import Completion

Aspect = Literal["correct", "clear"]
Purpose = Literal["correct", "clear", "sentence", "all"]


@dataclass(frozen=True, slots=True)
class Reading:
    correct: Light | None = None
    clear: Light | None = None
    explanation: str = ""


@dataclass(frozen=True, slots=True)
class Call:
    purpose: Purpose  # "all" is a stored verdict from when one call gave everything.
    completion: Completion
    shares: tuple[float, ...] = ()  # The model's probability for each light, best first.
    objection: str | None = None  # Why its reply was not used.


@dataclass(frozen=True, slots=True)
class Verdict:
    submission: Submission
    reading: Reading | None = None  # None until its lights are known.
    doubt: str | None = None  # Why the teacher should look at it.
    finding: Finding | None = None  # What code made of the answer.
    chances: tuple[float, ...] = ()  # Of each light, if the model's choice was weighed.
    calls: tuple[Call, ...] = ()
    seconds: float | None = None  # None until it is finished.
    place: int = 0  # In the model's queue.
    error: str | None = None
    overruled: Reading = Reading()  # What the teacher said instead.
    kind: Literal["verdict"] = "verdict"

    @property
    def correct(self) -> Light | None:
        return self.reading.correct if self.reading else None

    @property
    def explanation(self) -> str:
        return self.reading.explanation if self.reading else ""

    @property
    def needs_review(self) -> bool:
        return bool(self.doubt) or not self.correct

    @property
    def is_by_code(self) -> bool:
        return bool(self.finding and (self.finding.is_sure or self.error))

    def with_reading(self, **changes: Any) -> "Verdict":
        return replace(self, reading=replace(self.reading or Reading(), **changes))
