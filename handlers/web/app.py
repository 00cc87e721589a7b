"""The classroom page: forms in, one call to the assistant, a stream of HTML cards out."""

import json
import secrets
from collections.abc import AsyncIterator
from contextlib import aclosing
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Form, Request, Response, UploadFile
from fastapi.responses import PlainTextResponse, RedirectResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.background import BackgroundTask

from bot import requests
from bot.assistant import Assistant
from bot.errors import PinsapaError
from bot.incoming import Incoming
from bot.invitations import is_short
from bot.judge.submission import LIMITS, Submission
from bot.language.text import tidy
from bot.people import Login, Person, Role
from bot.reply import Reply
from bot.wording import common, general
from handlers.web.guards import Guesses, guard
from handlers.web.links import announce, shared_url
from handlers.web.render import card, templates

COOKIE = "pinsapa"
_PAGES = {"busca": Role.PUPIL, "juzga": Role.TEACHER, "centro": Role.TEACHER}

router = APIRouter()


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.assistant: Assistant = request.app.state.assistant
        self.login = Login("web", request.cookies.get(COOKIE) or secrets.token_hex(32))

    async def person(self) -> Person | None:
        return await self.assistant.person(self.login)

    def page(self, name: str, status: int = 200, /, **context: Any) -> Response:
        return templates.TemplateResponse(
            self.request, f"{name}.html", {"page": name} | context, status
        )


Visitor = Annotated[Visit, Depends(Visit)]


class Sent(BaseModel):
    text: str = ""
    action: str | None = None
    subject: str = ""
    question: str = ""
    answer: str = ""
    reference: str = ""
    year: str = ""
    roster: str = ""
    file: UploadFile | None = None


def _to(path: str) -> Response:
    return RedirectResponse(path, 303)


@router.get("/")
async def home(visit: Visitor) -> Response:
    person = await visit.person()
    return _to("/entrar" if not person else "/juzga" if person.is_staff else "/busca")


@router.get("/entrar")
async def entrance(visit: Visitor) -> Response:
    return visit.page("entrar")


@router.get("/entrar/{code}")
async def link(visit: Visitor, code: str) -> Response:
    return await enter(visit, code, name="")


