"""From a call for help to an alert about whoever made it."""

from bot.core.errors import StorageError
from bot.core.identity import Role, digest
from bot.core.incoming import Incoming
from bot.safety.concern import Call
from bot.school.alerts import Alert, WayIn
from bot.school.classes import SchoolClass
from bot.school.senders import Senders


def _alert(
    incoming: Incoming, call: Call, name: str, way_in: WayIn, classes: list[SchoolClass]
) -> Alert:
    seat, ids = incoming.seat, tuple(each.id for each in classes)
    who = f"{seat.browser}:{ids}" if seat else incoming.login.stored
    return Alert(
        sender=digest(f"{who}:{call.is_for_another}"),
        names=(name,),
        classes=ids,
        class_names=tuple(each.name for each in classes),
        way_in=way_in,
        address=seat.address if seat else incoming.login.key,
        first=incoming.sent_at,
        last=incoming.sent_at,
        gravity=call.gravity,
        is_for_another=call.is_for_another,
    )


async def alert_about(senders: Senders, incoming: Incoming, call: Call) -> Alert | None:
    """Nobody is told of a stranger, unless the database cannot tell one from a pupil."""
    if incoming.login.channel == "terminal":
        return None
    try:
        turn = await senders.identify(incoming, "")
        if not await senders.is_member(turn):
            return None
        classes = await senders.classes_of(turn)
    except StorageError:
        return _alert(incoming, call, incoming.name, "unknown", [])
    is_from_group = turn.group_class is not None or turn.person.role == Role.GUEST
    way_in: WayIn = "page" if incoming.seat else "group" if is_from_group else "invitation"
    return _alert(incoming, call, incoming.name or turn.person.name, way_in, classes)
