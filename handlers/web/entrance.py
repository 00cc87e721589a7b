"""Into the classroom page with a code, and out again."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.core.identity import Login, Role
from bot.school.invitations import is_short
from bot.school.people import PUPIL_SESSION
from bot.school.removals import BarredError
from bot.school.wording.members import WAS_REMOVED
from bot.spanish.text import bare
from handlers.web.guards import WARNED, Guesses
from handlers.web.links import announce
from handlers.web.visit import BROWSER_COOKIE, SESSION_COOKIE, Visitor, redirect

_WRONG = "Ese código no vale o ha caducado. Comprueba que está bien escrito."
_KEEPS_WRONG = "Demasiados intentos con códigos que no valen. Pídeselo a tu profesor o profesora."
_BLOCKED = "Demasiados intentos. Espera un minuto."

router = APIRouter()


@router.get("/")
async def home(visit: Visitor) -> Response:
    person = await visit.person()
    return redirect("/entrar" if not person else "/juzga" if person.is_staff else "/busca")


@router.get("/entrar")
async def entrance(visit: Visitor) -> Response:
    was_removed = await visit.reception.door.was_removed(visit.login)
    return await visit.page("entrar", error=WAS_REMOVED if was_removed else None)


@router.get("/entrar/{code}")
async def link(visit: Visitor, code: str) -> Response:
    return await enter(visit, code, name="")


@router.post("/entrar")
async def enter(
    visit: Visitor, code: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    guesses: Guesses = visit.request.app.state.guesses
    address = visit.seat.address
    # A long code cannot be guessed, so a pupil's guessing never locks a teacher out.
    if is_short(code) and guesses.are_blocked(address):
        return await visit.page("entrar", None, 429, name=name, error=_BLOCKED)
    if not (invitation := await visit.reception.door.invitation(code, "web")):
        guesses.count(address, code)
        status, error = (429, _KEEPS_WRONG) if guesses.made_by(address) > WARNED else (403, _WRONG)
        return await visit.page("entrar", None, status, name=name, error=error)
    if not (invitation.holder or name.strip()):
        return await visit.page("entrar", code=code)
    here = await visit.person()
    is_same_pupil = (
        here and invitation.class_id and not here.is_staff and bare(here.name) == bare(name)
    )
    login = visit.login if is_same_pupil else Login("web", secrets.token_hex(32))
    browser = visit.request.cookies.get(BROWSER_COOKIE) or secrets.token_hex(16)
    try:
        key = (await visit.reception.door.enter(invitation, login, name, browser)).key
    except BarredError as error:
        return await visit.page("entrar", None, 403, name=name, error=str(error))
    response = await visit.page("llave", key=key) if key else redirect("/")
    response.set_cookie(SESSION_COOKIE, login.key, httponly=True, samesite="lax")
    response.set_cookie(BROWSER_COOKIE, browser, PUPIL_SESSION, httponly=True, samesite="lax")
    return response


@router.post("/salir")
async def leave(visit: Visitor) -> Response:
    person = await visit.person()
    await visit.reception.door.leave(visit.login)
    if person and person.role == Role.ADMIN:  # The old link is in this browser's history.
        await announce(visit.reception.door, str(visit.request.base_url))
    response = redirect("/entrar")
    response.delete_cookie(SESSION_COOKIE)
    return response
