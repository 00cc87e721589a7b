"""Who the classroom page lets in, and what it refuses."""

import asyncio
import json
import mimetypes
import re
import time

import httpx
import pytest

from bot.app.wiring import open_services
from handlers.web.app import build_app
from handlers.web.guards import BLOCKED, CROWD, Guesses
from tests.school import until


@pytest.fixture
async def visitor(idle_school, encoders):
    async with open_services(idle_school.settings, encoders) as services:
        wire = httpx.ASGITransport(build_app(services.reception))
        admin_code = await services.reception.door.console_code("web")

        async def visit(code=None, name="Alguien"):
            client = httpx.AsyncClient(
                transport=wire, base_url="http://aula.example", follow_redirects=True
            )
            client.landed = await client.post(
                "/entrar", data={"code": code or admin_code, "name": name}
            )
            return client

        visit.services = services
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


async def test_mistakes_and_a_dead_link_do_not_lock_out_the_right_code(visitor):
    code, stuck = await invite(await visitor()), await visitor("NOVALE")
    for _ in range(BLOCKED):
        assert (await stuck.get("/entrar/NOVALE")).status_code == 403
    for number in range(30):
        await stuck.get(f"/entrar/AAAA{number}")
    assert (await visitor(code)).landed.url.path == "/busca"


async def test_guessing_is_throttled_but_staff_still_enter(visitor):
    code, guesser = await invite(await visitor()), await visitor("NOVALE")
    for number in range(BLOCKED):
        await guesser.get(f"/entrar/AAA{number}")
    for disguised in (code, "-----".join(code)):
        assert (await visitor(disguised)).landed.status_code == 429
    assert (await visitor()).landed.url.path == "/juzga"


def test_a_crowd_of_guessers_does_not_lock_out_an_address_with_no_mistake():
    guesses = Guesses()
    for number in range(CROWD):
        guesses.count(f"equipo {number % 100}", str(number))
    assert guesses.are_blocked("equipo 1")
    assert not guesses.are_blocked("otro")


async def test_entering_again_does_not_reset_a_pupils_limit(visitor):
    code = await invite(await visitor())
    pupil = await visitor(code, "Ana")
    for _ in range(20):
        await send(pupil, text="agua")
    await pupil.post("/salir")
    await pupil.post("/entrar", data={"code": code, "name": "Otra"})
    for client in (pupil, await visitor(code, "ana")):
        assert "muy deprisa" in (await send(client, text="agua"))["html"]
    assert "H₂O" in (await send(await visitor(code, "Luis"), text="agua"))["html"]


async def test_every_staff_screen_has_a_notice_and_only_one_has_names(visitor):
    admin = await visitor()
    own, other = [await visitor(await invite(admin, "/invitar profesor")) for _ in range(2)]
    pupil = await visitor(await invite(own), "Zoraida")
    assert not (await own.get("/pendientes")).text
    await send(pupil, text="me hacen bullying")
    for path in ("/busca", "/juzga", "/centro", "/privacidad", "/pendientes"):
        for teacher in (own, other):
            page = (await teacher.get(path)).text
            assert "Hay 1 aviso" in page
            assert "Zoraida" not in page
        assert "Hay 1 aviso" not in (await pupil.get(path)).text
    readers = [await client.get("/avisos") for client in (own, admin, other, pupil)]
    assert ["Zoraida" in page.text for page in readers] == [True, True, False, False]


async def test_a_second_child_at_the_same_browser_is_announced_too(visitor):
    code = await invite(await visitor())
    browser, told = await visitor(code, "Zoraida"), []

    async def send_alert(_, reply):
        told.append(reply)
        return True

    courier = asyncio.create_task(visitor.services.reception.welfare.deliver(send_alert))
    await send(browser, text="me quiero morir")
    await until(lambda: len(told) == 1)
    await browser.post("/entrar", data={"code": code, "name": "Ximena"})
    await send(browser, text="me quiero morir")
    await until(lambda: len(told) == 2)
    courier.cancel()


