"""A teacher's half-finished /juzga, and the one thing that it lacks next."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from bot.judge.batch import Entry
from bot.judge.form import read_field, read_form
from bot.judge.rosters.roster import Roster, from_list
from bot.judge.submission import Submission
from bot.spanish.text import tidy

Step = Literal["subject", "question", "answer", "reference", "roster", "column", "confirm"]


@dataclass(frozen=True, slots=True)
class Dialog:
    submission: Submission = Submission()
    is_class: bool = False
    wants_reference: bool = False
    roster: Roster | None = None
    origin: str | None = None  # The last message that it took in.

    @property
    def step(self) -> Step | None:
        """None once a single answer is ready to be judged."""
        missing = self.submission.missing
        lacking: dict[Step, object] = {
            "subject": missing == "subject",
            "question": missing == "question",
            "reference": self.wants_reference and not self.submission.reference,
            "answer": missing and not self.is_class,
            "roster": self.is_class and not self.roster,
            "column": self.roster and len(self.roster.columns) > 1,
            "confirm": self.is_class,
        }
        return next((step for step, lacks in lacking.items() if lacks), None)

    @property
    def entries(self) -> tuple[Entry, ...]:
        rows = (
            zip(self.roster.names, self.roster.columns[0].cells, strict=True) if self.roster else ()
        )
        return tuple(Entry(name, replace(self.submission, answer=answer)) for name, answer in rows)

    def for_class(self) -> "Dialog":
        return replace(
            self,
            submission=replace(self.submission, answer=""),
            is_class=True,
            wants_reference=True,
        )

    def told(self, text: str) -> "Dialog":
        """The dialog after the teacher's next message."""
        known, text = self.submission, tidy(text).strip()
        match self.step:
            case "subject" if re.search(r"[|;:?\n]", text):
                known = read_form(text, known)
            case "subject":
                known = replace(known, subject=text)
            case "question" | "reference" as field:
                known = read_field(text, field).filled_from(known)
            case "answer":  # Taken whole: a pupil's own "Solución:" is no model answer.
                known = replace(known, answer=text)
            case "column" | "confirm" if not re.search(r"[\n:]", text):
                pass  # A "sí" typed instead of the button is no new list.
            case _:
                return replace(self, roster=from_list(text))
        return replace(self, submission=known)

    def pressed(self, step: str, value: str) -> "Dialog | None":
        """The dialog after a button, or None if the button belongs to another moment."""
        if step == "class":
            return self if self.is_class else self.for_class()
        if step != self.step:
            return None
        if (
            step == "column"
            and self.roster
            and value.isdecimal()
            and int(value) < len(self.roster.columns)
        ):
            return replace(
                self, roster=replace(self.roster, columns=(self.roster.columns[int(value)],))
            )
        if step == "reference":
            return replace(self, wants_reference=False)
        return (
            replace(self, submission=replace(self.submission, subject=value))
            if step == "subject"
            else None
        )
