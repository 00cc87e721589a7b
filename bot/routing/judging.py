"""From a teacher's words, files or buttons to an accepted verdict or class."""

from dataclasses import replace
from typing import Any

from bot.judge.batch import Batch
from bot.judge.dialog import Dialog
from bot.judge.form import read_form
from bot.judge.repeats import Repeats
from bot.judge.roster import from_list, from_table
from bot.judge.submission import Submission
from bot.judge.table import read_table
from bot.judge.verdict import Verdict
from bot.requests import Request
from bot.routing.turn import Decision, Turn
from bot.wording import audit, common, judge
from bot.wording.dialog import ask


def advance(turn: Turn, dialog: Dialog) -> Decision:
    """Ask for what is missing, or judge if nothing is."""
    school, person = turn.school, turn.person.id
    if dialog.step is None:
        school.dialogs.close(person)
        return turn.accept(Verdict(dialog.submission))
    school.dialogs.open(person, replace(dialog, origin=turn.incoming.origin))
    return ask(dialog, school.requests.recent_subjects(person))


def one_answer(turn: Turn, text: str) -> Decision:
    if turn.incoming.file is not None:
        return whole_class(turn, text)
    known = Submission(answer=turn.incoming.quoted)
    return advance(turn, Dialog(turn.incoming.form or read_form(text, known)))


def whole_class(turn: Turn, text: str) -> Decision:
    dialog = Dialog(turn.incoming.form or read_form(text, Submission(answer="-"))).for_class()
    if turn.incoming.roster.strip():
        dialog = replace(dialog, roster=from_list(turn.incoming.roster))
    return advance(turn, _with_file(turn, dialog))


def _with_file(turn: Turn, dialog: Dialog) -> Dialog:
    if turn.incoming.file is None:
        return dialog
    roster = from_table(read_table(turn.incoming.file), dialog.submission.question)
    return replace(dialog if dialog.is_class else dialog.for_class(), roster=roster)


def continued(turn: Turn, dialog: Dialog | None) -> Decision:
    """The next message or file of a dialog. A file may also open one."""
    incoming, dialog = turn.incoming, dialog or Dialog()
    if incoming.origin and incoming.origin == dialog.origin:  # Delivered again after a crash.
        return advance(turn, dialog)
    return advance(
        turn, dialog.told(incoming.text) if incoming.file is None else _with_file(turn, dialog)
    )


def dialog_button(turn: Turn, argument: str) -> Decision:
    step, _, value = argument.partition(":")
    dialog = turn.school.dialogs.judging(turn.person.id)
    if dialog and step == dialog.step == "confirm":
        turn.school.dialogs.close(turn.person.id)
        return turn.accept(Batch(dialog.entries))
    changed = dialog.pressed(step, value) if dialog else None
    return advance(turn, changed) if changed else common.STALE


def pressed_under_class(turn: Turn, verb: str, request: Request, batch: Batch) -> Decision:
    match verb:
        case "resend":
            return request
        case "retry" if batch.unmarked:
            return turn.accept((turn.school.requests.with_names(request.id) or batch).reopened())
    return common.STALE


def pressed(
    turn: Turn, verb: str, argument: str, request: Request, work: Verdict | Repeats
) -> Decision:
    """A button under a verdict."""
    submission = work.submission
    aspect, _, light = argument.partition(":")
    match verb:
        case "audit" | "save":
            return audit.render(request, work, as_file=verb == "save")
        case "retry" if isinstance(work, Verdict):
            return turn.accept(Verdict(submission))
        case "repeat" | "retry":
            return turn.accept(Repeats.of(work))
        case "another":
            return advance(turn, Dialog(replace(submission, answer="")))
        case "class":
            return advance(turn, Dialog(submission).for_class())
        case "solve":
            return advance(turn, Dialog(submission, wants_reference=True))
        case "set" if (
            isinstance(work, Verdict) and aspect in judge.ASPECTS and light in judge.LIGHTS
        ):
            chosen: dict[str, Any] = {
                aspect: None if light == getattr(work.reading, aspect, None) else light
            }
            work = replace(work, overruled=replace(work.overruled, **chosen))
            turn.school.requests.save(request := replace(request, work=work))
            return replace(judge.render(request, work), manner="replace")
    return common.STALE
