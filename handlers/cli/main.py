"""`pinsapa`: run the bot, or do one of its jobs in the terminal."""

import argparse
import asyncio
import io
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import truststore
from dotenv import load_dotenv

from bot.console import console
from bot.errors import PinsapaError
from bot.language.models import Models
from bot.settings import MODELS_DIR, env_path, load_settings


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "pinsapa", description="Sin ninguna orden, arranca el bot y la página del aula."
    )
    jobs = parser.add_subparsers(dest="job", title="órdenes")
    search = jobs.add_parser("busca", help="busca en Wikipedia y Vikidia")
    search.add_argument("words", nargs="+", metavar="pregunta")
    judge = jobs.add_parser("juzga", help="corrige una respuesta")
    judge.add_argument("words", nargs="+", metavar='"asignatura | pregunta | respuesta"')
    for job in (search, judge):
        job.add_argument(
            "--auditoria", dest="audit", action="store_true", help="muestra también la auditoría"
        )
    evaluate = jobs.add_parser("evalua", help="mide cómo corrige el modelo cargado")
    evaluate.add_argument(
        "file", nargs="?", type=Path, metavar="archivo", help="CSV o Excel con tus notas"
    )
    jobs.add_parser("doctor", help="comprueba que todo funciona")
    return parser


def _run(options: argparse.Namespace) -> bool:
    if not options.job and sys.stdin and sys.stdin.isatty() and not env_path().exists():
        from handlers.cli.setup import ask_for_settings

        ask_for_settings()
    settings = load_settings()
    load_dotenv(env_path(), encoding="utf-8-sig")  # For HTTPS_PROXY and the like.
    is_quiet = options.job in ("evalua", "doctor")
    with console(settings.token, logging.ERROR if is_quiet else logging.INFO):
        # Importing the rest takes as long as loading the models, so the two overlap.
        models = Models(MODELS_DIR)
        ThreadPoolExecutor(1).submit(models.load)
        if not options.job:
            from handlers.cli.serve import serve

            return asyncio.run(serve(settings, models))
        from handlers.cli.jobs import do_job

        return asyncio.run(do_job(settings, models, options))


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
