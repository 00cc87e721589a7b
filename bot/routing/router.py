"""Who gets a message: command, teacher's dialog, distress, search, follow-up, offer to search."""

import re
from dataclasses import replace

from bot.incoming import Incoming
from bot.judge.form import read_form
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.people import Person, Role
from bot.reply import Reply
from bot.routing import judging, searching
from bot.routing.commands import BUTTONS, COMMANDS, split_command, welcome
from bot.routing.turn import Decision, Help, School, Stop, Turn
from bot.safety import gate
from bot.safety.concern import Concern, Distress, Unfit
from bot.search.answer import Answer
from bot.search.request import recognise
from bot.wording import common, general, search
from bot.wording.dialog import NOT_GRADED, despite_media

_FOR_GRADING = ("juzga", "clase")
_LINK_CODE = re.compile(r"(open_)?[0-9a-f]{16,}")


def route(school: School, incoming: Incoming) -> Decision:
    if school.requests.has_seen(incoming.origin):
        return None
    person = school.people.find(incoming.login)
    in_class = bool(incoming.group and school.classroom.is_active(incoming.group))
    if person and in_class:
        person = replace(person, role=max(person.role, Role.PUPIL))
    if incoming.action:
        return _button(Turn(school, incoming, person), incoming.action) if person else common.STALE

    command, text = split_command(incoming.text)
    if command == "ayuda" and _LINK_CODE.fullmatch(text) and not incoming.group:
        return _link(school, incoming, text)
    if person and person.is_staff and (graded := _grading(Turn(school, incoming, person))):
        return graded

    is_for_us = incoming.is_addressed or (in_class and recognise(text) is not None)
    # A group's chatter is not weighed: a wrong guess there would be an intrusion.
    concern = gate.assess(school.models, text) if is_for_us else gate.by_words(text)
    if isinstance(concern, Distress):
        return Help(concern, _to_report(school, incoming, person, in_class=in_class))
    if not is_for_us or (incoming.group and incoming.kind == "edit"):
        return None
    if (
        incoming.group
        and not (person and person.is_staff)
        and not school.pace.may_post(incoming.login)
    ):
        return search.TOO_FAST if school.pace.should_warn(incoming.login) else None
    if in_class and not person:
        person = replace(school.people.admit(incoming.login, Role.GUEST), role=Role.PUPIL)
    if not person or (person.role == Role.GUEST and command != "olvidame"):
        return _outsider(school, incoming, command)
    return _member(Turn(school, incoming, person), concern)


def _to_report(
    school: School, incoming: Incoming, person: Person | None, *, in_class: bool
) -> Person | None:
    """Members only: those who were invited, and those of a class group."""
    if in_class or (
        person and (person.role > Role.GUEST or school.classroom.is_in_a_group(person.id))
    ):
        person = person or Person(0, Role.PUPIL, "")
        return replace(person, name=incoming.name or person.name)
    return None


def _grading(turn: Turn) -> Decision:
    """What a teacher sends to be graded skips the safety gate: an essay may be about anything."""
    incoming, (command, text) = turn.incoming, split_command(turn.incoming.text)
    if command in _FOR_GRADING:
        return _private(_grading_command(turn, command, text))
    if command or incoming.group or incoming.kind != "text" or incoming.is_search:
        return None
    dialog = turn.school.dialogs.judging(turn.person.id)
    return judging.continued(turn, dialog) if dialog or incoming.file is not None else None


def _grading_command(turn: Turn, command: str, text: str) -> Decision:
    incoming = turn.incoming
    if incoming.kind == "edit":
        return general.EDITED
    if incoming.kind == "media" and command == "juzga" and not read_form(text).missing:
        return NOT_GRADED  # The caption's answer may be no more than "ver foto".
    decision = COMMANDS[command].handler(turn, text)
    return (
        _despite_media(decision) if incoming.kind == "media" or incoming.quotes_media else decision
    )


def _despite_media(decision: Decision) -> Decision:
    return despite_media(decision) if isinstance(decision, Reply) else decision


def _unreadable(turn: Turn) -> Decision:
    """A photo or the like. A teacher's dialog stays where it was."""
    in_private = turn.person.is_staff and not turn.incoming.group
    if in_private and (dialog := turn.school.dialogs.judging(turn.person.id)):
        return _despite_media(judging.advance(turn, dialog))
    return general.ONLY_TEXT


def _member(turn: Turn, concern: Concern | None) -> Decision:
    incoming, (name, text) = turn.incoming, split_command(turn.incoming.text)
    if incoming.kind == "edit":
        return general.EDITED
    if isinstance(concern, Unfit) and name in ("", "busca"):
        return searching.decline(concern)
    if incoming.kind == "media" and name in ("", "busca"):
        return _unreadable(turn)
    if not name:
        return searching.plain_message(turn)
    if not (command := COMMANDS.get(name)):
        return None if incoming.group else general.UNKNOWN_COMMAND
    if turn.person.role < command.role:
        return general.only_for(command.role)
    decision = command.handler(turn, text)
    return decision if command.in_groups else _private(decision)


def _outsider(school: School, incoming: Incoming, command: str) -> Decision:
    if incoming.kind == "edit" or not school.pace.may_search(incoming.login):
        return None
    if command == "privacidad":
        return general.privacy(school.settings, incoming.login)
    if command == "olvidame":
        return general.NOTHING_TO_ERASE
    if not incoming.group:
        return general.stranger(incoming.login)
    if command and command not in COMMANDS:
        return None  # Another bot's.
    return general.only_for(Role.TEACHER) if command == "activar" else general.GROUP_INACTIVE


def _link(school: School, incoming: Incoming, code: str) -> Decision:
    """An invitation, or a group's button that opens its explanation here."""
    login = incoming.login
    if code.startswith("open_"):
        request = school.requests.get(code.removeprefix("open_"))
        if (
            request
            and isinstance(request.work, Answer)
            and school.classroom.is_active(request.group)
        ):
            person = school.people.find(login) or school.people.admit(login, Role.GUEST)
            return searching.pressed(Turn(school, incoming, person), "explain", "", request.work)
        return replace(common.STALE, manner="normal")
    if login.channel == "telegram":  # The page has its own door.
        school.invitations.redeem(code, login, incoming.name)
    member = school.people.find(login)
    if member and member.role > Role.GUEST:
        return welcome(Turn(school, incoming, member))
    return general.stranger(login, general.BAD_INVITATION)


def _button(turn: Turn, action: str) -> Decision:
    verb, _, argument = action.partition(":")
    if verb in BUTTONS:
        role, handler = BUTTONS[verb]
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
    if isinstance(decision, Reply):
        return replace(decision, public_fallback=common.IN_PRIVATE)
    return decision
