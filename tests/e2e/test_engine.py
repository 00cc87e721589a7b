"""The program with nothing else installed: the real engine, and a hub that serves a tiny model."""

import asyncio
import os
import socket
from pathlib import Path

import httpx
import psutil
import pytest

from bot.core.errors import ChatModelAwayError
from bot.core.settings import MODELS_DIR
from bot.models.chat.launch import launched
from bot.models.install import SOURCES
from tests.bot.models.chat.wires import engines
from tests.e2e.programs import require
from tests.school import TEACHER, until
from tests.stand_ins.hub import Hub

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not psutil.LINUX, reason="it moves the cache with XDG_CACHE_HOME"),
]


@pytest.fixture
def gguf():
    return Path(require(os.environ.get("PINSAPA_TEST_GGUF"), "PINSAPA_TEST_GGUF"))


@pytest.fixture
def hub(idle_school, encoders, gguf, tmp_path):
    """The school has no LM Studio, and only the embedded models in its cache."""
    (cache := tmp_path / "cache" / "pinsapa" / "models").mkdir(parents=True)
    for source in SOURCES:
        source.folder(cache).symlink_to(source.folder(MODELS_DIR))
    with Hub(gguf.read_bytes()) as hub, socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        idle_school.overrides |= {
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "HF_ENDPOINT": hub.url,
            "LMSTUDIO_URL": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "BUILT_IN_ENGINE": "si",
        }
        yield hub


async def test_it_listens_on_loopback_for_whoever_has_the_key(gguf):
    async with launched(gguf) as (served, _), httpx.AsyncClient(trust_env=False) as http:
        (process,) = engines()
        server = served.server
        assert {link.laddr.ip for link in process.net_connections()} == {"127.0.0.1"}
        assert server.key not in f"{process.cmdline()} {process.environ()}"
        assert (await http.post(f"{server.root}/v1/chat/completions")).status_code == 401
        for page in ("/", "/slots"):
            assert (await http.get(server.root + page, headers=server.headers)).is_error
        props = (await http.get(f"{server.root}/props", headers=server.headers)).json()
        assert props["default_generation_settings"]["n_ctx"] == served.context
    assert not process.is_running()


async def test_a_cut_file_is_named(gguf, tmp_path):
    with gguf.open("rb") as whole:
        (cut := tmp_path / "cut.gguf").write_bytes(whole.read(5_000_000))
    with pytest.raises(ChatModelAwayError, match="dañado o incompleto"):
        async with launched(cut):
            pass


async def test_in_a_terminal_only_a_verdict_downloads(idle_school, hub):
    async def run(*arguments):
        with idle_school.process(*arguments) as process:
            return await asyncio.to_thread(process.wait, 300)

    assert (await run("doctor"), await run("busca", "agua")) == (0, 0)
    assert "Motor integrado: El motor integrado aún no tiene su modelo" in idle_school.console
    assert "H₂O" in idle_school.console
    assert not hub.paths
    assert await run("juzga", "Historia | ¿Qué fue el feudalismo? | Un sistema", "--auditoria") == 0
    assert "SmolLM3-Q4_K_M.gguf" in idle_school.console.partition("Correcta")[2]


async def test_the_bot_quotes_meanwhile_restarts_it_and_takes_it_along(idle_school, hub):
    def times_ready():
        return idle_school.console.count("El motor integrado responde con SmolLM3")

    def has_quoted():
        return any("H₂O" in sent.text for sent in idle_school.telegram.chats[TEACHER])

    hub.deliver = lambda asked: asyncio.run(until(has_quoted)) and asked
    with idle_school.process() as bot:
        await until(lambda: hub.offsets)
        idle_school.telegram.say(TEACHER, "/busca agua")
        await until(times_ready, 300)
        engines(bot.pid)[0].kill()
        await until(lambda: times_ready() == 2, 300)
        (second,) = engines(bot.pid)
    await until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)
    assert "LM Studio" not in idle_school.console
    assert "Traceback" not in idle_school.console
