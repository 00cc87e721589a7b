"""What a feature hands to the router: its commands, its buttons and its kinds of job."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.core.action import Action
from bot.core.identity import Person, Role
from bot.core.incoming import Incoming
from bot.core.reply import Reply
from bot.jobs.job import Job, Work

W = TypeVar("W", bound=Work)
A = TypeVar("A", bound=Action)


@dataclass(frozen=True, slots=True)
class Turn:
    """One message or button press being handled."""

    incoming: Incoming
    person: Person
    text: str = ""  # Less the command.
    group_class: int | None = None  # The class whose Telegram group it was sent in.


@dataclass(frozen=True, slots=True)
class Stop:
    """Cancel a job, or all of a person's, and then say this."""

    reply: Reply | None
    job: str | None = None
    person: int | None = None


Decision = Reply | Job[Work] | Stop | None
Handler = Callable[[Turn], Awaitable[Decision]]


@dataclass(frozen=True, slots=True)
class Command:
    role: Role
    handler: Handler
    description: str
    in_groups: bool = False  # Otherwise, asked in a group, it is answered in private.
    skips_gate: bool = False  # What a teacher sends to be graded may be about anything.
    refuses_unfit: bool = False
    is_for_coordinator: bool = False  # Of welfare, whatever their role.


@dataclass(frozen=True)
class Press(Generic[A]):
    action: type[A]
    role: Role
    handler: Callable[[Turn, A], Awaitable[Decision]]
    by_link: bool = False  # Anyone can write a link, so it must be harmless to follow.


@dataclass(frozen=True, slots=True)
class Conversation:
    """For messages that are no command."""

    handler: Handler
    takes: Callable[[Turn], Awaitable[bool]] | None = None  # With none, what no other takes.
    skips_gate: bool = False


@dataclass(frozen=True)
class JobKind(Generic[W]):
    name: str  # Its work's `kind`.
    work: type[W]
    run: Callable[[W, int], AsyncGenerator[W]]  # Each value is the whole work so far.
    reply: Callable[[Job[W]], Reply]
    again: Callable[[Turn, Job[W]], Awaitable[Decision]] | None = None
    once_delivered: Callable[[Job[W]], W] | None = None  # What is kept of it.
    is_for_staff: bool = True  # Then a group never sees its replies.
    has_deadline: bool = True
    tied_seconds: int | None = None  # After these, it is nobody's.


@dataclass(frozen=True, slots=True)
class Feature:
    commands: Mapping[str, Command]
    presses: Sequence[Press[Any]] = ()
    jobs: Sequence[JobKind[Any]] = ()
    conversation: Conversation | None = None
    synonyms: Mapping[str, str] = field(default_factory=dict)  # Other names for its commands.
    introduction: Callable[[Person], Reply | None] | None = None  # Its part of the welcome.
