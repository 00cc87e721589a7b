"""A workbook's first table, read in a process of its own and under watch.

A few kilobytes can unfold into gigabytes, and the reader aborts its process when memory fails.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress

import psutil

from bot.core.errors import PinsapaError
from bot.judge.rosters import workbook_process
from bot.judge.rosters.limits import ANYTHING, TEXT, UNREADABLE, check_area, excess
from bot.judge.rosters.reach import reach

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
COMMAND = (sys.executable, "-P", workbook_process.__file__)
MAX_UNZIPPED = 80 * 2**20
MAX_MEMORY = 200 * 2**20
MAX_CPU_SECONDS = 2  # Not the clock's: a busy computer is no fault of the file.

_NO_MEMORY = re.compile(r"memory allocation|MemoryError|capacity overflow|out of memory|Cell limit")


def read_workbook(content: bytes) -> list[list[str]]:
    if content.startswith(b"PK") and _unzipped_size(content) > MAX_UNZIPPED:
        raise excess(ANYTHING)
    try:
        sheet = json.loads(_read_apart(content))
    except (MemoryError, TimeoutError, subprocess.CalledProcessError) as error:
        raise _refusal(content, error) from error
    except OSError as error:
        raise PinsapaError(
            "Ahora no puedo abrir hojas de cálculo: puede que a este ordenador le falte memoria. "
            "Prueba más tarde o envíame un CSV."
        ) from error
    check_area(sheet["height"], sheet["width"])
    if "rows" not in sheet:
        raise excess(TEXT)
    return list(sheet["rows"])


def _refusal(content: bytes, failure: Exception) -> PinsapaError:
    """A reader that is stopped, or that refuses a size itself, does not say why."""
    height, width = reach(content)
    check_area(height, width)
    if isinstance(failure, subprocess.CalledProcessError):
        return PinsapaError(UNREADABLE)
    return excess(TEXT if height and isinstance(failure, MemoryError) else ANYTHING)


def _unzipped_size(content: bytes) -> int:
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise PinsapaError(UNREADABLE) from error


def _read_apart(content: bytes) -> bytes:
    pipe = subprocess.PIPE
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, stderr=pipe) as process:  # noqa: S603
        assert process.stdin and process.stdout  # noqa: S101, PT018
        try:
            if not (pid := process.stdout.readline().strip()).isdigit():
                raise ChildProcessError
            process.stdin.write(content)
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=0.005)
                    break
                _check_use(int(pid))
        finally:
            process.kill()
    if _NO_MEMORY.search(errors.decode(errors="replace")):
        raise MemoryError
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, COMMAND)
    return output


def _check_use(pid: int) -> None:
    """Watching is the one way to cap memory that Windows, macOS and Linux share."""
    with suppress(psutil.Error):  # It has just ended.
        reader = psutil.Process(pid)
        if reader.memory_info().rss > MAX_MEMORY:
            raise MemoryError
        if reader.cpu_times().user > MAX_CPU_SECONDS:
            raise TimeoutError
