"""A first start in a terminal: ask for the two settings that have no default."""

import asyncio
import os
from getpass import getpass

from dotenv import set_key

from bot.core.settings import CONTACT, TOKEN, env_path, load_settings
from handlers.telegram.client import check_token
from handlers.telegram.polling import BAD_TOKEN


def _ask_token(url: str) -> str:
    while token := getpass(
        "Pega el token de @BotFather (no se verá), o pulsa Intro para usar solo la página "
        "del aula: "
    ).strip():
        if not TOKEN.fullmatch(token):
            print("Eso no parece un token. Tiene esta forma: 123456789:AAH…")
            continue
        check = asyncio.run(check_token(token, url))
        print(check.detail)
        if check.detail != BAD_TOKEN:  # With no connection it may still be right.
            break
    return token


def _ask_contact() -> str:
    while email := input(
        "Correo de contacto del centro (sin él, Wikimedia solo permite unas tres búsquedas "
        "por minuto): "
    ).strip():
        if CONTACT.fullmatch(email):
            break
        print("Eso no parece un correo. Por ejemplo: tic@micentro.es")
    return email


def ask_for_settings() -> None:
    settings = load_settings()
    if settings.token or "CONTACT_EMAIL" in os.environ:
        return
    print("Te doy la bienvenida a Pinsapa. Dos preguntas y empezamos.")
    answers = {
        "TELEGRAM_BOT_TOKEN": _ask_token(settings.telegram_api_url),
        "CONTACT_EMAIL": _ask_contact(),
    }
    path = env_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    for name, value in answers.items():
        set_key(path, name, value, quote_mode="never")
    print(f"Guardado en {path}. Ahí puedes cambiarlo cuando quieras.")
