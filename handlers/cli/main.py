"""`pinsapa`: run the bot, or do one of its jobs in the terminal."""

import argparse
import asyncio
import io
import logging
import os
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import truststore
from dotenv import load_dotenv

from bot.core.console import console
from bot.core.errors import PinsapaError
from bot.core.proxies import check_proxies
from bot.core.settings import MODELS_DIR, env_path, load_settings
from bot.models.encoders import Encoders

USAGE = """Uso:
  pinsapa                    arranca el bot y la página del aula
  pinsapa busca PREGUNTA     busca, con su cita y su explicación
  pinsapa juzga "ASIGNATURA | PREGUNTA | RESPUESTA"
                             corrige una respuesta
  pinsapa evalua [ARCHIVO]   mide cómo corrige el modelo cargado
  pinsapa doctor             comprueba que todo funciona

Con busca y juzga, --auditoria muestra también la auditoría.
"""


class _Parser(argparse.ArgumentParser):
    """argparse's own messages are in English."""

    def format_help(self) -> str:
        return USAGE

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Falta algo, o sobra.\n\n{USAGE}")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser("pinsapa")
    jobs = parser.add_subparsers(dest="job")
    for job in (jobs.add_parser("busca"), jobs.add_parser("juzga")):
        job.add_argument("words", nargs="+")
        job.add_argument("--auditoria", dest="audit", action="store_true")
    jobs.add_parser("evalua").add_argument("file", nargs="?", type=Path)
    jobs.add_parser("doctor")
    return parser


def _to_the_end(job: Coroutine[Any, Any, bool]) -> bool:
    """Windows' default loop stops listening for good when one client drops its connection."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(job)


def _run(options: argparse.Namespace) -> bool:
    check_proxies()
    if not options.job and sys.stdin and sys.stdin.isatty() and not env_path().exists():
        from handlers.cli.setup import ask_for_settings

        ask_for_settings()
    settings = load_settings()
    load_dotenv(env_path(), encoding="utf-8-sig")  # For HTTPS_PROXY and the like.
    check_proxies()
    is_quiet = options.job in ("evalua", "doctor")
    with console(settings.token, logging.ERROR if is_quiet else logging.INFO):
        if options.job == "evalua":  # Quiet, but not about a long download.
            for area in ("modelos", "motor"):
                logging.getLogger(f"pinsapa.{area}").setLevel(logging.INFO)
        # Importing the rest takes as long as loading the models, so the two overlap.
        encoders = Encoders(MODELS_DIR)
        ThreadPoolExecutor(1).submit(encoders.load)
        if not options.job:
            from handlers.cli.serve import serve

            return _to_the_end(serve(settings, encoders))
        from handlers.cli.jobs import do_job

        return _to_the_end(do_job(settings, encoders, options))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    truststore.inject_into_ssl()  # A school proxy's certificate is in the system's store.
    os.environ.setdefault("PTB_TIMEDELTA", "1")
    try:
        with suppress(KeyboardInterrupt, EOFError):
            sys.exit(0 if _run(_parser().parse_args()) else 1)
    except PinsapaError as error:
        sys.exit(str(error))
