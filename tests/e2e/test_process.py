"""The program itself, started and stopped as a school would."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from bot.app.migrations import schema
from bot.core.store import Store
from tests.school import ADMIN, ROOT, STRANGER, TEACHER, until
from tests.stand_ins.telegram import TOKEN

pytestmark = pytest.mark.usefixtures("encoders")
posix = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX signals and terminals")


async def run(school, *arguments):
    with school.process(*arguments) as process:
        return await asyncio.to_thread(process.wait, 300)


async def test_terminal_jobs_need_no_token_and_keep_nothing(idle_school):
    idle_school.overrides["TELEGRAM_BOT_TOKEN"] = ""
    assert await run(idle_school, "busca", "qué", "es", "un", "algoritmo") == 0
    assert (
        await run(idle_school, "juzga", "Mates | ¿Qué es un eje? | Una recta", "--auditoria") == 0
    )
    assert await run(idle_school, "juzga", "Mates | ¿2 + 2?") == 1
    for expected in (
        "┃ Un algoritmo es",
        "<https://wiki.example/wiki/Algoritmo>",
        "🟢 Correcta",
        "Tokens:",
        "Falta la respuesta",
    ):
        assert expected in idle_school.console
    assert not idle_school.stored_bytes


async def test_evalua_measures_the_loaded_model(idle_school):
    (idle_school.folder / "notas.csv").write_text(
        "Pregunta;Solución;Respuesta;Esperado\n¿2+2?;4;4;Sí\n¿Qué es un eje?;;Un pez;No", "cp1252"
    )
    assert await run(idle_school, "evalua", "notas.csv") == 0
    for expected in (
        "esperada: 1 de 2",
        "sin serlo): 1 de 1",
        "«Revísala»: 0 de 1",
        "repetir): 1 de 1",
    ):
        assert expected in idle_school.console


async def test_the_doctor_reaches_lm_studio_past_a_dead_proxy(idle_school):
    idle_school.vikidia.is_down = True
    idle_school.overrides |= {"http_proxy": idle_school.vikidia.url, "no_proxy": ""}
    assert await run(idle_school, "doctor") == 1
    for expected in ("✅ LM Studio", "❌ Wikipedia", "HTTPS_PROXY", "✅ Base de datos"):
        assert expected in idle_school.console


@pytest.mark.parametrize(
    ("scheme", "said"), [("socks", "✅ Wikipedia"), ("socks4", "ALL_PROXY no es válido")]
)
async def test_a_socks_proxy_gives_no_traceback(idle_school, scheme, said):
    proxy = idle_school.vikidia.url.replace("http", scheme)
    idle_school.overrides |= {"all_proxy": proxy, "no_proxy": "127.0.0.1"}
    await run(idle_school, "doctor")
    assert said in idle_school.console
    assert "Traceback" not in idle_school.console


_DIES_ON_READING = """
import os
from bot.safety import gate
from handlers.cli.main import main
assess = gate.assess
gate.assess = lambda models, text, *a: os._exit(9) if "zanfo" in text else assess(models, text, *a)
main()
"""


@pytest.mark.slow
async def test_a_message_that_kills_the_program_does_so_twice_at_most(idle_school):
    program, telegram = (sys.executable, "-c", _DIES_ON_READING), idle_school.telegram
    telegram.say(STRANGER, "zanfoña")
    for _ in range(2):
        with idle_school.process(program=program) as process:
            assert await asyncio.to_thread(process.wait, 120) == 9
    telegram.say(TEACHER, "hola")
    with idle_school.process(program=program):
        await until(lambda: telegram.chats[TEACHER] and "me salto" in idle_school.console)
    assert "zanfo" not in idle_school.console


async def test_a_read_only_database_does_not_hold_up_the_start(idle_school):
    Store(database := idle_school.settings.database, schema(idle_school.settings)).close()
    with database.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")  # A format that SQLite may read but not write.
    idle_school.telegram.say(STRANGER, "me quiero morir")
    with idle_school.process():
        await until(lambda: idle_school.telegram.chats[STRANGER] and "aula" in idle_school.console)
    assert "solo lectura" in idle_school.console
    assert "Traceback" not in idle_school.console


async def test_a_wrong_token_stops_the_start_without_being_printed(idle_school):
    idle_school.overrides["TELEGRAM_BOT_TOKEN"] = TOKEN + "x"
    assert await run(idle_school) == 1
    assert "TELEGRAM_BOT_TOKEN" in idle_school.console.splitlines()[-1]
    assert TOKEN not in idle_school.console
    assert "Traceback" not in idle_school.console


@posix
async def test_a_busy_port_and_a_second_copy_leave_the_bot_running_until_ctrl_c(idle_school):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        idle_school.overrides["WEB_PORT"] = str(busy.getsockname()[1])
        with idle_school.process() as process:
            await until(lambda: "WEB_PORT" in idle_school.console)
            assert await run(idle_school) == 1
            idle_school.telegram.say(TEACHER, "hola")
            await until(lambda: idle_school.telegram.chats[TEACHER])
            process.send_signal(signal.SIGINT)
            assert await asyncio.to_thread(process.wait, 30) == 0
    assert "otra copia" in idle_school.console
    assert "Traceback" not in idle_school.console


@pytest.mark.slow
async def test_after_kill_9_every_request_is_answered_and_a_class_resumes(idle_school):
    telegram, lmstudio = idle_school.telegram, idle_school.lmstudio
    lmstudio.interrupt = lambda _: time.sleep(0.03)
    chat = telegram.chats[TEACHER]
    with idle_school.process():
        telegram.say(TEACHER, "/clase Mates | Di un número\nSolución: un número")
        telegram.say(TEACHER, "\n".join(f"el {number}" for number in range(100, 108)))
        await until(lambda: len(chat) == 2)
        telegram.press(TEACHER, chat[-1], "Corregir")
        await until(lambda: any("«el 103»" in prompt for prompt in lmstudio.prompts))
        telegram.say(ADMIN, "/juzga Mates | ¿2 + 2? | 4")
        await until(lambda: telegram.chats[ADMIN])
        await asyncio.sleep(0.3)
        telegram.say(ADMIN, "/busca agua")
    with idle_school.process():
        await until(
            lambda: chat[-1].file and any("H₂O" in sent.text for sent in telegram.chats[ADMIN])
        )
    verdict, _ = telegram.chats[ADMIN]
    assert "Orientativo" in verdict.text
    assert "Corregidas 8 de 8" in chat[-2].text
    assert sum("«el 100»" in prompt for prompt in lmstudio.prompts) == 1


@pytest.mark.slow
async def test_killed_again_and_again_it_still_answers_everything(idle_school):
    users = range(500, 512)
    idle_school.overrides["TEACHER_IDS"] = ",".join(map(str, users))
    idle_school.lmstudio.interrupt = lambda _: time.sleep(0.005)
    telegram = idle_school.telegram
    for batch, moment in enumerate((0.01, 0.08, 0.4)):
        polls = telegram.polls
        with idle_school.process():
            await until(lambda before=polls: telegram.polls > before)
            for user in users[batch::3]:
                telegram.say(user, f"/juzga Mates | Pregunta {user} | 4")
            await asyncio.sleep(moment)
    with idle_school.process():
        await until(
            lambda: all(
                any(
                    "Orientativo" in s.text and f"Pregunta {u}" in s.text for s in telegram.chats[u]
                )
                for u in users
            )
        )


@posix
def test_a_first_start_in_a_terminal_asks_checks_and_saves(idle_school, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"nada\n{TOKEN}\nsin arroba\ntic@centro.example\n".encode())
    script = "import handlers.cli.setup as s; s.getpass = input; s.ask_for_settings()"
    environment = os.environ | {
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": "",
        "PYTHONPATH": str(ROOT),
        "TELEGRAM_API_URL": idle_school.telegram.url,
    }
    done = subprocess.run(
        [sys.executable, "-c", script],
        stdin=terminal,
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    assert "@pinsapa_bot" in done.stdout
    assert (
        next(tmp_path.rglob(".env")).read_text()
        == f"TELEGRAM_BOT_TOKEN={TOKEN}\nCONTACT_EMAIL=tic@centro.example\n"
    )