async def test_a_removed_browser_is_told_and_cannot_return_with_the_code(visitor):
    admin = await visitor()
    code = await invite(admin, "/invitar 4ºB")
    pupil = await visitor(code, "Zoraida")
    action = re.search(r'data-action="(remove[^"]*)', (await send(admin, text="/personas"))["html"])
    sure = re.search(r'data-action="([^"]*)', (await send(admin, action=action[1]))["html"])
    await send(admin, action=sure[1])
    assert "Te han quitado" in (await send(pupil, text="agua"))["html"]
    assert "Te han quitado" in (await pupil.get("/busca")).text
    await pupil.post("/salir")
    again = await pupil.post("/entrar", data={"code": code, "name": "Otra"})
    assert (again.status_code, "ya no te vale" in again.text) == (403, True)
    assert (await visitor(code, "Ximena")).landed.url.path == "/busca"


async def test_a_second_code_adds_a_class_and_a_lifted_pause_shows_on_its_authors_page(visitor):
    admin = await visitor()
    teacher = await visitor(await invite(admin, "/invitar profesor"), "Docente")
    pupil = await visitor(await invite(teacher, "/invitar 1ºA"), "Ana")
    await send(teacher, text="/pausa")
    await pupil.post("/entrar", data={"code": await invite(admin, "/invitar 1ºB"), "name": "ana"})
    assert "Docente ha pausado" in (await send(pupil, text="agua"))["html"]
    lift = re.search(r'data-action="([^"]*)', (await send(admin, text="/reanudar"))["html"])
    await send(admin, action=lift[1])
    assert "ha quitado tu pausa de «1ºA»" in (await teacher.get("/pendientes")).text
    assert "H₂O" in (await send(pupil, text="agua"))["html"]


async def test_the_admin_erases_their_data_and_keeps_the_page_and_the_lesson(visitor):
    admin = await visitor()
    code = await invite(admin)
    assert "acceso de administración" in (await send(admin, action="forget"))["html"]
    assert (await admin.get("/centro")).url.path == "/centro"
    assert (await visitor()).landed.url.path == "/juzga"
    assert (await visitor(code)).landed.url.path == "/busca"


async def test_false_names_bury_no_alert(visitor):
    admin = await visitor()
    code = await invite(admin)
    await send(await visitor(code, "Zoraida"), text="me hacen bullying")
    joker = await visitor(code)
    for number in range(30):
        await joker.post("/entrar", data={"code": code, "name": f"Broma {number}"})
        for client in (joker, await visitor(code, f"Falso {number}")):
            await send(client, text="me quiero morir")
    assert "Hay 32 avisos" in (await admin.get("/pendientes")).text
    page = (await admin.get("/avisos")).text
    assert page.index("Zoraida") < page.index("Broma 29") < page.index("Falso 29")


async def test_helplines_come_with_a_damaged_database(idle_school, encoders):
    database = idle_school.settings.database
    database.parent.mkdir()
    database.write_bytes(b"x" * 8192)
    async with open_services(idle_school.settings, encoders, database) as services:
        wire = httpx.ASGITransport(build_app(services.reception))
        client = httpx.AsyncClient(transport=wire, base_url="http://aula.example")
        for path in ("/enviar", "/busca"):
            assert "024" in (await client.post(path, data={"text": "me quiero morir"})).text
        refusal = (await client.get("/entrar/ABCDEF")).text
    assert "está dañada" in refusal
    assert "900 20 20 10" in refusal


async def test_the_script_is_a_script_whatever_the_system_says(idle_school, encoders):
    mimetypes.add_type("text/plain", ".js")
    async with open_services(idle_school.settings, encoders) as services:
        wire = httpx.ASGITransport(build_app(services.reception))
        script = await httpx.AsyncClient(transport=wire).get("http://aula.example/static/page.js")
    assert script.headers["content-type"].startswith("text/javascript")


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
