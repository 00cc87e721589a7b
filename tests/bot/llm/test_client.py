import httpx
import pytest

from bot.errors import ChatModelError
from bot.llm.client import ChatModel
from bot.llm.completion import Prompt, conversation
from bot.llm.queue import ModelQueue


def chat(routes, url="http://localhost:1234", name=""):
    def wire(request):
        return httpx.Response(
            200, json=routes.get(request.url.path, {"error": "Unexpected endpoint"})
        )

    return ChatModel(httpx.AsyncClient(transport=httpx.MockTransport(wire)), url, name, patience=5)


def listing(*names):
    return {"/v1/models": {"data": [{"id": name} for name in names]}}


@pytest.mark.parametrize("url", ["http://localhost:1234", "http://localhost:1234/v1/"])
async def test_the_only_chat_model_is_used(url):
    assert (await chat(listing("text-embedding-x", "uno"), url).served()).name == "uno"


async def test_the_loaded_model_wins():
    models = [{"id": "uno", "state": "not-loaded"}, {"id": "dos", "type": "vlm", "state": "loaded"}]
    assert (await chat({"/api/v0/models": {"data": models}}).served()).name == "dos"


async def test_among_several_it_asks_instead_of_guessing():
    with pytest.raises(ChatModelError, match="LMSTUDIO_MODEL: uno, dos"):
        await chat(listing("uno", "dos")).served()
    assert (await chat(listing("uno", "dos"), name="dos").served()).name == "dos"


async def test_the_model_that_answered_is_recorded_and_tokens_are_never_estimated():
    reply = {
        "model": "otro",
        "choices": [{"message": {"content": "Hola"}, "finish_reason": "stop"}],
    }
    model = chat(listing("uno") | {"/v1/chat/completions": reply})
    completion = await model.complete(Prompt(conversation("a", "b"), 0.2, 5))
    assert (completion.text, completion.model, completion.usage) == ("Hola", "otro", None)


def test_the_queue_is_fair():
    queue = ModelQueue(1)
    with (
        queue.ticket(1) as running,
        queue.ticket(9, background=True) as batch,
        queue.ticket(1) as again,
        queue.ticket(2) as newcomer,
    ):
        assert [ticket.place for ticket in (running, newcomer, again, batch)] == [0, 1, 2, 3]