@router.post("/entrar")
async def enter(
    visit: Visitor, code: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    guesses: Guesses = visit.request.app.state.guesses
    address = visit.request.client.host if visit.request.client else ""
    # A long code cannot be guessed, so a pupil's guessing never locks a teacher out.
    if is_short(code) and guesses.are_blocked(address):
        return visit.page("entrar", 429, name=name, error="Demasiados intentos. Espera un minuto.")
    if not (invitation := await visit.assistant.invitation(code, "web")):
        guesses.count(address)
        error = "Ese código no vale o ha caducado. Comprueba que está bien escrito."
        return visit.page("entrar", 403, name=name, error=error)
    if not (invitation.holder or name.strip()):
        return visit.page("entrar", code=code)
    login = Login("web", secrets.token_hex(32))
    key = await visit.assistant.enter(code, login, name)
    response = visit.page("llave", key=key) if key else _to("/")
    response.set_cookie(COOKIE, login.key, httponly=True, samesite="lax")
    return response


@router.post("/salir")
async def leave(visit: Visitor) -> Response:
    person = await visit.person()
    await visit.assistant.leave(visit.login)
    if person and person.role == Role.ADMIN:  # The old link is in this browser's history.
        await announce(visit.assistant, str(visit.request.base_url))
    response = _to("/entrar")
    response.delete_cookie(COOKIE)
    return response


@router.get("/privacidad")
async def privacy(visit: Visitor) -> Response:
    notice = general.privacy(visit.assistant.settings, visit.login)
    return visit.page("privacidad", person=await visit.person(), reply=notice)


async def _outcome(visit: Visit, sent: Sent) -> Reply | requests.Request | None:
    try:
        fields = {name: tidy(getattr(sent, name)).strip() for name in LIMITS}
        incoming = Incoming(
            visit.login,
            sent.text,
            action=sent.action,
            form=Submission(**fields) if any(fields.values()) else None,
            file=await sent.file.read() if sent.file and sent.file.filename else None,
            roster=sent.roster,
            is_search=True,
            link_prefix=f"{shared_url(visit.request.base_url, visit.assistant.settings)}entrar/",
        )
        return await visit.assistant.receive(incoming)
    except PinsapaError as error:
        return common.problem(error)


@router.post("/enviar")
async def send(visit: Visitor, sent: Annotated[Sent, Form()]) -> Response:
    outcome = await _outcome(visit, sent)
    return StreamingResponse(_cards(visit, outcome), media_type="application/x-ndjson")


@router.post("/seguir/{request_id}")
async def follow(visit: Visitor, request_id: str) -> Response:
    request = await visit.assistant.request(request_id, visit.login)
    return StreamingResponse(
        _cards(visit, request or common.STALE), media_type="application/x-ndjson"
    )


@router.get("/archivo/{request_id}")
async def download(visit: Visitor, request_id: str) -> Response:
    request = await visit.assistant.request(request_id, visit.login)
    if request and request.state == "delivered":
        filename = "correccion-sin-nombres.xlsx"  # They were erased with the first download.
    else:
        filename = "correccion.xlsx"
    if request and (file := [reply async for reply, _ in visit.assistant.watch(request)][-1].file):
        headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
        erase_names = BackgroundTask(visit.assistant.delivered, request)
        return Response(
            file.content,
            headers=headers,
            media_type="application/octet-stream",
            background=erase_names,
        )
    return PlainTextResponse("Ese archivo ya no existe, o es de otra persona.", 404)


@router.get("/{page}")
async def show(visit: Visitor, page: str) -> Response:
    if page not in _PAGES:
        return PlainTextResponse("Esa página no existe.", 404)
    person = await visit.person()
    if not person or person.role < _PAGES[page]:
        return _to("/")
    return await _section(visit, page, Sent())


@router.post("/busca")
@router.post("/juzga")
async def send_without_script(visit: Visitor, sent: Annotated[Sent, Form()]) -> Response:
    """A form sent before page.js has loaded. The new page holds the reply, or is owed it."""
    outcome = await _outcome(visit, sent)
    reply = outcome if isinstance(outcome, Reply) else None
    return await _section(visit, visit.request.url.path.removeprefix("/"), sent, reply)


async def _section(visit: Visit, page: str, sent: Sent, reply: Reply | None = None) -> Response:
    person = await visit.person()
    owed = [
        request.id
        for request in (await visit.assistant.owed("web", person.id) if person else ())
        if (request.work.kind == "search") == (page == "busca")
    ]
    return visit.page(
        page,
        person=person,
        sent=sent,
        card=reply and card(reply),
        owed=owed,
        wiki=(person and person.wiki) or visit.assistant.settings.preferred_wiki,
        examples=general.EXAMPLES,
    )


async def _cards(visit: Visit, outcome: Reply | requests.Request | None) -> AsyncIterator[str]:
    def frame(
        reply: Reply, request: requests.Request | None = None, *, is_last: bool = True
    ) -> str:
        html = card(reply, f"/archivo/{request.id}" if request else None)
        return (
            json.dumps(
                {
                    "html": html,
                    "manner": reply.manner,
                    "request": request and request.id,
                    "last": is_last,
                }
            )
            + "\n"
        )

    if isinstance(outcome, Reply):
        yield frame(outcome)
    elif outcome:
        async with aclosing(visit.assistant.watch(outcome)) as replies:
            async for reply, is_last in replies:
                yield frame(reply, outcome, is_last=is_last)
        if not reply.file:
            await visit.assistant.delivered(outcome)


def build_app(assistant: Assistant) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.assistant, app.state.guesses = assistant, Guesses()
    app.middleware("http")(guard)
    app.add_exception_handler(PinsapaError, lambda _, error: PlainTextResponse(str(error), 503))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.include_router(router)
    return app
