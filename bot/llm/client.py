"""LM Studio, or any server with OpenAI's chat API. There, HTTP 200 does not mean success."""

import asyncio
import math
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

import httpx
from async_lru import alru_cache
from httpx_sse import EventSource
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from bot.errors import ChatModelAwayError, ChatModelError
from bot.language.text import one_line, shorten
from bot.llm.completion import Completion, Prompt, Usage

OFF = "LM Studio está apagado o no acepta conexiones. Hay que abrirlo e iniciar su servidor."
UNLOADED = "LM Studio no tiene ningún modelo de chat cargado. Hay que cargar uno."
OVERFLOW = "El texto no cabe en el contexto del modelo. Acórtalo o amplía el contexto en LM Studio."
EMPTY = "LM Studio ha dado una respuesta vacía. Suele pasar cuando el texto no cabe en su contexto."
SILENT = "LM Studio no responde: el modelo lleva demasiado tiempo en silencio."
BROKEN = "La respuesta de LM Studio se ha cortado a medias."

CHARACTERS_A_SECOND = 100  # How slowly a weak laptop may read a prompt.


@dataclass(frozen=True, slots=True)
class Served:
    name: str
    is_loaded: bool = False
    context: int | None = None
    slots: int = 1

    def room_for(self, prompt: Prompt) -> int:
        """How many such prompts the server can hold at once: its slots share one context."""
        tokens = prompt.length / 3.3 + prompt.max_tokens
        return min(self.slots, int(self.context // tokens)) if self.context else 1


class _Delta(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Token(BaseModel):
    token: str
    logprob: float | None = None
    top_logprobs: list["_Token"] | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Choice(BaseModel):
    delta: _Delta = Field(_Delta(), validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None

    @property
    def probabilities(self) -> tuple[tuple[str, float], ...]:
        tokens = (self.logprobs and self.logprobs.content) or []
        first = next((token for token in tokens if any(map(str.isalpha, token.token))), None)
        rivals = (first and first.top_logprobs) or []
        return tuple((r.token, math.exp(r.logprob)) for r in rivals if r.logprob is not None)


class _Chunk(BaseModel):
    model: str | None = None
    choices: list[_Choice] = []
    usage: Usage | None = None
    error: Any = None


def _failure(error: object, status: int = 200) -> ChatModelError:
    detail = one_line(str(error.get("message", error) if isinstance(error, dict) else error))
    if re.search(r"context|n_ctx", detail, re.IGNORECASE):
        return ChatModelError(OVERFLOW)
    if re.search(
        r"no models? loaded|not.?found|(failed to load|loading) model|unloaded", detail, re.I
    ):
        return ChatModelAwayError(UNLOADED)
    if status in (502, 503):  # A balancer with nothing behind it.
        return ChatModelAwayError(OFF)
    return ChatModelError(f"LM Studio ha respondido con un error: «{shorten(detail, 200)}»")


def _body(model: str, prompt: Prompt) -> dict[str, Any]:
    body: dict[str, Any] = {
        "model": model,
        "messages": [asdict(message) for message in prompt.messages],
        "temperature": prompt.temperature,
        "max_tokens": prompt.max_tokens,
        # Thinking would use up the reply. Each server heeds one of these two switches.
        "reasoning_effort": "none",
        "chat_template_kwargs": {"enable_thinking": False},
    }
    if prompt.stop:
        body["stop"] = prompt.stop
    if prompt.only:
        schema = {"type": "string", "enum": prompt.only}
        body["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": "option", "strict": True, "schema": schema},
        }
    if prompt.wants_probabilities:  # LM Studio leaves them out of a stream.
        return body | {"logprobs": True, "top_logprobs": 10}
    return body | {"stream": True, "stream_options": {"include_usage": True}}


def _chat_models(listing: dict[str, Any]) -> list[Served]:
    """Read any of LM Studio's three listings, or another server's only one."""
    served = []
    for model in listing.get("data") or listing.get("models") or []:
        name = model.get("id") or model["key"]
        if "embed" in f"{model.get('type')} {name}".lower():
            continue
        instance = (model.get("loaded_instances") or [{}])[0]
        config = instance.get("config", {})
        is_loaded = bool(instance) or model.get("state") == "loaded"
        context = config.get("context_length") or model.get("loaded_context_length")
        served.append(
            Served(instance.get("id", name), is_loaded, context, config.get("parallel") or 1)
        )
    return served


class ChatModel:
    def __init__(self, http: httpx.AsyncClient, url: str, name: str, patience: float) -> None:
        self._http = http
        self._root = url.rstrip("/").removesuffix("/v1")
        self._name = name
        self._patience = patience
        self.served = alru_cache(maxsize=1, ttl=5)(self._served)

    async def _served(self) -> Served:
        """The model that the school named, else the loaded one, else the only one."""
        models = await self._list()
        if self._name:
            return next((model for model in models if model.name == self._name), Served(self._name))
        choices = [model for model in models if model.is_loaded] or models
        if not choices:
            raise ChatModelAwayError(UNLOADED)
        if len(choices) > 1:
            raise ChatModelAwayError(
                "LM Studio tiene varios modelos y no sé cuál usar. Hay que dejar cargado solo uno, "
                f"o escribirlo en LMSTUDIO_MODEL: {', '.join(model.name for model in choices[:8])}."
            )
        return choices[0]

    async def _list(self) -> list[Served]:
        for path in ("/api/v1/models", "/api/v0/models", "/v1/models"):
            try:
                response = await self._http.get(self._root + path, timeout=10)
                if response.status_code in (502, 503):
                    raise _failure(response.text, response.status_code)
                if (listing := response.json()).keys() & {"data", "models"}:
                    return await self._with_limits(_chat_models(listing), response)
            except httpx.ReadTimeout as error:
                raise ChatModelAwayError(SILENT) from error
            except httpx.HTTPError as error:
                raise ChatModelAwayError(OFF) from error
            except (ValueError, LookupError, AttributeError, TypeError):
                continue  # This server lacks that listing.
        if self._name:
            return []
        raise ChatModelAwayError(
            "En LMSTUDIO_URL responde algo que no es LM Studio. Revisa ese ajuste."
        )

    async def _with_limits(self, models: list[Served], listing: httpx.Response) -> list[Served]:
        """llama-server tells its context and slots on a page of its own."""
        if "llamacpp" not in listing.text:
            return models
        with suppress(httpx.HTTPError, ValueError, LookupError):
            props = (await self._http.get(f"{self._root}/props", timeout=10)).json()
            context, slots = props["default_generation_settings"]["n_ctx"], props["total_slots"]
            return [replace(model, context=context, slots=slots) for model in models]
        return models

    async def stream(self, prompt: Prompt) -> AsyncGenerator[Completion]:
        """The reply so far. Only the last value has `finish`, and the token counts."""
        served = await self.served()
        if not served.room_for(prompt):
            raise ChatModelError(OVERFLOW)
        started, finish = time.monotonic(), None
        completion = Completion(prompt)
        deadline = started + 3 * self._patience + prompt.length / CHARACTERS_A_SECOND
        silence = self._patience + prompt.length / CHARACTERS_A_SECOND
        try:
            async with aclosing(self._chunks(served.name, prompt)) as chunks:
                while chunk := await asyncio.wait_for(
                    anext(chunks, None), min(silence, deadline - time.monotonic())
                ):
                    choice = chunk.choices[0] if chunk.choices else _Choice()
                    delta, finish = choice.delta, choice.finish_reason or finish
                    completion = replace(
                        completion,
                        text=completion.text + (delta.content or ""),
                        reasoning=completion.reasoning
                        + (delta.reasoning_content or delta.reasoning or ""),
                        model=chunk.model or completion.model,
                        usage=chunk.usage or completion.usage,
                        probabilities=completion.probabilities or choice.probabilities,
                        seconds=time.monotonic() - started,
                    )
                    if delta.content:
                        yield completion
        except TimeoutError as error:
            raise ChatModelError(SILENT) from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ChatModelAwayError(OFF) from error
        except (httpx.HTTPError, ValidationError) as error:
            raise ChatModelError(BROKEN) from error
        if not (completion.text.strip() or completion.reasoning):
            raise ChatModelError(EMPTY)
        if not finish:
            raise ChatModelError(BROKEN)
        yield replace(completion, finish=finish)

    async def _chunks(self, model: str, prompt: Prompt) -> AsyncGenerator[_Chunk]:
        body = _body(model, prompt)
        url, timeout = f"{self._root}/v1/chat/completions", httpx.Timeout(None, connect=5)
        async with self._http.stream("POST", url, json=body, timeout=timeout) as response:
            async for data in _payloads(response):
                chunk = _Chunk.model_validate_json(data)
                if chunk.error:
                    raise _failure(chunk.error)
                yield chunk

    async def complete(self, prompt: Prompt) -> Completion:
        return [completion async for completion in self.stream(prompt)][-1]


async def _payloads(response: httpx.Response) -> AsyncIterator[str]:
    if response.is_success and "text/event-stream" in response.headers.get("content-type", ""):
        async for event in EventSource(response).aiter_sse():
            if event.event == "error":
                raise _failure(event.data)
            if event.data and event.data != "[DONE]":
                yield event.data
        return
    await response.aread()
    if not response.is_success:
        raise _failure(response.text or response.status_code, response.status_code)
    yield response.text
