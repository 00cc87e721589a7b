"""The one chat client, for LM Studio and the built-in engine alike."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

import httpx
from pydantic import ValidationError

from bot.models.chat import failures
from bot.models.chat.chunks import Chunk, read_chunks
from bot.models.chat.completion import Completion, Prompt
from bot.models.chat.dialect import Dialect
from bot.models.chat.server import Served
from bot.models.chat.switch import ServerSwitch

CHARACTERS_A_SECOND = 100  # How slowly a weak laptop may read a prompt.


class ChatModel:
    def __init__(self, http: httpx.AsyncClient, switch: ServerSwitch, patience: float) -> None:
        self._http = http
        self.switch = switch
        self._patience = patience
        self._dialects: dict[tuple[str, str], Dialect] = {}

    async def served(self) -> Served:
        return await self.switch.served()

    async def complete(self, prompt: Prompt) -> Completion:
        return [completion async for completion in self.stream(prompt)][-1]

    async def stream(self, prompt: Prompt) -> AsyncGenerator[Completion]:
        """The reply so far. Only the last value has `finish`, and the token counts."""
        served = await self.served()
        if not served.room_for(prompt):
            raise failures.overflow(served.server)
        model = (served.server.name, served.name)
        dialect = self._dialects.get(model, Dialect())
        while True:
            try:
                async with aclosing(self._exchange(served, dialect, prompt)) as steps:
                    async for completion in steps:
                        if completion.finish:
                            await self.switch.worked(served)
                            if not dialect.is_guess:
                                self._dialects[model] = dialect
                        yield completion
                return
            except failures.RefusalError as refusal:
                if not (plainer := dialect.after(refusal)):
                    raise failures.refused(served.server, refusal) from None
                dialect = plainer

    async def _exchange(
        self, served: Served, dialect: Dialect, prompt: Prompt
    ) -> AsyncGenerator[Completion]:
        server, started = served.server, time.monotonic()
        completion = Completion(dialect.fit(prompt), server=server.name)
        deadline = started + 3 * self._patience + prompt.length / CHARACTERS_A_SECOND
        silence = self._patience + prompt.length / CHARACTERS_A_SECOND
        try:
            async with aclosing(self._chunks(served, dialect, completion.prompt)) as chunks:
                while chunk := await asyncio.wait_for(
                    anext(chunks, None), min(silence, deadline - time.monotonic())
                ):
                    before = completion.text
                    seconds = time.monotonic() - started
                    completion = replace(chunk.added_to(completion), seconds=seconds)
                    if completion.text != before:
                        yield replace(completion, finish=None)
        except TimeoutError as error:
            raise failures.silent(server) from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise failures.off(server) from error
        except (httpx.HTTPError, ValidationError) as error:
            raise failures.broken(server) from error
        if not (completion.text.strip() or completion.reasoning):
            raise failures.empty(server)
        if not completion.finish:
            raise failures.broken(server)
        yield completion

    async def _chunks(
        self, served: Served, dialect: Dialect, fitted: Prompt
    ) -> AsyncGenerator[Chunk]:
        request = self._http.stream(
            "POST",
            f"{served.server.root}/v1/chat/completions",
            json=dialect.body(served.name, fitted),
            headers=served.server.headers,
            timeout=httpx.Timeout(None, connect=5),
        )
        async with request as response, aclosing(read_chunks(response)) as chunks:
            async for chunk in chunks:
                yield chunk
