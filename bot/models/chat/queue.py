"""The one queue that owns the chat model."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Ticket:
    owner: int
    is_background: bool
    share: float  # Of one server. Short prompts from one batch can share its slots.
    round: int
    place: int = 0  # Zero once it is this ticket's turn.
    moved: asyncio.Event = field(default_factory=asyncio.Event)

    async def places(self) -> AsyncIterator[int]:
        """Each place in the queue, until the turn comes."""
        while self.place:
            self.moved.clear()
            yield self.place
            await self.moved.wait()

    async def turn(self) -> None:
        async for _ in self.places():
            pass


class ModelQueue:
    """People who are waiting go before batches, and everyone's first before anyone's second."""

    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        self._waiting: list[Ticket] = []
        self._running: list[Ticket] = []

    @property
    def waiting(self) -> int:
        return sum(not ticket.is_background for ticket in self._waiting)

    @contextmanager
    def ticket(self, owner: int, *, background: bool = False, share: float = 1) -> Iterator[Ticket]:
        held = sum(
            other.owner == owner and other.is_background == background
            for other in self._waiting + self._running
        )
        ticket = Ticket(owner, background, share, round=0 if background else held)
        self._waiting.append(ticket)
        self._waiting.sort(key=lambda other: (other.is_background, other.round))
        self._advance()
        try:
            yield ticket
        finally:
            (self._waiting if ticket.place else self._running).remove(ticket)
            self._advance()

    def _advance(self) -> None:
        while self._waiting and self._has_room(self._waiting[0]):
            self._running.append(self._waiting.pop(0))
            self._move(self._running[-1], 0)
        for place, ticket in enumerate(self._waiting, 1):
            self._move(ticket, place)

    def _has_room(self, ticket: Ticket) -> bool:
        return sum(other.share for other in (*self._running, ticket)) <= self.concurrency + 1e-9

    @staticmethod
    def _move(ticket: Ticket, place: int) -> None:
        if ticket.place != place:
            ticket.place = place
            ticket.moved.set()
