"""Who a message is from, which is settled before anything reads it."""

from dataclasses import dataclass, replace

from bot.incoming import Incoming
from bot.people import Person, Role, digest
from bot.routing.commands import split_command
from bot.routing.turn import School
from bot.safety.alerts import Alert, WayIn
from bot.safety.concern import Call
from bot.search.request import recognise

_FOR_GRADING = ("juzga", "clase")


@dataclass(frozen=True, slots=True)
class Sender:
    person: Person | None
    in_class: bool  # Writing in an active group.
    is_member: bool  # Invited, or known from such a group.
    is_grading: bool  # What a teacher sends to be graded may be about anything.


def _is_grading(school: School, incoming: Incoming, teacher: Person) -> bool:
    if command := split_command(incoming.text)[0]:
        return command in _FOR_GRADING
    if incoming.group or incoming.kind != "text" or incoming.is_search:
        return False
    return incoming.file is not None or school.dialogs.judging(teacher.id) is not None


def identify(school: School, incoming: Incoming) -> Sender:
    person = school.people.find(incoming.login)
    in_class = school.classroom.is_active(incoming.group)
    if not person:
        return Sender(None, in_class, is_member=in_class, is_grading=False)
    if in_class:
        person = replace(person, role=max(person.role, Role.PUPIL))
    is_member = person.role > Role.GUEST or school.classroom.is_active(person.class_group)
    is_grading = person.is_staff and _is_grading(school, incoming, person)
    return Sender(person, in_class, is_member, is_grading)


def is_for_us(incoming: Incoming, sender: Sender) -> bool:
    return incoming.is_addressed or (sender.in_class and recognise(incoming.text) is not None)


def _alert(incoming: Incoming, call: Call, name: str, way_in: WayIn, teacher: int | None) -> Alert:
    seat = incoming.seat
    sender = f"{seat.browser}:{teacher}" if seat else incoming.login.stored
    address = seat.address if seat else incoming.login.key
    return Alert(
        digest(sender),
        (name,),
        way_in,
        address,
        teacher,
        incoming.sent_at,
        incoming.sent_at,
        call.gravity,
        call.is_for_another,
    )


def alert_about(school: School, incoming: Incoming, call: Call) -> Alert | None:
    """Nobody is told of a stranger."""
    sender = identify(school, incoming)
    if not sender.is_member:
        return None
    person = sender.person or Person(0, Role.GUEST, "")
    group = incoming.group if sender.in_class else person.class_group
    # A colleague's call is not for the whole staff to read.
    teacher = person.id if person.is_staff else school.classroom.teacher_of(group) or person.teacher
    way_in: WayIn = "page" if incoming.seat else "group" if group else "invitation"
    return _alert(incoming, call, incoming.name or person.name, way_in, teacher)


def alert_about_anyone(incoming: Incoming, call: Call) -> Alert:
    """For when the database cannot tell a pupil from a stranger."""
    return _alert(incoming, call, incoming.name, "unknown", None)
