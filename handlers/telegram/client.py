"""The Bot API client, and the doctor's questions about it."""

from telegram import Bot
from telegram.error import BadRequest, Forbidden, InvalidToken, TelegramError
from telegram.request import HTTPXRequest

from bot.app.doctor import Check, FrontEndCheck
from bot.core.settings import Settings
from handlers.telegram.polling import BAD_TOKEN
from handlers.telegram.wire import Wire


def make_bot(token: str, url: str, wire: Wire | None = None) -> Bot:
    def request(connections: int) -> HTTPXRequest:
        return HTTPXRequest(
            connections,
            read_timeout=15,
            write_timeout=15,
            pool_timeout=30,
            httpx_kwargs={"event_hooks": {"response": [(wire or Wire()).inspect]}},
        )

    return Bot(
        token, f"{url}/bot", f"{url}/file/bot", request=request(32), get_updates_request=request(1)
    )


async def check_token(token: str, url: str) -> Check:
    if not token:
        return Check(
            "Telegram",
            "warning",
            "Sin TELEGRAM_BOT_TOKEN solo funciona la página del aula. Pide uno a @BotFather.",
        )
    try:
        async with make_bot(token, url) as bot:
            return Check("Telegram", "ok", f"El token es de @{bot.username}.")
    except InvalidToken:
        return Check("Telegram", "fault", BAD_TOKEN)
    except TelegramError:
        return Check(
            "Telegram",
            "fault",
            "No hay conexión. Revisa la red, el filtro y el proxy del centro (HTTPS_PROXY).",
        )


async def _check_welfare_contact(settings: Settings) -> Check:
    name = "Contacto de bienestar"
    if not (settings.token and settings.welfare_ids):
        advice = (
            "Nadie recibe los avisos por Telegram con su nombre. Pon en WELFARE_IDS el "
            "identificador de quien coordina el bienestar."
        )
        return Check(name, "warning", advice)
    try:
        async with make_bot(settings.token, settings.telegram_api_url) as bot:
            for contact in settings.welfare_ids:
                await bot.send_chat_action(
                    contact, "typing"
                )  # It fails just where a message would.
    except (BadRequest, Forbidden):
        return Check(
            name,
            "fault",
            f"No puedo escribir a {contact}: tiene que abrir el chat del bot y pulsar «Iniciar».",
        )
    except TelegramError:
        return Check(
            name, "fault", "No he podido comprobarlo: arregla antes la conexión con Telegram."
        )
    return Check(name, "ok", "Puede recibir avisos.")


CHECKS: tuple[FrontEndCheck, ...] = (
    lambda settings: check_token(settings.token, settings.telegram_api_url),
    _check_welfare_contact,
)
