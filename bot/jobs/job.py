"""Work that was accepted: whose it is, where its reply goes, and how far it has got."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from bot.core.action import Action
from bot.core.identity import Channel

State = Literal["running", "finished", "delivered"]
StopReason = Literal["cancelled", "late", "failed"]

NOBODY = 0  # The owner of a job that is no longer tied to anyone.


class Work(Protocol):
    """A frozen dataclass, stored as JSON."""

    @property
    def kind(self) -> str: ...


W_co = TypeVar("W_co", bound=Work, covariant=True)


@dataclass(frozen=True)
class Job(Generic[W_co]):
    person: int
    channel: Channel
    group: str | None
    work: W_co
    location: Mapping[str, Any]  # Where the reply goes, in its front end's own terms.
    state: State = "running"
    stopped: StopReason | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class JobAction(Action):
    job: str


class Cancel(JobAction, verb="stop"): ...


class Again(JobAction, verb="retry"): ...


class Resend(JobAction, verb="resend"): ...
