"""Invitations, people, groups, the pause and erasure."""

import re
import time
from datetime import datetime

from bot.doctor import Checkup
from bot.people import Role
from bot.routing.turn import Decision, Stop, Turn
from bot.search.request import WikiName
from bot.wording import common, general, search, staff

PAUSE_MINUTES = 60


def invite(turn: Turn, audience: str) -> Decision:
    role = Role.TEACHER if re.match("(?i)prof|docen", audience) else Role.PUPIL
    if turn.person.role <= role:
        return general.only_for(Role.ADMIN)
    code, made = turn.school.invitations.issue(role, turn.incoming.login.channel, turn.person)
    return staff.invitation(made, code, turn.incoming.link_prefix, turn.person)


def invitations(turn: Turn, _: str) -> Decision:
    return staff.invitations(turn.school.invitations.revocable_by(turn.person))


def revoke(turn: Turn, number: str) -> Decision:
    is_revoked = number.isdecimal() and turn.school.invitations.revoke(int(number), turn.person)
    return staff.REVOKED if is_revoked else common.STALE


def people(turn: Turn, start: str) -> Decision:
    return staff.people(
        turn.school.people.members(below=turn.person.role), int(start) if start.isdecimal() else 0
    )


def remove(turn: Turn, argument: str) -> Decision:
    number, _, is_sure = argument.partition(":")
    other = turn.school.people.get(int(number)) if number.isdecimal() else None
    if not other or not Role.GUEST < other.role < turn.person.role:
        return common.STALE
    if not is_sure:
        return staff.confirm_removal(other)
    turn.school.people.erase(other.id)
    return Stop(staff.removed(other), person=other.id)


def privacy(turn: Turn, _: str) -> Decision:
    return general.privacy(turn.school.settings, turn.incoming.login)


def forget(turn: Turn, _: str) -> Decision:
    turn.school.people.erase(turn.person.id)
    is_telegram = turn.incoming.login.channel == "telegram"
    return Stop(
        general.ERASED_IN_TELEGRAM if is_telegram else general.ERASED, person=turn.person.id
    )


def pause(turn: Turn, minutes: str) -> Decision:
    given = re.fullmatch(r"(\d{1,3}) ?(?:m\w*)?", minutes or str(PAUSE_MINUTES))
    if not given or not 0 < int(given[1]) <= 600:
        return staff.BAD_MINUTES
    since = turn.incoming.sent_at
    until = since + 60 * int(given[1])
    is_set = until > time.time() and turn.school.classroom.pause(since, until)
    return staff.paused(until) if is_set else staff.too_late(since)


def resume(turn: Turn, _: str) -> Decision:
    since = turn.incoming.sent_at
    return staff.RESUMED if turn.school.classroom.pause(since, 0) else staff.too_late(since)


def activate(turn: Turn, _: str) -> Decision:
    if not turn.incoming.group:
        return staff.ONLY_IN_GROUPS
    turn.school.classroom.activate(turn.incoming.group, turn.person.id)
    return staff.activated(hears_chatter=turn.incoming.hears_chatter)


def deactivate(turn: Turn, _: str) -> Decision:
    if not turn.incoming.group:
        return staff.ONLY_IN_GROUPS
    turn.school.classroom.deactivate(turn.incoming.group)
    return staff.DEACTIVATED


def status(turn: Turn, _: str) -> Decision:
    midnight = datetime.now().astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    return turn.accept(Checkup(turn.school.requests.counts_since(midnight.timestamp())))


def source(turn: Turn, name: str) -> Decision:
    match name.lower():
        case "wikipedia" | "vikidia" as chosen:
            wiki: WikiName = "vikidia" if chosen == "vikidia" else "wikipedia"
            turn.school.people.prefer(turn.person, wiki)
            return search.source_chosen(wiki)
    return search.choose_source(turn.preferred_wiki)


def leave_dialog(turn: Turn, _: str) -> Decision:
    turn.school.dialogs.close(turn.person.id)
    return common.CANCELLED


def cancel(turn: Turn, _: str) -> Decision:
    """The open dialog if there is one, else whatever is running."""
    if turn.school.dialogs.close(turn.person.id):
        return common.CANCELLED
    is_running = turn.school.requests.is_running_for(turn.person.id)
    return Stop(common.CANCELLED, person=turn.person.id) if is_running else common.NOTHING_TO_CANCEL
