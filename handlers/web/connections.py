"""Limits on the page's connections, so that idle or slow ones cannot shut a class out."""

import asyncio
from typing import cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 180  # macOS allows a program 256 open files.
HEADER_SECONDS, BODY_SECONDS = 10, 30


class LimitedConnection(H11Protocol):
    """uvicorn waits for a request for ever, and at its own cap turns the newcomer away."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()
        every = cast(set[LimitedConnection], self.connections)
        live = [each for each in every if not each.transport.is_closing()]
        if len(live) > MAX_CONNECTIONS:
            waiting = (each for each in live if each._is_waiting)
            min(waiting, key=lambda each: each._since).transport.abort()

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._start_waiting()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    @property
    def _is_waiting(self) -> bool:
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _start_waiting(self) -> None:
        self._since = self.loop.time()
        self._timer = self.loop.call_later(HEADER_SECONDS, self._headers_due)

    def _headers_due(self) -> None:
        if self.conn.their_state is h11.IDLE:
            self.transport.abort()
        self._timer = self.loop.call_later(BODY_SECONDS, self._body_due)

    def _body_due(self) -> None:
        if self._is_waiting:
            self.transport.abort()
