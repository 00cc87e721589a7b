"""The classroom page: forms in, one call to the assistant, a stream of HTML cards out."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import aclosing
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, FastAPI, Form, Response, UploadFile
from fastapi.responses import PlainTextResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.background import BackgroundTask

from bot import requests
from bot.assistant import Assistant
from bot.errors import PinsapaError
from bot.incoming import Incoming
from bot.judge.submission import LIMITS, Submission
from bot.language.text import tidy
from bot.people import Role
from bot.reply import Reply
from bot.wording import common, general, safety
from handlers.web import entrance
from handlers.web.guards import Guesses, guard
from handlers.web.links import shared_url
from handlers.web.render import card
from handlers.web.visit import Visit, Visitor, redirect

_PAGES = {"busca": Role.PUPIL} | dict.fromkeys(("juzga", "centro", "avisos"), Role.TEACHER)

router = APIRouter()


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


@router.get("/privacidad")
async def privacy(visit: Visitor) -> Response:
    notice = general.privacy(visit.assistant.settings, visit.login)
    return await visit.page("privacidad", await visit.person(), reply=notice)


@router.get("/pendientes")
async def pending(visit: Visitor) -> Response:
    return PlainTextResponse(await visit.notice(await visit.person()))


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
            seat=visit.seat,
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
        return redirect("/")
    shown = await _outcome(visit, Sent(action="alerts")) if page == "avisos" else None
    return await _section(visit, page, Sent(), shown if isinstance(shown, Reply) else None)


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
        if page == ("busca" if request.work.kind == "search" else "juzga")
    ]
    return await visit.page(
        page,
        person,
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
    app.add_exception_handler(
        PinsapaError, lambda _, error: PlainTextResponse(f"{error}\n{safety.NEUTRAL}", 503)
    )
    # Windows' registry may say otherwise, and a browser then refuses the file.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.include_router(entrance.router)
    app.include_router(router)
    return app
