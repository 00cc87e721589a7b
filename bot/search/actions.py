"""The buttons of a search."""

from bot.core.action import Action, Number
from bot.jobs.job import JobAction


class TryExample(Action, verb="example"):
    number: Number


class PreferSource(Action, verb="source"):
    source: str


class AcceptOffer(Action, verb="offer"):
    key: str


class ShowEvidence(JobAction, verb="how"): ...


class SearchAfresh(JobAction, verb="go"): ...


class TryOtherSource(JobAction, verb="wiki"): ...


class ShowMore(JobAction, verb="more"): ...


class Explain(JobAction, verb="explain"): ...


class ExplainInPrivate(JobAction, verb="open"): ...


class PickMeaning(JobAction, verb="pick"):
    position: Number
