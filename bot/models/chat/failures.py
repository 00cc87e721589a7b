"""What went wrong with a chat server, in words that fit the server in use."""

import re

from bot.core.errors import ChatModelAwayError, ChatModelError
from bot.models.chat.server import Server
from bot.spanish.text import one_line, shorten

UNLOADED = "LM Studio no tiene ningún modelo de chat cargado. Hay que cargar uno."
RESTARTING = "El motor integrado se ha parado y va a arrancar de nuevo. Prueba en un momento."
OUT_OF_MEMORY = re.compile(
    r"failed to (initialize the |create.)context|(failed|unable) to allocate|bad_alloc"
    r"|out of memory|insufficient (system resources|memory)",
    re.IGNORECASE,
)
_OVERFLOW = re.compile(r"context|n_ctx", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"no models? loaded|not.?found|(failed to load|loading) model|unloaded", re.IGNORECASE
)


class RefusalError(Exception):
    """An error in the server's own words, which may come with any status."""

    def __init__(self, error: object, status: int = 200) -> None:
        self.detail = one_line(
            str(error.get("message", error) if isinstance(error, dict) else error)
        )
        self.status = status

    @property
    def is_unexplained(self) -> bool:
        """A bad request, for none of the known causes."""
        causes = (OUT_OF_MEMORY, _OVERFLOW, _NO_MODEL)
        return self.status in (400, 422) and not any(cause.search(self.detail) for cause in causes)


def off(server: Server) -> ChatModelAwayError:
    return ChatModelAwayError(
        RESTARTING
        if server.is_built_in
        else "LM Studio está apagado o no acepta conexiones. Hay que abrirlo e iniciar su servidor."
    )


def overflow(server: Server) -> ChatModelError:
    otherwise = "" if server.is_built_in else " o amplía el contexto en LM Studio"
    return ChatModelError(f"El texto no cabe en el contexto del modelo. Acórtalo{otherwise}.")


def empty(server: Server) -> ChatModelError:
    return ChatModelError(
        f"{server.subject} ha dado una respuesta vacía. Suele pasar cuando el texto no cabe en su "
        "contexto."
    )


def silent(server: Server) -> ChatModelError:
    return ChatModelError(
        f"{server.subject} no responde: el modelo lleva demasiado tiempo en silencio."
    )


def broken(server: Server) -> ChatModelError:
    return ChatModelError(f"{server.subject} ha cortado su respuesta a medias.")


def refused(server: Server, refusal: RefusalError) -> ChatModelError:
    if refusal.status in (401, 403) and not server.is_built_in:
        return ChatModelAwayError(
            "LM Studio no acepta la clave de LMSTUDIO_API_KEY. Hay que revisar ese ajuste."
            if server.key
            else "LM Studio pide una clave. Hay que escribirla en el ajuste LMSTUDIO_API_KEY."
        )
    if OUT_OF_MEMORY.search(refusal.detail):  # Its text speaks of the context too.
        return ChatModelAwayError(
            f"{server.subject} no tiene memoria suficiente para el modelo. Hay que cerrar otros "
            "programas o elegir un modelo más pequeño."
        )
    if _OVERFLOW.search(refusal.detail):
        return overflow(server)
    if _NO_MODEL.search(refusal.detail) and not server.is_built_in:
        return ChatModelAwayError(UNLOADED)
    if refusal.status in (502, 503):  # A balancer with nothing behind it.
        return off(server)
    return ChatModelError(
        f"{server.subject} ha respondido con un error: «{shorten(refusal.detail, 200)}»"
    )
