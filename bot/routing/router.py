"""Who gets a message: command, teacher's dialog, search, follow-up, offer to search."""

import re
from dataclasses import replace

from bot.incoming import Incoming
from bot.judge.batch import Batch
from bot.judge.form import read_form
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.people import Role
from bot.reply import Reply
from bot.routing import alerts, judging, searching
from bot.routing.commands import BUTTONS, COMMANDS, split_command, welcome
from bot.routing.sender import identify, is_for_us
from bot.routing.turn import Decision, School, Stop, Turn
from bot.safety.concern import Unfit
from bot.search.answer import Answer
from bot.wording import common, general, search
from bot.wording.dialog import NOT_GRADED, despite_media

_LINK_CODE = re.compile(r"(open_)?[0-9a-f]{16,}")


def is_link(incoming: Incoming) -> bool:
    command, text = split_command(incoming.text)
    return command == "ayuda" and bool(_LINK_CODE.fullmatch(text)) and not incoming.group


def route(school: School, incoming: Incoming, unfit: Unfit | None) -> Decision:
    """For a message that is no call for help."""
    if school.requests.has_seen(incoming.origin):
        return None
    sender = identify(school, incoming)
    person = sender.person
    if incoming.action:
        return _button(Turn(school, incoming, person), incoming.action) if person else common.STALE

    command, text = split_command(incoming.text)
    if is_link(incoming):
        return _link(school, incoming, text)
    if person and sender.is_grading:
        return _grading(Turn(school, incoming, person), command, text)
    if person and person.is_coordinator and command == "avisos":
        return alerts.show(Turn(school, incoming, person), text)
    if not is_for_us(incoming, sender) or (incoming.group and incoming.kind == "edit"):
        return None
    if (
        incoming.group
        and not (person and person.is_staff)
        and not school.pace.may_post(incoming.login)
    ):
        return search.TOO_FAST if school.pace.should_warn(incoming.login) else None
    if sender.in_class:
        person = person or replace(school.people.admit(incoming.login, Role.GUEST), role=Role.PUPIL)
        school.people.seen_in(person, incoming.group)
    if not person or (person.role == Role.GUEST and command != "olvidame"):
        return _outsider(school, incoming, command)
    return _member(Turn(school, incoming, person), unfit)


def _grading(turn: Turn, command: str, text: str) -> Decision:
    if command:
        return _private(_grading_command(turn, command, text))
    return judging.continued(turn, turn.school.dialogs.judging(turn.person.id))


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


def _member(turn: Turn, unfit: Unfit | None) -> Decision:
    incoming, (name, text) = turn.incoming, split_command(turn.incoming.text)
    if incoming.kind == "edit":
        return general.EDITED
    if unfit and name in ("", "busca"):
        return searching.decline(unfit)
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
    if incoming.kind == "edit" or not school.pace.may_knock(incoming.login):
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
            school.people.seen_in(person, request.group)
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
    if not request or not request.answers_to(turn.person.id):
        return common.STALE
    if verb == "stop":
        return Stop(None, request_id=request.id) if request.state == "running" else common.STALE
    if isinstance(request.work, Answer):
        return searching.pressed(turn, verb, argument, request.work)
    if isinstance(request.work, Batch) and turn.person.is_staff:
        return judging.pressed_under_class(turn, verb, request, request.work)
    if isinstance(request.work, Verdict | Repeats) and turn.person.is_staff:
        return judging.pressed(turn, verb, argument, request, request.work)
    return common.STALE


def _private(decision: Decision) -> Decision:
    if isinstance(decision, Reply):
        return replace(decision, public_fallback=common.IN_PRIVATE)
    return decision
