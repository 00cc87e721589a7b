"""A server's reply, streamed or whole. There, HTTP 200 does not mean success."""

import math
from collections.abc import AsyncGenerator
from dataclasses import replace
from typing import Any

import httpx
from httpx_sse import EventSource
from pydantic import AliasChoices, BaseModel, Field

from bot.models.chat.completion import Completion, Usage
from bot.models.chat.failures import RefusalError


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
        return tuple(
            (r.token, math.exp(min(r.logprob, 0))) for r in rivals if r.logprob is not None
        )


class Chunk(BaseModel):
    model: str | None = None
    choices: list[_Choice] = []
    usage: Usage | None = None
    error: Any = None

    def added_to(self, so_far: Completion) -> Completion:
        choice = self.choices[0] if self.choices else _Choice()
        delta = choice.delta
        return replace(
            so_far,
            text=so_far.text + (delta.content or ""),
            reasoning=so_far.reasoning + (delta.reasoning_content or delta.reasoning or ""),
            model=self.model or so_far.model,
            usage=self.usage or so_far.usage,
            finish=choice.finish_reason or so_far.finish,
            probabilities=so_far.probabilities or choice.probabilities,
        )


def _chunk(data: str) -> Chunk:
    chunk = Chunk.model_validate_json(data)
    if chunk.error:
        raise RefusalError(chunk.error)
    return chunk


async def read_chunks(response: httpx.Response) -> AsyncGenerator[Chunk]:
    if response.is_success and "text/event-stream" in response.headers.get("content-type", ""):
        async for event in EventSource(response).aiter_sse():
            if event.event == "error":
                raise RefusalError(event.data)
            if event.data == "[DONE]":  # The server may leave the connection open.
                return
            if event.data:
                yield _chunk(event.data)
        return
    await response.aread()
    if not response.is_success:
        raise RefusalError(response.text or response.status_code, response.status_code)
    yield _chunk(response.text)
