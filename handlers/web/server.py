"""Serve the classroom page beside the Telegram bot."""

import asyncio
import logging
import socket
from contextlib import AbstractContextManager, nullcontext
from ipaddress import ip_address

import ifaddr
import uvicorn

from bot.assistant import Assistant
from bot.errors import PinsapaError
from handlers.web.app import build_app

log = logging.getLogger("pinsapa.web")


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # Ctrl-C stops the whole program, not the page alone.


def _network_address() -> str:
    """Where pupils reach this computer when it listens on every address."""
    addresses = (
        ip_address(ip.ip)
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if isinstance(ip.ip, str)
    )
    return next((str(a) for a in addresses if not (a.is_loopback or a.is_link_local)), "127.0.0.1")


async def serve(assistant: Assistant) -> None:
    host, port = assistant.settings.web_host, assistant.settings.web_port
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise PinsapaError(
            f"La página del aula no puede usar {host}:{port}; quizá el puerto esté ocupado. Cambia WEB_PORT o WEB_HOST."
        ) from error
    address, port = listener.getsockname()
    is_everywhere = ip_address(address).is_unspecified
    url = f"http://{_network_address() if is_everywhere else address}:{port}/"
    app = build_app(assistant, url if is_everywhere else None)
    # No access log: it would show the codes in links.
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="critical",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    await assistant.unfinished("web")
    log.info(
        "página del aula, enlace de administración: %sentrar/%s",
        url,
        await assistant.console_code("web"),
    )
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await serving
