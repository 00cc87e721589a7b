"""From a teacher's words or files to an accepted verdict or class."""

import asyncio
from dataclasses import dataclass, replace

from bot.core.errors import StaleError
from bot.core.incoming import Incoming
from bot.jobs.dialogs import Awaited
from bot.jobs.feature import Decision, Turn
from bot.jobs.stored import Jobs
from bot.judge.actions import AnswerStep, JudgeSample
from bot.judge.batch import Batch
from bot.judge.dialog import Dialog
from bot.judge.form import read_form
from bot.judge.rosters.roster import from_list, from_table
from bot.judge.rosters.table import read_table
from bot.judge.submission import LIMITS, Submission
from bot.judge.verdict import Verdict
from bot.judge.wording import dialog as wording
from bot.spanish.text import tidy

_SUBJECT_PATHS = ("$.submission.subject", "$.entries[0].submission.subject")


def _submission(turn: Turn, known: Submission) -> Submission:
    fields = {name: tidy(turn.incoming.form.get(name, "")).strip() for name in LIMITS}
    return Submission(**fields) if any(fields.values()) else read_form(turn.text, known)


def _with_file(incoming: Incoming, dialog: Dialog) -> Dialog:
    if incoming.file is None:
        return dialog
    roster = from_table(read_table(incoming.file), dialog.submission.question)
    return replace(dialog if dialog.is_class else dialog.for_class(), roster=roster)


def _for_class(turn: Turn) -> Dialog:
    dialog = Dialog(_submission(turn, Submission(answer="-"))).for_class()
    if (pasted := turn.incoming.form.get("roster", "")).strip():
        dialog = replace(dialog, roster=from_list(pasted))
    return _with_file(turn.incoming, dialog)


def _continued(turn: Turn, dialog: Dialog) -> Dialog:
    incoming = turn.incoming
    if incoming.origin and incoming.origin == dialog.origin:  # Delivered again after a crash.
        return dialog
    if incoming.file is not None:
        return _with_file(incoming, dialog)
    return dialog if incoming.kind == "media" else dialog.told(turn.text)


@dataclass(frozen=True)
class Grading:
    """Forms, lists and files are read in a thread."""

    jobs: Jobs
    dialogs: Awaited[Dialog]

    async def advance(self, turn: Turn, dialog: Dialog) -> Decision:
        """Ask for what is missing, or judge if nothing is."""
        person, incoming = turn.person.id, turn.incoming
        if dialog.step is None:
            return await self._accept(turn, Verdict(dialog.submission))
        await self.dialogs.open(person, replace(dialog, origin=incoming.origin))
        question = wording.ask(dialog, await self.jobs.recent_values(person, *_SUBJECT_PATHS))
        is_unread = incoming.kind == "media" or incoming.quotes_media
        return wording.despite_media(question) if is_unread else question

    async def _accept(self, turn: Turn, work: Verdict | Batch) -> Decision:
        job = await self.jobs.accept(turn, work)
        await self.dialogs.close(turn.person.id)
        return job

    async def one_answer(self, turn: Turn) -> Decision:
        if turn.incoming.file is not None:
            return await self.whole_class(turn)
        known = Submission(answer=turn.incoming.quoted)
        submission = await asyncio.to_thread(_submission, turn, known)
        if turn.incoming.kind == "media" and not submission.missing:
            return wording.NOT_GRADED  # The caption's answer may be no more than "ver foto".
        return await self.advance(turn, Dialog(submission))

    async def whole_class(self, turn: Turn) -> Decision:
        return await self.advance(turn, await asyncio.to_thread(_for_class, turn))

    async def sample(self, turn: Turn, _: JudgeSample) -> Decision:
        return await self.one_answer(replace(turn, text=wording.EXAMPLE))

    async def takes(self, turn: Turn) -> bool:
        """The next message of a dialog. A file may also open one."""
        incoming = turn.incoming
        if not turn.person.is_staff or incoming.group or incoming.is_search:
            return False
        return incoming.file is not None or await self.dialogs.get(turn.person.id) is not None

    async def message(self, turn: Turn) -> Decision:
        dialog = await self.dialogs.get(turn.person.id) or Dialog()
        return await self.advance(turn, await asyncio.to_thread(_continued, turn, dialog))

    async def step(self, turn: Turn, action: AnswerStep) -> Decision:
        dialog = await self.dialogs.get(turn.person.id)
        if dialog and action.step == dialog.step == "confirm":
            return await self._accept(turn, Batch(dialog.entries))
        if changed := dialog and dialog.pressed(action.step, action.value):
            return await self.advance(turn, changed)
        raise StaleError
