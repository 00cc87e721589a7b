"""Invitations, as their author and their guest read them."""

import io
import re
from collections.abc import Sequence

import segno

from bot.core.identity import Login, Role
from bot.core.reply import Button, File, Reply, Span, bold, compose, line
from bot.jobs.feature import Turn
from bot.school.actions import InviteTeacher, Revoke
from bot.school.classes import SchoolClass
from bot.school.invitations import Invitation, is_short
from bot.spanish.phrasing import date_and_time

REVOKED = compose("Invitación anulada. Quien ya entró con ella sigue dentro.")
NOT_VALID = "Esa invitación no vale o ya ha caducado. Pide una nueva a quien te la dio."


def invitation(
    turn: Turn,
    made: Invitation,
    code: str,
    into: SchoolClass | None = None,
    preface: str | None = None,
) -> Reply:
    link, picture = turn.incoming.link_prefix + code, io.BytesIO()
    segno.make(link, micro=False).save(picture, kind="png", scale=12)
    audience = f"el alumnado de «{into.name}»" if into else "un profesor o una profesora"
    return compose(
        preface,
        line("🎟 ", bold(f"Invitación para {audience}")),
        line(Span(link, url=link)),
        line("Código: ", Span(code, "code")) if is_short(code) else None,
        "Proyecta el QR en clase o comparte el enlace." if into else "Solo sirve para una persona.",
        "Este enlace solo funciona en este ordenador. Para abrir la página a la red del centro, "
        "pon WEB_HOST=0.0.0.0 en los ajustes."
        if re.match(r"http://(localhost|127\.)", link)
        else None,
        f"Caduca el {date_and_time(made.expires)}.",
        Button("🚫 Anular", Revoke(made.id)),
        Button("🎓 Invitar a un profesor", InviteTeacher())
        if into and turn.person.role == Role.ADMIN
        else None,
        file=File("invitacion.png", picture.getvalue()),
    )


def open_ones(invitations: Sequence[Invitation], classes: Sequence[SchoolClass]) -> Reply:
    if not invitations:
        return compose("No hay invitaciones abiertas.")
    names: dict[int | None, str] = {each.id: each.name for each in classes}
    return compose(
        "Invitaciones abiertas. Toca una para anularla:",
        *(
            Button(
                f"🚫 {names.get(each.class_id, 'Profesorado')}, caduca el "
                f"{date_and_time(each.expires)}",
                Revoke(each.id),
            )
            for each in invitations[-40:]
        ),
    )


def joined(into: SchoolClass) -> str:
    return f"🏫 Ya estás en la clase «{into.name}»."


def for_stranger(login: Login, preface: str | None = None) -> Reply:
    if login.channel == "web":
        return compose(preface, "Tu sesión ha terminado. Recarga la página y entra con un código.")
    return compose(
        preface,
        "Soy Pinsapa, el asistente con inteligencia artificial (IA) de un centro educativo, y "
        "solo funciono con invitación.",
        "Pide el enlace a tu profesor o profesora. Si das clase en el centro, pídeselo a quien "
        "administra el bot.",
        line("Tu identificador es ", Span(login.key, "code"), "."),
    )
