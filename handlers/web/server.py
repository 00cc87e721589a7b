"""Serve the classroom page beside the Telegram bot."""

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext
from ipaddress import ip_address

import uvicorn

from bot.app.reception import Reception
from bot.core.errors import PinsapaError
from handlers.web.app import build_app
from handlers.web.connections import LimitedConnection
from handlers.web.links import announce


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # Ctrl-C stops the whole program, not the page alone.


async def serve(reception: Reception) -> None:
    host, port = reception.settings.web_host, reception.settings.web_port
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise PinsapaError(
            f"La página del aula no puede usar {host}:{port}; quizá el puerto esté ocupado. "
            "Cambia WEB_PORT o WEB_HOST."
        ) from error
    address, port = listener.getsockname()
    # No access log: it would show the codes in links.
    config = uvicorn.Config(
        build_app(reception),
        http=LimitedConnection,
        ws="none",
        backlog=64,  # So many are accepted at a time, before any cap can apply.
        log_config=None,
        log_level="error",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    await reception.runner.resume("web")
    await announce(
        reception.door,
        f"http://{'127.0.0.1' if ip_address(address).is_unspecified else address}:{port}/",
    )
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await serving
