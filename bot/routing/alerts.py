"""Read the welfare alerts, and mark them as dealt with."""

from dataclasses import replace

from bot.reply import Reply
from bot.routing.turn import Decision, Turn
from bot.safety.alerts import Alert
from bot.wording import alerts, common


def _readable(turn: Turn) -> tuple[list[Alert], int]:
    """Those that this person may read, and how many others there are."""
    waiting = turn.school.alerts.waiting()
    own = [alert for alert in waiting if alert.is_for(turn.person)]
    return own, len(waiting) - len(own)


def _listed(turn: Turn, preface: str | None = None) -> Reply:
    own, others = _readable(turn)
    reply = alerts.named(own, others=others, preface=preface)
    return replace(reply, public_fallback=common.IN_PRIVATE)


def show(turn: Turn, _: str) -> Decision:
    return _listed(turn) if turn.person.reads_alerts else common.STALE


def dealt_with(turn: Turn, argument: str) -> Decision:
    """The button counts the messages, so that one sent since it was drawn is not erased unseen."""
    if not turn.person.reads_alerts:
        return common.STALE
    preface = alerts.CHANGED
    for alert in _readable(turn)[0]:
        if argument == f"{alert.id}:{alert.messages}":
            turn.school.alerts.close(alert)
            preface = alerts.dealt_with(alert)
    return replace(_listed(turn, preface), manner="replace")
