"""LM Studio as it really is."""

import asyncio
import json
from dataclasses import asdict, replace

import httpx
import pytest

from bot.core.errors import ChatModelAwayError, ChatModelError
from bot.models.chat.switch import EngineUse
from tests.bot.models.chat.wires import HELLO, PROMPT, Wire, refusal

CHOICE = replace(PROMPT, wants_probabilities=True)


@pytest.mark.parametrize("ending", ["", "/v1/"])
async def test_the_only_chat_model_is_used(open_chat, default_address, ending):
    chat = await open_chat(Wire("text-embedding-x", "uno"), lmstudio_url=default_address + ending)
    assert (await chat.served()).name == "uno"


async def test_among_several_it_asks_instead_of_guessing(open_chat):
    with pytest.raises(ChatModelError, match="LMSTUDIO_MODEL: uno, dos"):
        await (await open_chat(Wire("uno", "dos"))).served()
    named = await open_chat(Wire("uno", "dos"), lmstudio_model="dos")
    assert (await named.served()).name == "dos"


async def test_the_loaded_model_wins_and_after_a_reboot_the_last_that_worked(open_chat):
    def with_loaded(name):
        wire = Wire()
        wire.listings["/api/v0/models"] = {
            "data": [
                {"id": each, "type": "vlm", "state": "loaded" if each == name else "not-loaded"}
                for each in ("uno", "dos")
            ]
        }
        return open_chat(wire)

    await (await with_loaded("dos")).complete(PROMPT)
    assert (await (await with_loaded("uno")).served()).name == "uno"
    assert (await (await with_loaded(None)).served()).name == "dos"


async def test_who_answered_is_recorded_and_tokens_are_never_estimated(open_chat):
    completion = await (await open_chat(Wire("uno"))).complete(PROMPT)
    assert (completion.text, completion.model, completion.usage) == ("Hola", "otro", None)
    assert completion.server == "LM Studio"


@pytest.mark.parametrize("status", [401, 403])
async def test_a_key_is_sent_and_a_refusal_names_its_setting(open_chat, tmp_path, status):
    def guarded(request):
        if request.headers.get("Authorization") == "Bearer buena":
            return Wire("uno")(request)
        return refusal(f"Invalid token: {request.headers.get('Authorization')}", status)

    chat = await open_chat(guarded, lmstudio_api_key="buena")
    assert (await chat.complete(PROMPT)).text == "Hola"
    assert "buena" not in repr(await chat.served())
    for key, advice in ((None, "pide una clave"), ("mala", "no acepta la clave")):
        chat = await open_chat(
            guarded, EngineUse(tmp_path), lmstudio_api_key=key, built_in_engine="si"
        )
        with pytest.raises(ChatModelAwayError, match=f"{advice}.*LMSTUDIO_API_KEY") as error:
            await chat.served()
        assert "mala" not in str(error.value)
        assert not chat.switch.is_on_engine


@pytest.mark.parametrize(
    ("message", "cause", "is_away"),
    [
        ("Failed to initialize the context: failed to allocate buffer", "memoria", True),
        ('Failed to load model "x". Insufficient system resources', "memoria", True),
        ("Cannot truncate prompt with n_keep (9) >= n_ctx (8)", "no cabe", False),
        ("No models loaded. Please load a model", "ningún modelo", True),
    ],
)
async def test_a_known_refusal_is_named_and_not_retried(open_chat, message, cause, is_away):
    wire = Wire("uno", respond=lambda _: refusal(message))
    with pytest.raises(ChatModelError, match=cause) as error:
        await (await open_chat(wire)).complete(PROMPT)
    assert (isinstance(error.value, ChatModelAwayError), len(wire.bodies)) == (is_away, 1)


@pytest.mark.parametrize(
    ("message", "status"),
    [
        ('Error rendering prompt with jinja template: "System role not supported"', 200),
        ("Only user and assistant roles are supported!", 400),
        ("Conversation roles must alternate user/assistant/user/assistant/...", 500),
    ],
)
async def test_a_template_with_no_system_role_gets_it_in_the_first_turn(open_chat, message, status):
    def respond(body):
        return refusal(message, status) if body["messages"][0]["role"] == "system" else None

    chat = await open_chat(wire := Wire("uno", respond=respond))
    await chat.complete(PROMPT)
    completion = await chat.complete(PROMPT)
    assert len(wire.bodies) == 3
    assert wire.bodies[-1]["messages"] == [{"role": "user", "content": "Instrucciones\n\nPregunta"}]
    assert wire.bodies[-1]["messages"] == list(map(asdict, completion.prompt.messages))


@pytest.mark.parametrize("field", ["reasoning_effort", "chat_template_kwargs", "logprobs"])
async def test_an_option_that_the_server_names_is_the_only_one_dropped(open_chat, field):
    wire = Wire("uno", respond=lambda body: field in body and refusal(f"Unknown field {field}"))
    chat = await open_chat(wire)
    await chat.complete(CHOICE)
    completion = await chat.complete(CHOICE)
    first, _, last = wire.bodies
    assert first.keys() - last.keys() - {"top_logprobs"} == {field}
    assert completion.prompt.wants_probabilities == ("top_logprobs" in last)


async def test_an_unexplained_refusal_drops_the_options_for_that_request_alone(open_chat):
    wire = Wire("uno", respond=lambda _: len(wire.bodies) == 1 and refusal("Bad request"))
    chat = await open_chat(wire)
    for _ in range(2):
        await chat.complete(CHOICE)
    options = {"reasoning_effort", "chat_template_kwargs", "logprobs", "top_logprobs"}
    assert [options & body.keys() for body in wire.bodies] == [options, set(), options]


async def test_a_server_that_refuses_everything_is_quoted(open_chat):
    wire = Wire("uno", respond=lambda _: refusal("Bad request"))
    with pytest.raises(ChatModelError, match="Bad request"):
        await (await open_chat(wire)).complete(PROMPT)
    assert len(wire.bodies) == 2


async def test_a_stream_left_open_after_its_end_is_not_waited_for(open_chat):
    async def events():
        yield f"data: {json.dumps(HELLO)}\n\ndata: [DONE]\n\n".encode()
        await asyncio.Event().wait()

    left_open = httpx.Response(200, content=events(), headers={"content-type": "text/event-stream"})
    chat = await open_chat(Wire("uno", respond=lambda _: left_open))
    async with asyncio.timeout(5):
        assert [step.finish async for step in chat.stream(PROMPT)] == [None, "stop"]
