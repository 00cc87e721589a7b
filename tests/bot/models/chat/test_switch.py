"""When the built-in engine takes LM Studio's place, and when it does not."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing

import pytest

from bot.app.migrations import STEPS
from bot.core.errors import ChatModelAwayError
from bot.models.chat.queue import ModelQueue
from bot.models.chat.switch import EngineUse
from tests.bot.models.chat.wires import PROMPT, Wire, engines
from tests.school import until

pytestmark = pytest.mark.usefixtures("engine_server")


@pytest.fixture
def use(tmp_path):
    return EngineUse(tmp_path / "cache", is_awaited=True)


@pytest.fixture
def own_file(tmp_path):
    (file := tmp_path / "mío.gguf").write_bytes(b"GGUF")
    return file


async def test_with_nothing_installed_it_downloads_once_and_answers(open_chat, use, hub, caplog):
    caplog.set_level(logging.INFO, "pinsapa")
    for _ in range(2):
        completion = await (await open_chat(use=use)).complete(PROMPT)
        assert completion.server == "motor integrado (llama.cpp)"
    assert set(hub.paths) == {"/ggml-org/SmolLM3-3B-GGUF/resolve/main/SmolLM3-Q4_K_M.gguf"}
    assert hub.offsets == [0]
    assert caplog.text.count("BUILT_IN_ENGINE=no") == 1


async def test_requests_that_arrive_together_start_one_engine(open_chat, use):
    chat = await open_chat(use=use)
    await asyncio.gather(*(chat.served() for _ in range(5)))
    assert len(engines()) == 1
    await chat.switch.close()
    assert not engines()


@pytest.mark.parametrize(
    "values", [{"built_in_engine": "no"}, {"lmstudio_model": "uno"}, {"lmstudio_api_key": "clave"}]
)
async def test_settings_that_keep_it_off(open_chat, use, hub, values):
    with pytest.raises(ChatModelAwayError, match="LM Studio está apagado"):
        await (await open_chat(use=use, **values)).served()
    assert not hub.paths


async def test_it_never_starts_unless_the_command_allows_it(open_chat):
    with pytest.raises(ChatModelAwayError, match="LM Studio está apagado"):
        await (await open_chat(built_in_engine="si")).served()


async def test_another_address_needs_an_explicit_yes(open_chat, use, default_address, own_file):
    values = {"lmstudio_url": f"{default_address}/otro", "chat_model_file": own_file}
    with pytest.raises(ChatModelAwayError, match="BUILT_IN_ENGINE=si"):
        await (await open_chat(use=use, **values)).served()
    chat = await open_chat(use=use, built_in_engine="Sí", **values)
    assert (await chat.served()).name == own_file.name


async def test_a_school_that_uses_lm_studio_must_ask_for_it(open_chat, use, hub, own_file):
    live = await open_chat(Wire("uno"), use, chat_model_file=own_file)
    assert (await live.complete(PROMPT)).server == "LM Studio"
    with pytest.raises(ChatModelAwayError, match=r"apagado.*BUILT_IN_ENGINE=si"):
        await (await open_chat(use=use)).served()
    by_file = await open_chat(use=use, chat_model_file=own_file)
    assert ((await by_file.served()).name, hub.paths) == (own_file.name, [])
    by_setting = await open_chat(use=use, built_in_engine="si")
    assert (await by_setting.served()).server.is_built_in


def first_release_database(folder, work):
    with closing(sqlite3.connect(folder / "pinsapa.db")) as database, database:
        database.executescript(f"{STEPS[0]}; PRAGMA user_version = 1")
        database.execute(
            "INSERT INTO requests VALUES ('a', 1, 'web', NULL, NULL, 0, 'delivered', '', '{}', ?, "
            "NULL)",
            [json.dumps(work)],
        )


async def test_completions_from_before_an_update_are_remembered(open_chat, use, tmp_path):
    first_release_database(tmp_path, {"entries": [{"verdict": {"completion": {"model": "dos"}}}]})
    with pytest.raises(ChatModelAwayError, match="apagado"):
        await (await open_chat(use=use)).served()
    (tmp_path / "pinsapa.db").unlink()
    assert (await (await open_chat(Wire("uno", "dos"))).served()).name == "dos"


@pytest.mark.parametrize("completion", [None, {"model": "x", "server": "motor integrado"}])
async def test_other_records_do_not_count_as_using_lm_studio(open_chat, use, tmp_path, completion):
    first_release_database(tmp_path, {"completion": completion})
    assert (await (await open_chat(use=use)).served()).server.is_built_in


async def test_lm_studio_takes_over_once_the_reply_in_hand_is_done(open_chat, use):
    wire, queue = Wire("uno"), ModelQueue(1)
    wire.is_off = True
    chat = await open_chat(wire, use, queue)
    await chat.served()
    with queue.ticket(owner=1):
        wire.is_off = False
        await until(lambda: queue.waiting)
        assert (await chat.complete(PROMPT)).server != "LM Studio"
    await until(lambda: not chat.switch.is_on_engine)
    assert not engines()
    assert (await chat.complete(PROMPT)).server == "LM Studio"
