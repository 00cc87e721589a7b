import socket
import sys
from contextlib import AsyncExitStack

import httpx
import pytest
from huggingface_hub import constants

from bot.core import settings
from bot.models.chat import engine, launch, switch
from bot.models.chat.client import ChatModel
from bot.models.chat.engine_process import READY
from bot.models.chat.memory import Memory
from bot.models.chat.queue import ModelQueue
from tests.stand_ins.hub import Hub
from tests.stand_ins.lmstudio import LmStudio


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with Hub(b"GGUF" + bytes(range(256)) * 4) as hub:
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        yield hub


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(switch, "LOOK_AGAIN_SECONDS", 0.02)
    monkeypatch.setattr(engine, "PAUSE_AFTER_CRASH", 0.05)


@pytest.fixture
def default_address(monkeypatch):
    """LM Studio's default address becomes a port of ours that takes no connections."""
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setattr(
            settings, "LMSTUDIO_ROOT", f"http://127.0.0.1:{silent.getsockname()[1]}"
        )
        yield settings.LMSTUDIO_ROOT


@pytest.fixture
def engine_server(monkeypatch):
    """The engine's process is a few lines that point to this server."""
    with LmStudio() as server:
        script = f"import sys; print('{READY}{server.url}', flush=True); sys.stdin.read()"
        monkeypatch.setattr(launch, "COMMAND", (sys.executable, "-c", script))
        yield server


@pytest.fixture
async def open_chat(tmp_path, default_address):
    """A client, as after a fresh start. `wire` answers in place of the default address."""
    async with AsyncExitStack() as stack:

        async def open_chat(wire=None, use=None, queue=None, **values):
            values = {"data_dir": tmp_path, "lmstudio_url": f"{default_address}/v1"} | values
            chosen = settings.Settings(**values)
            mounts = {default_address: httpx.MockTransport(wire)} if wire else {}
            http = httpx.AsyncClient(mounts=mounts, trust_env=False, verify=False)
            await stack.enter_async_context(http)
            memory = Memory(chosen.database, chosen.lmstudio_root)
            servers = switch.ServerSwitch(http, chosen, memory, queue or ModelQueue(1), use)
            stack.push_async_callback(servers.close)
            return ChatModel(http, servers, patience=30)

        yield open_chat
