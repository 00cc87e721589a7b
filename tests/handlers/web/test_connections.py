"""Idle and slow connections, against the page's real server on loopback."""

import asyncio
import re
from contextlib import suppress

import httpx
import pytest

from bot.app.wiring import open_services
from handlers.web import connections, server
from tests.school import until


@pytest.fixture
async def port(idle_school, encoders, caplog):
    async with open_services(idle_school.settings, encoders) as services:
        serving = asyncio.create_task(server.serve(services.reception))
        yield int((await until(lambda: re.search(r":(\d+)/entrar", caplog.text)))[1])
        serving.cancel()
        await asyncio.wait([serving])


async def is_dropped(reader):
    try:
        with suppress(ConnectionResetError):
            await asyncio.wait_for(reader.read(), 30)
    except TimeoutError:
        return False
    return True


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET /entrar HTTP/1.1\r\nHost: a",
        b"GET /entrar HTTP/1.1\r\nHost: a\r\n\r\nGET /en",
        b"POST /enviar HTTP/1.1\r\nHost: a\r\nContent-Length: 900\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\n\r\ntext=",
    ],
)
async def test_a_request_that_never_ends_is_dropped(port, monkeypatch, sent):
    for name in ("HEADER_SECONDS", "BODY_SECONDS"):
        monkeypatch.setattr(connections, name, 0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(sent)
    assert await is_dropped(reader)
    writer.close()


async def test_at_the_cap_the_longest_idle_makes_way(port, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 5)
    monkeypatch.setattr(connections, "HEADER_SECONDS", 600)
    idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(20)]
    async with httpx.AsyncClient(trust_env=False) as http:
        assert (await http.get(f"http://127.0.0.1:{port}/entrar")).status_code == 200
    for reader, _ in idle[:16]:
        assert await is_dropped(reader)
    assert not idle[-1][0].at_eof()
    for _, writer in idle:
        writer.close()
