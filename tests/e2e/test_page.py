"""The classroom page in real headless Chromium. PINSAPA_SCREENSHOTS names a folder for pictures."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from urllib.parse import urljoin

import pytest
from playwright.async_api import async_playwright, expect

from bot.judge.rosters.table import read_table
from tests.e2e.programs import program
from tests.school import until

PROJECTOR, PHONE = {"width": 1366, "height": 900}, {"width": 390, "height": 800}
QUIET = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TRUE = "Un algoritmo es una serie de pasos ordenados para resolver un problema."
expect.set_options(timeout=30_000)


@pytest.fixture
async def browser(idle_school, encoders):
    """A school with no Telegram, and a way to open pages in separate browsers."""
    chromium, errors = program("chromium"), []
    idle_school.overrides["TELEGRAM_BOT_TOKEN"] = ""

    async def open_page(url, size=PROJECTOR):
        page = await (await launched.new_context(viewport=size)).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(url)
        return page

    with idle_school.process():
        open_page.admin_link = (
            await until(lambda: re.search(r"http\S+/entrar/\w+", idle_school.console))
        )[0]
        async with async_playwright() as playwright:
            launched = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
            yield open_page
            await launched.close()
    assert not errors
    assert "Traceback" not in idle_school.console


async def click(page, label):
    await page.get_by_role("button", name=label).first.click()


async def photograph(page, name):
    for size_name, size in (("phone", PHONE), ("projector", PROJECTOR)):
        await page.set_viewport_size(size)
        assert await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("PINSAPA_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/{name}-{size_name}.png", full_page=True)


@asynccontextmanager
async def before_the_script(page, path):
    """Open a page and hold back page.js, as a slow network would."""
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await page.route("**/page.js", hold)
    await page.goto(urljoin(page.url, path), wait_until="commit")
    yield
    released.set()


async def test_a_question_sent_before_the_script_is_answered_once_and_in_no_url(browser):
    page, requests = await browser(browser.admin_link), []
    page.on("request", lambda request: requests.append((request.method, request.url)))
    async with before_the_script(page, "/busca"):
        await page.get_by_label("Tu pregunta").fill("marie curie")
        await page.keyboard.press("Enter")
        await expect(page.locator("#replies")).to_contain_text("Buscando…")
    await expect(page.locator("#replies")).to_contain_text("polaca")
    await page.reload()
    assert requests.count(("POST", page.url)) == 1
    assert not [url for _, url in requests if "curie" in url]


async def test_an_answer_sent_before_the_script_is_judged_and_stays_in_its_form(browser):
    page = await browser(browser.admin_link)
    assert await page.locator("#replies:empty").count() == 1
    typed = {"Asignatura": "Biología", "Pregunta": '¿Qué es "mitosis"?', "Respuesta": "División"}
    async with before_the_script(page, "/juzga"):
        for label, text in typed.items():
            await page.get_by_label(label).first.fill(text)
        await click(page, "Corregir")
        await expect(page.locator("#replies")).to_contain_text("Corrigiendo…")
    await expect(page.locator("#replies")).to_contain_text("Correcta")
    assert page.url.endswith("/juzga")
    for label, text in typed.items():
        await expect(page.get_by_label(label).first).to_have_value(text)


async def test_a_teacher_judges_repeats_and_marks_a_class(browser, idle_school):
    page = await browser(browser.admin_link)
    for text in (
        "Biología",
        "",
        "¿Qué es la <i>mitosis</i>?",
        "Una célula se divide en dos iguales",
    ):
        await page.keyboard.insert_text(text)
        await page.keyboard.press("Tab")
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await expect(page.locator("#replies")).to_contain_text("🟢 Correcta: Sí")
    await expect(page.locator("#audit")).to_contain_text(
        idle_school.lmstudio.requests[-1]["messages"][1]["content"]
    )
    await photograph(page, "juzga")
    await click(page, "Correcta: No")
    await expect(page.locator("#audit")).to_contain_text("tu decisión")
    await click(page, "Repetir")
    await expect(page.locator("#replies")).to_contain_text("5 de 5")

    await page.get_by_label("Solución").fill("La división de una célula en dos iguales")
    await page.get_by_text("👥 Toda la clase").first.click()
    file = {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": "Nombre;Respuesta\nZoé;Una división\n".encode("cp1252"),
    }
    await page.get_by_label("Un CSV").set_input_files(file)
    await click(page, "Leer las respuestas")
    await click(page, "Corregir 1 respuesta")
    await expect(page.locator("#replies")).to_contain_text("Corregidas 1 de 1")
    await page.reload()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Descargar").click()
    assert read_table((await (await download.value).path()).read_bytes())[1][1] == "Zoé"
    await until(lambda: "Zoé".encode() not in idle_school.stored_bytes)


async def test_a_pupil_enters_by_code_searches_gets_help_and_is_erased(browser, idle_school):
    idle_school.lmstudio.reply = TRUE
    teacher = await browser(browser.admin_link)
    await teacher.get_by_role("link", name="Centro").click()
    await click(teacher, "Código para la clase")
    code = await teacher.locator(".code").inner_text()
    await photograph(teacher, "centro")

    pupil = await browser(browser.admin_link.partition("entrar")[0])
    await pupil.get_by_label("Código").fill(code.lower())
    await pupil.get_by_label("Tu nombre").fill("<b>Alumna</b>")
    await photograph(pupil, "entrar")
    await click(pupil, "Entrar")

    async def ask(text, expected):
        await pupil.get_by_label("Tu pregunta").fill(text)
        await pupil.keyboard.press("Enter")
        await expect(pupil.locator("#replies article").first).to_contain_text(expected)

    await ask("qué es un algoritmo", TRUE)
    await pupil.get_by_text(TRUE).hover()
    await expect(pupil.locator(".pointed").first).to_contain_text("lista ordenada")
    await photograph(pupil, "busca")
    await ask("marie curie", "polaca")
    await ask("¿y cuándo murió?", "1934")
    await pupil.get_by_label("Vikidia").check()
    await expect(pupil.locator("#replies")).to_contain_text("busco primero en Vikidia")
    await ask("fotosíntesis", "· Vikidia")
    await ask("me hacen bullying", "He dejado un aviso")
    await expect(teacher.get_by_role("status")).to_contain_text("Hay 1 aviso")
    assert "Alumna" not in await teacher.content()
    await photograph(teacher, "aviso")

    await pupil.get_by_role("link", name="Privacidad").click()
    await click(pupil, "Borrar mis datos")
    await click(pupil, "Sí, bórralo")
    await expect(pupil.locator("#replies")).to_contain_text("he borrado")
    await teacher.get_by_role("link", name="sin proyectar").click()
    await expect(teacher.locator("#replies")).to_contain_text("<b>Alumna</b>")
    await photograph(teacher, "avisos")
    await click(teacher, "Atendido")
    await expect(teacher.locator("#replies")).to_contain_text("No hay avisos")
    assert not re.search(rb"Alumna|algoritmo|bullying", idle_school.stored_bytes)
    await click(teacher, "Salir")
    await expect(teacher.get_by_role("heading")).to_have_text("Entra con tu código")
