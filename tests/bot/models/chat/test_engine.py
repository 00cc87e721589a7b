"""The built-in engine's download, start, failures and restarts."""

import asyncio
import shutil
import sys
import threading
from types import SimpleNamespace

import pytest
from filelock import FileLock

from bot.core.errors import ChatModelAwayError, ChatModelError, ChatModelPendingError
from bot.models.chat import engine, launch
from bot.models.chat.download import FILE, Download
from bot.models.chat.switch import EngineUse
from tests.bot.models.chat.wires import PROMPT, engines
from tests.school import until
from tests.stand_ins.server import Answer

pytestmark = pytest.mark.usefixtures("engine_server")


@pytest.fixture
async def chat(open_chat, tmp_path):
    return await open_chat(use=EngineUse(tmp_path, is_awaited=True))


async def test_a_download_holds_up_neither_a_request_nor_the_exit(open_chat, hub, tmp_path):
    released = threading.Event()
    hub.deliver = lambda asked: released.wait(10) and asked
    (tmp_path / f"{FILE}.partial").write_bytes(hub.content[: len(hub.content) // 2])
    chat = await open_chat(use=EngineUse(tmp_path))
    with pytest.raises(ChatModelPendingError):
        await chat.served()
    await until(lambda: hub.offsets)
    with pytest.raises(ChatModelPendingError, match=r"descargando.* 50 %"):
        await chat.served()
    await asyncio.wait_for(chat.switch.close(), 2)
    released.set()
    with FileLock((tmp_path / FILE).with_suffix(".lock"), timeout=10):
        assert not (tmp_path / FILE).exists()


async def test_a_cut_download_goes_on_from_where_it_was(hub, tmp_path):
    download = Download(tmp_path)
    hub.deliver = lambda asked: asked[:600]
    with pytest.raises(ChatModelAwayError, match="conexión"):
        await download.run()
    assert not download.file.exists()
    await download.run()
    assert (download.file.read_bytes(), hub.offsets) == (hub.content, [0, 600])


async def test_a_cut_download_outlives_a_hub_that_tells_no_size(hub, tmp_path, monkeypatch):
    published = SimpleNamespace(size=None, etag=None)
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", lambda _: published)
    (tmp_path / f"{FILE}.partial").write_bytes(hub.content[:600])
    await (download := Download(tmp_path)).run()
    assert (download.file.read_bytes(), hub.offsets) == (hub.content, [600])


async def test_a_damaged_download_is_thrown_away(hub, tmp_path):
    hub.deliver = lambda asked: asked[::-1]
    with pytest.raises(ChatModelAwayError, match="dañado"):
        await Download(tmp_path).run()
    assert not list(tmp_path.glob("*.gguf*"))


async def test_a_download_never_fills_the_disk(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000))
    with pytest.raises(ChatModelAwayError, match="liberar espacio"):
        await Download(tmp_path).run()
    assert not hub.offsets


async def test_a_refused_download_is_explained_and_tried_again(chat, hub, monkeypatch):
    monkeypatch.setattr(engine, "PAUSE_AFTER_FAILURE", 0.3)
    hub.is_forbidden = True
    with pytest.raises(ChatModelAwayError, match=r"huggingface\.co.*CHAT_MODEL_FILE"):
        await chat.served()
    hub.is_forbidden = False
    await until(engines)
    assert (await chat.served()).name == FILE


@pytest.mark.parametrize(("content", "cause"), [(None, "no existe"), (b"<html>", "formato GGUF")])
async def test_a_wrong_file_names_its_setting(open_chat, hub, tmp_path, content, cause):
    file = tmp_path / "modelo.gguf"
    if content:
        file.write_bytes(content)
    chat = await open_chat(use=EngineUse(tmp_path, is_awaited=True), chat_model_file=file)
    with pytest.raises(ChatModelAwayError, match=f"{cause}.*CHAT_MODEL_FILE"):
        await chat.served()
    assert not hub.paths


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("E srv load_model: failed to create_context with model", "memoria"),
        ("E error loading model: unknown model architecture: x", "tipo de modelo"),
        ("Traceback (most recent call last):\nImportError: DLL load failed", "«ImportError: DLL"),
    ],
)
async def test_a_failed_start_names_the_cause(chat, monkeypatch, output, cause):
    monkeypatch.setattr(launch, "COMMAND", (sys.executable, "-c", f"exit({output!r})"))
    with pytest.raises(ChatModelAwayError, match=cause):
        await chat.served()


async def test_it_comes_back_after_each_crash_with_a_longer_pause(chat):
    clock = asyncio.get_running_loop().time
    for pause in (0.05, 0.1, 0.2):
        await chat.served()
        (doomed,) = engines()
        chat.switch.changed.clear()
        killed = clock()
        doomed.kill()
        await asyncio.wait_for(chat.switch.changed.wait(), 30)
        assert clock() - killed > pause
    assert (await chat.complete(PROMPT)).text


@pytest.mark.parametrize(
    "reply", ["", Answer({"error": "exceeds the context size"}, 400), Answer(b"Loading model", 503)]
)
async def test_its_errors_do_not_blame_lm_studio(chat, engine_server, reply):
    engine_server.reply = reply
    with pytest.raises(ChatModelError) as error:
        await chat.complete(PROMPT)
    assert "LM Studio" not in str(error.value)
