"""What teachers and admins read when they run the school's bot."""

import io
import re
from collections.abc import Sequence

import segno

from bot.doctor import Checkup
from bot.invitations import Invitation, is_short
from bot.language.text import shorten
from bot.people import Person, Role
from bot.reply import Block, Button, File, Reply, Span, bold, compose, line
from bot.requests import Request
from bot.wording.common import STOPPED, clock, count, date_and_time

PAGE = 20
RESUMED = compose("▶️ El alumnado ya puede buscar.")
REVOKED = compose("Invitación anulada. Quien ya entró con ella sigue dentro.")
ONLY_IN_GROUPS = compose("Añádeme a un grupo de clase de Telegram y envía ese comando allí.")
DEACTIVATED = compose("Grupo desactivado: aquí ya no se puede buscar.")
BAD_MINUTES = compose("Indica los minutos, de 1 a 600. Por ejemplo: /pausa 50")

_AUDIENCES = {Role.PUPIL: "el alumnado", Role.TEACHER: "un profesor o una profesora"}
_ROLES = {Role.PUPIL: "alumnado", Role.TEACHER: "profesorado"}
_LEVELS = {"ok": "✅", "warning": "⚠️", "fault": "❌"}


def invitation(made: Invitation, code: str, prefix: str, author: Person) -> Reply:
    picture = io.BytesIO()
    segno.make(prefix + code, micro=False).save(picture, kind="png", scale=12)
    return compose(
        line("🎟 ", bold(f"Invitación para {_AUDIENCES[made.role]}")),
        line(Span(prefix + code, url=prefix + code)),
        line("Código: ", Span(code, "code")) if is_short(code) else None,
        "Proyecta el QR en clase o comparte el enlace."
        if made.role == Role.PUPIL
        else "Solo sirve para una persona.",
        "Este enlace solo funciona en este ordenador. Para abrir la página a la red del centro, "
        "pon WEB_HOST=0.0.0.0 en los ajustes."
        if re.match(r"http://(localhost|127\.)", prefix)
        else None,
        f"Caduca el {date_and_time(made.expires)}.",
        Button("🚫 Anular", f"revoke:{made.id}"),
        Button("🎓 Invitar a un profesor", "invite_teacher")
        if author.role == Role.ADMIN and made.role == Role.PUPIL
        else None,
        file=File("invitacion.png", picture.getvalue()),
    )


def invitations(open_ones: Sequence[Invitation]) -> Reply:
    return compose(
        "Invitaciones abiertas. Toca una para anularla:"
        if open_ones
        else "No hay invitaciones abiertas.",
        *(
            Button(
                f"🚫 {_ROLES[made.role].capitalize()}, caduca el {date_and_time(made.expires)}",
                f"revoke:{made.id}",
            )
            for made in open_ones[-40:]
        ),
    )


def people(members: Sequence[Person], start: int) -> Reply:
    if not members:
        return compose("Todavía no ha entrado nadie con una invitación.")
    shown = members[start : start + PAGE]
    return compose(
        line(bold(f"{count(len(members), 'persona ha', 'personas han')} entrado con invitación")),
        *(f"• {person.name} ({_ROLES[person.role]})" for person in shown),
        *(
            Button(f"Quitar a {shorten(person.name, 40)}", f"remove:{person.id}")
            for person in shown
        ),
        Button("Ver más", f"people:{start + PAGE}") if len(members) > start + PAGE else None,
    )


def confirm_removal(person: Person) -> Reply:
    return compose(
        f"¿Quito a {person.name}? Se borran sus datos, pero no un aviso de bienestar sin "
        "atender. Podrá volver si tiene una invitación abierta.",
        [Button("🗑 Sí, quitar", f"remove:{person.id}:sure"), Button("No", "cancel")],
    )


def removed(person: Person) -> Reply:
    return compose(f"He quitado a {person.name} y he borrado sus datos.", manner="replace")


def paused(until: float) -> Reply:
    return compose(
        f"⏸ Búsquedas de todo el alumnado en pausa hasta las {clock(until)}. Los teléfonos de "
        "ayuda siguen funcionando.",
        Button("▶️ Reanudar ya", "resume"),
    )


def too_late(sent_at: float) -> Reply:
    return compose(
        f"Enviaste esa orden el {date_and_time(sent_at)} y me llega tarde, así que no la aplico. "
        "Si aún la quieres, envíala otra vez."
    )


def activated(*, hears_chatter: bool) -> Reply:
    return compose(
        "✅ Grupo activado. Soy una inteligencia artificial (IA): aquí podéis buscar con /busca y "
        "vuestra pregunta.",
        None
        if hears_chatter
        else "El modo de privacidad de Telegram me oculta los mensajes normales, como «busca en "
        "internet…». "
        "Para que me lleguen, hazme administrador del grupo, o desactívalo en @BotFather "
        "(/setprivacy) y vuelve a añadirme.",
    )


def checks(checkup: Checkup) -> list[Block]:
    return [line(f"{_LEVELS[c.level]} ", bold(c.name), f": {c.detail}") for c in checkup.checks]


def render_checkup(request: Request, checkup: Checkup) -> Reply:
    if not checkup.checks:
        return compose(STOPPED[request.stopped] if request.stopped else "🩺 Comprobando…")
    today = checkup.today
    return compose(
        *checks(checkup),
        None
        if today is None
        else f"📊 En cola: {checkup.waiting}. Hoy: "
        f"{count(today.get('search', 0), 'búsqueda', 'búsquedas')}, "
        f"{count(today.get('verdict', 0), 'corrección', 'correcciones')} y "
        f"{count(today.get('batch', 0), 'clase', 'clases')}.",
    )
