"""Every command, and every button that belongs to no request: who may use it and what it does."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.language.text import fold
from bot.people import Role
from bot.routing import alerts, judging, managing, searching
from bot.routing.turn import Decision, Turn
from bot.wording import general

Handler = Callable[[Turn, str], Decision]

_TYPED = re.compile(r"\s*+/(\w++)(?:@\w++)?:?(.*)", re.DOTALL)
_SYNONYMS = {
    "start": "ayuda",
    "help": "ayuda",
    "privacy": "privacidad",
    "buscar": "busca",
    "juzgar": "juzga",
}


@dataclass(frozen=True, slots=True)
class Command:
    role: Role
    handler: Handler
    description: str
    in_groups: bool = False  # Otherwise, asked in a group, it is answered in private.


def welcome(turn: Turn, _: str = "") -> Decision:
    return general.welcome(turn.person, menu(turn.person.role))


COMMANDS = {
    "busca": Command(
        Role.PUPIL, searching.command, "Buscar en Wikipedia y Vikidia", in_groups=True
    ),
    "juzga": Command(Role.TEACHER, judging.one_answer, "Corregir una respuesta"),
    "clase": Command(Role.TEACHER, judging.whole_class, "Corregir las respuestas de toda la clase"),
    "fuente": Command(Role.PUPIL, managing.source, "Elegir Wikipedia o Vikidia"),
    "invitar": Command(Role.TEACHER, managing.invite, "Crear un enlace y un QR para entrar"),
    "invitaciones": Command(Role.TEACHER, managing.invitations, "Ver y anular invitaciones"),
    "personas": Command(Role.TEACHER, managing.people, "Ver y quitar personas"),
    "pausa": Command(Role.TEACHER, managing.pause, "Pausar las búsquedas", in_groups=True),
    "reanudar": Command(Role.TEACHER, managing.resume, "Quitar la pausa", in_groups=True),
    "activar": Command(Role.TEACHER, managing.activate, "Activar un grupo", in_groups=True),
    "desactivar": Command(Role.TEACHER, managing.deactivate, "Desactivar un grupo", in_groups=True),
    "avisos": Command(Role.TEACHER, alerts.show, "Ver los avisos de bienestar"),
    "estado": Command(Role.ADMIN, managing.status, "Comprobar que todo funciona"),
    "cancelar": Command(Role.PUPIL, managing.cancel, "Cancelar lo empezado", in_groups=True),
    "ayuda": Command(Role.PUPIL, welcome, "Qué sé hacer", in_groups=True),
    "privacidad": Command(Role.GUEST, managing.privacy, "Qué pasa con tus datos", in_groups=True),
    "olvidame": Command(Role.GUEST, lambda *_: general.CONFIRM_ERASURE, "Borrar tus datos"),
}
BUTTONS: dict[str, tuple[Role, Handler]] = {
    "cancel": (Role.GUEST, managing.leave_dialog),
    "forget": (Role.GUEST, managing.forget),
    "alerts": (Role.GUEST, alerts.show),  # The welfare coordinator may have no other role.
    "dealt": (Role.GUEST, alerts.dealt_with),
    "offer": (Role.PUPIL, searching.offered),
    "example": (Role.PUPIL, searching.example),
    "source": (Role.PUPIL, managing.source),
    "sample": (Role.TEACHER, lambda turn, _: judging.one_answer(turn, general.JUDGE_EXAMPLE)),
    "dialog": (Role.TEACHER, judging.dialog_button),
    "revoke": (Role.TEACHER, managing.revoke),
    "people": (Role.TEACHER, managing.people),
    "remove": (Role.TEACHER, managing.remove),
    "resume": (Role.TEACHER, managing.resume),
    "invite_teacher": (Role.ADMIN, lambda turn, _: managing.invite(turn, "profesor")),
}


def menu(role: Role, *, in_group: bool = False) -> list[tuple[str, str]]:
    return [
        (name, command.description)
        for name, command in COMMANDS.items()
        if command.role <= role and (command.in_groups or not in_group)
    ]


def split_command(message: str) -> tuple[str, str]:
    """The command's name, empty if there is none, and the text after it."""
    typed = _TYPED.fullmatch(message)
    name = fold(typed[1]) if typed else ""
    return _SYNONYMS.get(name, name), typed[2].strip() if typed else message
