"""Who the classroom page lets in, and what it refuses."""

import json
import re
import time

import httpx
import pytest

from bot.services import open_services
from handlers.web.app import build_app


@pytest.fixture
async def visitor(idle_school, models):
    async with open_services(idle_school.settings, models) as services:
        wire = httpx.ASGITransport(build_app(services.assistant))
        admin_code = await services.assistant.console_code("web")

        async def visit(code=None, name="Alguien"):
            client = httpx.AsyncClient(
                transport=wire, base_url="http://aula.example", follow_redirects=True
            )
            client.landed = await client.post(
                "/entrar", data={"code": code or admin_code, "name": name}
            )
            return client

        yield visit


async def send(client, **fields):
    return json.loads((await client.post("/enviar", data=fields)).text.splitlines()[-1])


async def invite(admin, command="/invitar"):
    return re.search(r"/entrar/(\w+)", (await send(admin, text=command))["html"])[1]


async def test_roles_and_other_peoples_requests(visitor):
    admin = await visitor()
    pupil = await visitor(await invite(admin))
    assert (admin.landed.url.path, pupil.landed.url.path) == ("/juzga", "/busca")
    assert (await pupil.get("/centro")).url.path == "/busca"
    assert "solo para el profesorado" in (await send(pupil, text="/avisos"))["html"]
    verdict = await send(admin, text="/juzga", subject="Mates", question="¿2 + 2?", answer="4")
    assert "caducado" in (await pupil.post(f"/seguir/{verdict['request']}")).text
    assert (await pupil.get(f"/archivo/{verdict['request']}")).status_code == 404


async def test_a_stranger_gets_helplines_and_nothing_else(visitor, idle_school):
    stranger = await visitor("NOVALE")
    assert stranger.landed.status_code == 403
    assert "entra con un código" in (await send(stranger, text="agua"))["html"]
    assert "024" in (await send(stranger, text="me quiero morir"))["html"]
    assert not idle_school.wikipedia.calls


async def test_a_form_sent_without_the_script_keeps_helplines_and_roles(visitor):
    admin = await visitor()
    pupil, stranger = await visitor(await invite(admin)), await visitor("NOVALE")
    for client in (pupil, stranger):
        assert "024" in (await client.post("/busca", data={"text": "me quiero morir"})).text
    assert "entra con un código" in (await stranger.post("/busca", data={"text": "agua"})).text
    form = {"text": "/clase", "subject": "Mates", "question": "¿2 + 2?", "reference": "4"}
    assert "solo para el profesorado" in (await pupil.post("/juzga", data=form)).text
    page = await admin.post("/juzga", data=form | {"roster": "Ana: <b>4</b>\nLuis: 5"})
    assert "He leído 2 respuestas" in page.text
    assert "<b>4" not in page.text


async def test_guessing_is_throttled_but_staff_still_enter(visitor):
    code = await invite(await visitor())
    for number in range(10):
        await visitor(f"AAAAA{number}")
    for disguised in (code, "-----".join(code)):
        assert (await visitor(disguised)).landed.status_code == 429
    assert (await visitor()).landed.url.path == "/juzga"


async def test_a_pupils_code_lasts_one_lesson_and_a_teachers_link_gives_a_key(visitor, monkeypatch):
    admin = await visitor()
    code, link = await invite(admin), await invite(admin, "/invitar profesor")
    teacher = await visitor(link, "Docente")
    await teacher.post("/salir")
    assert (await teacher.get("/juzga")).url.path == "/entrar"
    later = time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert (await visitor(code)).landed.status_code == 403
    assert (await teacher.get(f"/entrar/{link}")).status_code == 403
    key = re.search(r'class="key">(.*?)<', teacher.landed.text)[1]
    assert (await visitor(key, name="")).landed.url.path == "/juzga"
    assert "1 persona ha" in (await send(admin, text="/personas"))["html"]


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://otro.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
async def test_other_sites_cannot_post(visitor, headers):
    assert (
        await (await visitor()).post("/enviar", data={"text": "/pausa"}, headers=headers)
    ).status_code == 403


async def test_a_big_file_is_refused_at_once(visitor):
    response = await (await visitor()).post("/enviar", files={"file": b"x" * 3_000_000})
    assert (response.status_code, "2 MB" in response.text) == (413, True)


async def test_the_admins_link_is_replaced_when_they_leave(visitor, caplog):
    await (await visitor()).post("/salir")
    assert (await visitor()).landed.status_code == 403
    assert (await visitor(re.search(r"entrar/(\w+)", caplog.text)[1])).landed.url.path == "/juzga"
