"""A call to the chat model, for a teacher to read."""

from itertools import takewhile

from bot.core.reply import Block, bold, italic, line, verbatim
from bot.models.chat.completion import Completion, Message
from bot.spanish.phrasing import decimal

_ROLES = {
    "system": "Instrucciones (system)",
    "user": "Mensaje (user)",
    "assistant": "Réplica (assistant)",
}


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
