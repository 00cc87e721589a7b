"""The classroom page: forms in, one call to the assistant, a stream of HTML cards out."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, FastAPI, Form, Response, UploadFile
from fastapi.responses import HTMLResponse, PlainTextResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.background import BackgroundTask

from bot.app import privacy
from bot.app.assistant import Outcome
from bot.app.reception import Reception
from bot.app.wording import STALE
from bot.core.errors import PinsapaError, StaleError
from bot.core.identity import Role
from bot.core.incoming import Incoming
from bot.core.reply import Reply
from bot.jobs.job import Job, Work
from bot.safety import wording as safety
from bot.search.wording import EXAMPLE_BUTTONS
from handlers.web import entrance
from handlers.web.guards import Guesses, guard
from handlers.web.links import shared_url
from handlers.web.render import card
from handlers.web.visit import Visit, Visitor, redirect

_PAGES = {"busca": Role.PUPIL} | dict.fromkeys(("juzga", "centro", "avisos"), Role.TEACHER)

router = APIRouter()


class Sent(BaseModel):
    command: str = ""  # For a form whose button says what to do with its text.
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
async def privacy_notice(visit: Visitor) -> Response:
    notice = privacy.notice(visit.reception.settings, visit.login)
    return await visit.page("privacidad", await visit.person(), reply=notice)


@router.get("/pendientes")
async def pending(visit: Visitor) -> Response:
    return HTMLResponse(await visit.notice(await visit.person()))


async def _outcome(visit: Visit, sent: Sent) -> Outcome:
    incoming = Incoming(
        visit.login,
        f"{sent.command} {sent.text}",
        action=sent.action,
        form=sent.model_dump(exclude={"command", "text", "action", "file"}),
        file=await sent.file.read() if sent.file and sent.file.filename else None,
        is_search=True,
        seat=visit.seat,
        link_prefix=f"{shared_url(visit.request.base_url, visit.reception.settings)}entrar/",
    )
    return await visit.reception.assistant.receive(incoming)


async def _own_job(visit: Visit, job_id: str) -> Job[Work] | None:
    with suppress(StaleError):
        if person := await visit.person():
            return await visit.reception.runner.owned(person.id, job_id)
    return None


@router.post("/enviar")
async def send(visit: Visitor, sent: Annotated[Sent, Form()]) -> Response:
    outcome = await _outcome(visit, sent)
    return StreamingResponse(_cards(visit, outcome), media_type="application/x-ndjson")


@router.post("/seguir/{job_id}")
async def follow(visit: Visitor, job_id: str) -> Response:
    job = await _own_job(visit, job_id)
    return StreamingResponse(_cards(visit, job or STALE), media_type="application/x-ndjson")


@router.get("/archivo/{job_id}")
async def download(visit: Visitor, job_id: str) -> Response:
    job = await _own_job(visit, job_id)
    replies = [reply async for reply, _ in visit.reception.assistant.watch(job)] if job else []
    if not (job and (file := replies[-1].file)):
        return PlainTextResponse("Ese archivo ya no existe, o es de otra persona.", 404)
    # The names were erased with the first download.
    name = "correccion-sin-nombres.xlsx" if job.state == "delivered" else file.name
    return Response(
        file.content,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
        media_type="application/octet-stream",
        background=BackgroundTask(visit.reception.runner.delivered, job),
    )


@router.get("/{page}")
async def show(visit: Visitor, page: str) -> Response:
    if page not in _PAGES:
        return PlainTextResponse("Esa página no existe.", 404)
    person = await visit.person()
    if not person or person.role < _PAGES[page]:
        return redirect("/")
    shown = await _outcome(visit, Sent(command="/avisos")) if page == "avisos" else None
    return await _section(visit, page, Sent(), shown if isinstance(shown, Reply) else None)


@router.post("/busca")
@router.post("/centro")
@router.post("/juzga")
async def send_without_script(visit: Visitor, sent: Annotated[Sent, Form()]) -> Response:
    """A form sent before page.js has loaded. The new page holds the reply, or is owed it."""
    outcome = await _outcome(visit, sent)
    reply = outcome if isinstance(outcome, Reply) else None
    return await _section(visit, visit.request.url.path.removeprefix("/"), sent, reply)


async def _section(visit: Visit, page: str, sent: Sent, reply: Reply | None = None) -> Response:
    person = await visit.person()
    owed = [
        job.id
        for job in (await visit.reception.runner.owed("web", person.id) if person else ())
        if page == ("busca" if job.work.kind == "search" else "juzga")
    ]
    choice = await _outcome(visit, Sent(command="/fuente")) if page == "busca" else None
    return await visit.page(
        page,
        person,
        sent=sent,
        card=reply and card(reply),
        owed=owed,
        sources=choice.buttons[0] if isinstance(choice, Reply) and choice.buttons else (),
        examples=EXAMPLE_BUTTONS,
    )


async def _cards(visit: Visit, outcome: Outcome) -> AsyncIterator[str]:
    def frame(reply: Reply, job: Job[Work] | None = None, *, is_last: bool = True) -> str:
        html = card(reply, f"/archivo/{job.id}" if job else None)
        fields = {"html": html, "manner": reply.manner, "request": job and job.id, "last": is_last}
        return json.dumps(fields) + "\n"

    if isinstance(outcome, Reply):
        yield frame(outcome)
    elif outcome:
        async with aclosing(visit.reception.assistant.watch(outcome)) as replies:
            async for reply, is_last in replies:
                yield frame(reply, outcome, is_last=is_last)
        if not reply.file:
            await visit.reception.runner.delivered(outcome)


def build_app(reception: Reception) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.reception, app.state.guesses = reception, Guesses()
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
