"""Which of LM Studio's models to use."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx
from async_lru import alru_cache

from bot.core.errors import ChatModelAwayError
from bot.models.chat import failures
from bot.models.chat.server import Served, Server


class NothingAnswersError(ChatModelAwayError):
    """No program takes connections at the address."""


def _chat_models(server: Server, listing: dict[str, Any]) -> list[Served]:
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
        slots = config.get("parallel") or 1
        served.append(Served(server, instance.get("id", name), is_loaded, context, slots))
    return served


class Listing:
    def __init__(self, http: httpx.AsyncClient, server: Server, named: str) -> None:
        self._http = http
        self._server = server
        self._named = named
        self.choose = alru_cache(maxsize=1, ttl=5)(self._choose)

    async def _choose(self, last_used: str | None) -> Served:
        """The model that the school named, else the loaded one, else the last that worked."""
        models = await self._list()
        if self._named:
            unlisted = Served(self._server, self._named)
            return next((model for model in models if model.name == self._named), unlisted)
        choices = [model for model in models if model.is_loaded] or models
        choices = [model for model in choices if model.name == last_used] or choices
        if not choices:
            raise ChatModelAwayError(failures.UNLOADED)
        if len(choices) > 1:
            raise ChatModelAwayError(
                "LM Studio tiene varios modelos y no sé cuál usar. Hay que dejar cargado solo uno, "
                f"o escribirlo en LMSTUDIO_MODEL: {', '.join(model.name for model in choices[:8])}."
            )
        return choices[0]

    async def answers(self) -> bool:
        """Whether anything is there, even if only to refuse."""
        try:
            await self._list()
        except ChatModelAwayError as error:
            return not isinstance(error, NothingAnswersError)
        return True

    async def _get(self, path: str) -> httpx.Response:
        return await self._http.get(
            self._server.root + path, headers=self._server.headers, timeout=10
        )

    async def _list(self) -> list[Served]:
        refusal = None
        for path in ("/api/v1/models", "/api/v0/models", "/v1/models"):
            try:
                response = await self._get(path)
                # A gateway may forbid LM Studio's own listings and allow OpenAI's.
                if response.status_code in (401, 403, 502, 503):
                    refusal = failures.RefusalError(response.text, response.status_code)
                elif (listing := response.json()).keys() & {"data", "models"}:
                    return await self._with_limits(_chat_models(self._server, listing), response)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                raise NothingAnswersError(str(failures.off(self._server))) from error
            except httpx.ReadTimeout as error:
                raise ChatModelAwayError(str(failures.silent(self._server))) from error
            except httpx.HTTPError as error:
                raise failures.off(self._server) from error
            except (ValueError, LookupError, AttributeError, TypeError):
                continue  # This server lacks that listing.
        if refusal:
            raise ChatModelAwayError(str(failures.refused(self._server, refusal)))
        if self._named:
            return []
        raise ChatModelAwayError(
            "En LMSTUDIO_URL responde algo que no es LM Studio. Revisa ese ajuste."
        )

    async def _with_limits(self, models: list[Served], listing: httpx.Response) -> list[Served]:
        """llama-server tells its context and slots on a page of its own."""
        if "llamacpp" not in listing.text:
            return models
        with suppress(httpx.HTTPError, ValueError, LookupError):
            props = (await self._get("/props")).json()
            context, slots = props["default_generation_settings"]["n_ctx"], props["total_slots"]
            return [replace(model, context=context, slots=slots) for model in models]
        return models
