"""Wording that several replies share."""

import time
from itertools import takewhile

from bot.llm.completion import Completion, Message
from bot.reply import Block, Button, File, Reply, bold, compose, italic, line, verbatim
from bot.requests import Request

STALE = compose("Ese botón ya ha caducado, o es de otra persona.", manner="notice")
STOPPED = {
    "cancelled": "✖️ Cancelado.",
    "late": "⏱ Ha tardado demasiado y lo he dejado.",
    "failed": "⚠️ Algo ha fallado por mi parte.",
}
CANCELLED = compose(STOPPED["cancelled"])
NOTHING_TO_CANCEL = compose("No había nada que cancelar.")
LEAVE_DIALOG = Button("✖️ Cancelar", "cancel")
IN_PRIVATE = "Esto te lo cuento en privado: abre mi chat, pulsa «Iniciar» y vuelve a pedírmelo."
_ROLES = {
    "system": "Instrucciones (system)",
    "user": "Mensaje (user)",
    "assistant": "Réplica (assistant)",
}


def button(label: str, verb: str, request: Request, *arguments: object) -> Button:
    return Button(label, ":".join(map(str, (verb, request.id, *arguments))))


def cancel(request: Request) -> Button:
    return button("✖️ Cancelar", "stop", request)


def retry(request: Request) -> Button:
    return button("🔄 Reintentar", "retry", request)


def decimal(number: float) -> str:
    return f"{number:.1f}".replace(".", ",")


def count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def clock(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))


def date_and_time(moment: float) -> str:
    return time.strftime("%d/%m a las %H:%M", time.localtime(moment))


def waiting(place: int) -> str:
    return f"⏳ En cola para la IA: puesto {place}."


def why_stopped(request: Request, error: str | None = None) -> str | None:
    return STOPPED[request.stopped] if request.stopped else error and f"⚠️ {error}"


def problem(error: Exception) -> Reply:
    return compose(f"⚠️ {error}")


def not_sent(file: File) -> Reply:
    again = Button("📎 Reenviar", file.action) if file.action else None
    return compose(f"⚠️ Telegram no me ha dejado enviarte el archivo {file.name}.", again)


def _messages(sent: tuple[Message, ...], earlier: tuple[Message, ...]) -> list[Block]:
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(sent, earlier, strict=False))))
    note = [line(italic(f"Los {shared} primeros mensajes son los de la llamada anterior."))]
    return note * (shared > 1) + [
        block
        for message in sent[shared * (shared > 1) :]
        for block in (line(bold(_ROLES[message.role])), verbatim(message.content))
    ]


def audit(completion: Completion, earlier: Completion | None = None) -> list[Block]:
    """The request as it was sent and the reply as it came, never shortened.

    Messages that open the `earlier` request too, shown just above, are only counted.
    """
    usage = completion.usage
    tokens = (
        f"{usage.prompt_tokens} de entrada + {usage.completion_tokens} de respuesta = "
        f"{usage.total_tokens}"
        if usage
        else "el servidor no los ha indicado"
    )
    facts = {
        "Modelo": completion.model or "el servidor no lo ha indicado",
        "Servidor": completion.server or "LM Studio",
        "Temperatura": decimal(completion.prompt.temperature),
        "Tokens": tokens,
        "Límite de respuesta": f"{completion.prompt.max_tokens} tokens"
        + (" (alcanzado)" if completion.finish == "length" else ""),
        "Tiempo": f"{decimal(completion.seconds)} s",
    }
    if completion.prompt.only:
        facts["Respuestas permitidas"] = ", ".join(completion.prompt.only)
    replies = {
        "Razonamiento del modelo": completion.reasoning,
        "Respuesta del modelo, tal cual": completion.text,
    }
    return [
        *(line(bold(f"{name}: "), value) for name, value in facts.items()),
        *_messages(completion.prompt.messages, earlier.prompt.messages if earlier else ()),
        *(b for name, text in replies.items() if text for b in (line(bold(name)), verbatim(text))),
    ]
