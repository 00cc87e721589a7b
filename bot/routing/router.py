"""Who gets a message: command, teacher's dialog, distress, search, follow-up, offer to search."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.judge.service import Repeats
from bot.judge.verdict import Verdict
from bot.language.text import fold
from bot.people import Person, Role
from bot.reply import Incoming, Reply
from bot.routing import judging, managing, searching
from bot.routing.turn import Decision, Help, School, Stop, Turn
from bot.safety import gate
from bot.safety.concern import Concern, Distress, Unfit
from bot.search.answer import Answer
from bot.search.request import SearchRequest, recognise, topic_of
from bot.wording import common, general

Handler = Callable[[Turn, str], Decision]

_COMMAND = re.compile(r"\s*/(\w+)(?:@\w+)?:?\s*(.*)", re.DOTALL)
_SYNONYMS = {
    "start": "ayuda",
    "help": "ayuda",
    "privacy": "privacidad",
    "buscar": "busca",
    "juzgar": "juzga",
}
_FOR_GRADING = ("juzga", "clase")
_ANSWERED_IN_GROUPS = (
    "busca",
    "activar",
    "desactivar",
    "pausa",
    "reanudar",
    "cancelar",
    "ayuda",
    "privacidad",
)

_COMMANDS: dict[str, Handler] = {
    "busca": lambda turn, text: searching.asked(turn, topic_of(text)),
    "juzga": judging.one_answer,
    "clase": judging.whole_class,
    "fuente": managing.source,
    "invitar": managing.invite,
    "invitaciones": managing.invitations,
    "personas": managing.people,
    "pausa": managing.pause,
    "reanudar": managing.resume,
    "activar": managing.activate,
    "desactivar": managing.deactivate,
    "avisos": managing.alerts,
    "estado": managing.status,
    "cancelar": managing.cancel,
    "ayuda": lambda turn, _: general.welcome(turn.person),
    "olvidame": lambda *_: general.CONFIRM_ERASURE,
}


def _example(turn: Turn, number: str) -> Decision:
    examples = {str(position): example for position, example in enumerate(general.EXAMPLES)}
    return (
        searching.asked(turn, SearchRequest(examples[number]))
        if number in examples
        else common.STALE
    )


_BUTTONS: dict[str, tuple[Role, Handler]] = {
    "cancel": (Role.GUEST, managing.leave_dialog),
    "forget": (Role.GUEST, managing.forget),
    "example": (Role.PUPIL, _example),
    "source": (Role.PUPIL, managing.source),
    "sample": (Role.TEACHER, lambda turn, _: judging.one_answer(turn, general.JUDGE_EXAMPLE)),
    "dialog": (Role.TEACHER, judging.dialog_button),
    "revoke": (Role.TEACHER, managing.revoke),
    "people": (Role.TEACHER, managing.people),
    "remove": (Role.TEACHER, managing.remove),
    "resume": (Role.TEACHER, managing.resume),
    "invite_teacher": (Role.ADMIN, lambda turn, _: managing.invite(turn, "profesor")),
}


def route(school: School, incoming: Incoming) -> Decision:
    if school.requests.has_seen(incoming.origin):
        return None
    person = school.people.find(incoming.login)
    in_class = bool(incoming.group and school.classroom.is_active(incoming.group))
    if person and in_class:
        person = replace(person, role=max(person.role, Role.PUPIL))
    if incoming.action:
        return _button(Turn(school, incoming, person), incoming.action) if person else common.STALE

    command = _COMMAND.fullmatch(incoming.text)
    name, text = (fold(command[1]), command[2].strip()) if command else ("", incoming.text)
    name = _SYNONYMS.get(name, name)
    if (
        person
        and person.is_staff
        and (decision := _grading(Turn(school, incoming, person), name, text))
    ):
        return decision

    is_for_us = incoming.is_addressed or (in_class and recognise(text) is not None)
    is_code = name == "ayuda" and re.fullmatch(r"(open_)?[0-9a-f]{16,}", text)
    # A group's chatter is not weighed: a wrong guess there would be an intrusion.
    concern = (
        None if is_code else gate.assess(school.models, text) if is_for_us else gate.by_words(text)
    )
    if isinstance(concern, Distress):
        is_member = in_class or (person and person.role > Role.GUEST)
        return Help(concern, (person or Person(0, Role.PUPIL, "")) if is_member else None)
    if not is_for_us:
        return None
    if name == "privacidad":
        return general.privacy(school.settings, incoming.login)
    if is_code and not incoming.group:
        return _link(school, incoming, text)
    if in_class and not person:
        person = replace(school.people.add_guest(incoming.login), role=Role.PUPIL)
    if not person or (person.role == Role.GUEST and name != "olvidame"):
        return _outsider(school, incoming, name)
    return _member(Turn(school, incoming, person), name, text, concern, in_class=in_class)


def _grading(turn: Turn, name: str, text: str) -> Decision:
    """What a teacher sends to be graded skips the safety gate: an essay may be about anything."""
    incoming = turn.incoming
    if incoming.form_of == "edit":
        return general.EDITED if name in _FOR_GRADING and not incoming.group else None
    if name in _FOR_GRADING:
        return _private(_COMMANDS[name](turn, text))
    if name or incoming.group or incoming.form_of == "media" or incoming.is_search:
        return None
    dialog = turn.school.dialogs.get(turn.person.id)
    dialog = None if dialog and dialog.wants_topic else dialog
    return judging.continued(turn, dialog) if dialog or incoming.file is not None else None


def _member(
    turn: Turn, name: str, text: str, concern: Concern | None, *, in_class: bool
) -> Decision:
    incoming = turn.incoming
    if incoming.form_of == "edit":
        return None if incoming.group else general.EDITED
    if name and name not in _COMMANDS:
        return None if incoming.group else general.UNKNOWN_COMMAND
    if name and turn.person.role < (role := general.COMMANDS[name].role):
        return general.only_for(role)
    if name not in ("", "busca"):
        decision = _COMMANDS[name](turn, text)
        return decision if name in _ANSWERED_IN_GROUPS else _private(decision)
    if incoming.group and not in_class:
        return general.GROUP_INACTIVE
    if isinstance(concern, Unfit):
        return searching.decline(concern)
    if not text and not name:
        return general.ONLY_TEXT
    if name:
        return _COMMANDS[name](turn, text)
    if incoming.form_of == "media" and not recognise(text):
        return general.ONLY_TEXT
    return searching.plain_message(turn, turn.school.dialogs.get(turn.person.id))


def _outsider(school: School, incoming: Incoming, name: str) -> Decision:
    if incoming.form_of == "edit" or not school.classroom.allows(incoming.login):
        return None
    if name == "olvidame":
        return general.NOTHING_TO_ERASE
    if incoming.group and name != "activar":
        return general.GROUP_INACTIVE
    return general.only_for(Role.TEACHER) if incoming.group else general.stranger(incoming.login)


def _link(school: School, incoming: Incoming, code: str) -> Decision:
    """An invitation, or a group's button that opens its explanation here."""
    if code.startswith("open_"):
        request = school.requests.get(code.removeprefix("open_"))
        if not (
            request
            and request.group
            and school.classroom.is_active(request.group)
            and isinstance(request.work, Answer)
        ):
            return replace(common.STALE, manner="normal")
        person = school.people.find(incoming.login) or school.people.add_guest(incoming.login)
        return searching.pressed(Turn(school, incoming, person), "open", "", request.work)
    if member := school.people.redeem(code, incoming.login, incoming.name):
        return general.welcome(member)
    known = school.people.find(incoming.login)
    if known and known.role > Role.GUEST:
        return general.welcome(known)
    return general.stranger(incoming.login, general.BAD_INVITATION)


def _button(turn: Turn, action: str) -> Decision:
    verb, _, argument = action.partition(":")
    if verb in _BUTTONS:
        role, handler = _BUTTONS[verb]
        return handler(turn, argument) if turn.person.role >= role else common.STALE
    request_id, _, argument = argument.partition(":")
    request = turn.school.requests.get(request_id)
    if not request or request.person != turn.person.id:
        return common.STALE
    if verb == "stop":
        return Stop(None, request_id=request.id) if request.state == "running" else common.STALE
    if isinstance(request.work, Answer):
        return searching.pressed(turn, verb, argument, request.work)
    if isinstance(request.work, Verdict | Repeats) and turn.person.is_staff:
        return judging.pressed(turn, verb, argument, request, request.work)
    return common.STALE


def _private(decision: Decision) -> Decision:
    return (
        replace(decision, public_fallback=common.IN_PRIVATE)
        if isinstance(decision, Reply)
        else decision
    )
