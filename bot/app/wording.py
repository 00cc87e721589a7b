"""The welcome, and what is said of no feature in particular."""

from collections.abc import Sequence

from bot.core.action import Action
from bot.core.identity import Login, Role
from bot.core.reply import Button, Reply, bold, compose, line
from bot.jobs.dialogs import Leave
from bot.jobs.wording import STOPPED


class Forget(Action, verb="forget"): ...


STALE = compose("Ese botón ya ha caducado, o es de otra persona.", manner="notice")
EDITED = compose("No leo los mensajes editados. Envíamelo como un mensaje nuevo.")
UNKNOWN_COMMAND = compose("No conozco ese comando. En /ayuda tienes lo que sé hacer.")
CANCELLED = compose(STOPPED["cancelled"])
NOTHING_TO_CANCEL = compose("No había nada que cancelar.")
NOTHING_TO_ERASE = compose("No guardo nada de ti, salvo algún aviso de bienestar sin atender.")


def only_for(role: Role) -> Reply:
    return compose(
        f"Eso es solo para {'quien administra el bot' if role == Role.ADMIN else 'el profesorado'}."
    )


def welcome(introductions: Sequence[Reply], commands: Sequence[tuple[str, str]]) -> Reply:
    return compose(
        line("👋 Soy ", bold("Pinsapa"), ", una inteligencia artificial (IA), no una persona."),
        *(block for part in introductions for block in (*part.blocks, line())),
        *(f"/{name}: {description}" for name, description in commands),
        line(),
        "Toca un ejemplo para probar:",
        *(list(row) for part in introductions for row in part.buttons),
    )


def confirm_erasure(role: Role) -> Reply:
    return compose(
        "¿Borro todo lo que guardo de ti? No se puede deshacer. Si hay un aviso de bienestar sin "
        "atender, ese se queda.",
        "Seguirás administrando el bot."
        if role == Role.ADMIN
        else "Necesitarás otra invitación para volver.",
        [Button("🗑 Sí, bórralo todo", Forget()), Button("No", Leave())],
    )


def erased(login: Login, role: Role) -> Reply:
    kept = "tu acceso de administración y " * (role == Role.ADMIN)
    return compose(
        f"Hecho: he borrado todos tus datos, salvo {kept}algún aviso de bienestar sin atender.",
        "Los mensajes de este chat siguen en Telegram hasta que lo elimines tú."
        if login.channel == "telegram"
        else None,
    )
