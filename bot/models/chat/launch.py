"""Start the built-in engine's process, or say why it cannot start."""

import asyncio
import json
import re
import secrets
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from bot.core.errors import ChatModelAwayError
from bot.core.tasks import in_daemon_thread
from bot.models.chat import engine_process
from bot.models.chat.failures import OUT_OF_MEMORY
from bot.models.chat.server import BUILT_IN, Served, Server
from bot.spanish.text import one_line, shorten

CONTEXT = 4096
COMMAND = (sys.executable, "-P", engine_process.__file__)  # -P: its folder has a queue.py.

_ILLEGAL_INSTRUCTION, _KILLED_FOR_MEMORY = (-4, 0xC000001D), -9


@asynccontextmanager
async def launched(file: Path) -> AsyncIterator[tuple[Served, Callable[[], Awaitable[int]]]]:
    """The loaded model, and a way to wait for its process to die.

    Threads watch it, because the event loop that serves the page has no subprocesses on Windows.
    """
    await asyncio.to_thread(_check, file)
    process, key = _start(file), secrets.token_urlsafe()
    try:
        address = await in_daemon_thread(partial(_load, process, file, key))
        served = Served(Server(address, key, BUILT_IN), file.name, True, CONTEXT)
        yield served, partial(in_daemon_thread, partial(_end, process))
    finally:
        process.kill()
        await asyncio.to_thread(_reap, process)


def _start(file: Path) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(  # noqa: S603
            COMMAND,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Ctrl-C is for the bot, which would otherwise take the engine's end for a crash.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise _cannot_load(file, f"el sistema no le deja arrancar ({error})") from error


def _load(process: subprocess.Popen[bytes], file: Path, key: str) -> str:
    """The address at which it listens."""
    assert process.stdin and process.stdout  # noqa: S101, PT018
    orders = {"file": str(file), "name": file.name, "key": key, "context": CONTEXT}
    with suppress(OSError):  # It has died already, and its output says why.
        process.stdin.write(f"{json.dumps(orders)}\n".encode())
    output = ""
    while not (ready := re.search(rf"{engine_process.READY}(\S+)\s", output)):
        if not (more := process.stdout.read(4096)):
            raise _cannot_load(file, _cause(output, process.wait()))
        output += more.decode(errors="replace")
    return ready[1]


def _end(process: subprocess.Popen[bytes]) -> int:
    while process.stdout and process.stdout.read(4096):
        pass  # Dropped, because its errors may quote a prompt.
    return process.wait()


def _reap(process: subprocess.Popen[bytes]) -> None:
    with process:  # Closes its pipes. On Windows that ends the Python behind the launcher.
        pass


def _check(file: Path) -> None:
    try:
        with file.open("rb") as model:
            is_gguf = model.read(4) == b"GGUF"
    except OSError as error:
        raise ChatModelAwayError(
            f"No puedo abrir {file}: no existe o no tengo permiso. Revisa CHAT_MODEL_FILE."
        ) from error
    if not is_gguf:
        raise ChatModelAwayError(f"{file} no es un modelo en formato GGUF. Revisa CHAT_MODEL_FILE.")


def _cannot_load(file: Path, cause: str) -> ChatModelAwayError:
    return ChatModelAwayError(f"El motor integrado no puede cargar {file}: {cause}.")


def _cause(output: str, code: int) -> str:
    if code in _ILLEGAL_INSTRUCTION:
        return "este procesador es demasiado antiguo (le falta AVX2)"
    if code == _KILLED_FOR_MEMORY or OUT_OF_MEMORY.search(output):
        return "no hay memoria suficiente. Hay que cerrar otros programas"
    if "unknown model architecture" in output:
        return "no conoce ese tipo de modelo. Hay que poner otro en CHAT_MODEL_FILE"
    if re.search("corrupted|failed to read", output):
        return "el archivo está dañado o incompleto. Hay que borrarlo y descargarlo otra vez"
    lines = output.strip().splitlines() or [f"código {code}"]
    # llama.cpp names the cause first, and Python last.
    return f"«{shorten(one_line(lines[-1 if lines[0].startswith('Traceback') else 0]), 200)}»"
