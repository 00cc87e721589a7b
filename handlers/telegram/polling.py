"""Fetch updates, and confirm each only once it is stored or answered.

python-telegram-bot's own loop confirms them first, so a crash would lose them.
"""

import asyncio
import logging
import time
import warnings
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, Update
from telegram.error import Conflict, EndPointNotFound, InvalidToken, RetryAfter, TelegramError

from bot.core.errors import PinsapaError
from bot.core.retry import Retry
from handlers.telegram.answered import Answered
from handlers.telegram.outbox import NO_CONNECTION, seconds

log = logging.getLogger("pinsapa.telegram")

T = TypeVar("T")
Handle = Callable[[Update], asyncio.Task[None]]

BAD_TOKEN = "Telegram no acepta TELEGRAM_BOT_TOKEN. Cópialo otra vez de @BotFather."  # noqa: S105
POLL_SECONDS = 25
HOLD_SECONDS = 600  # An update whose reply is stuck is not lost in a restart for this long,
CROWDED, CROWDED_SECONDS = 50, 15  # or this long: Telegram shows only 100 past an unconfirmed one.
REPEAT_SECONDS = 0.5  # Asked again sooner from the same offset, Telegram sends only one update.
_KINDS = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)


def _why(error: TelegramError) -> str:
    if isinstance(error, Conflict):
        return "hay otra copia del bot con este mismo token; cierra una de las dos"
    # That is the library's name for a token refused while running, when the page must go on.
    return BAD_TOKEN if isinstance(error, EndPointNotFound) else NO_CONNECTION


async def persistently(call: Callable[[], Awaitable[T]]) -> T:
    retry = Retry()
    while True:
        try:
            result = await call()
        except InvalidToken:
            raise PinsapaError(BAD_TOKEN) from None  # Its text holds the token.
        except RetryAfter as error:
            await asyncio.sleep(seconds(error))
        except TelegramError as error:
            log.warning(_why(error))
            await retry.again()
        else:
            if retry.failures:
                log.info("vuelve a haber conexión con Telegram")
            return result


async def _fetch(bot: Bot, offset: int | None) -> Any:
    """Unparsed: `get_updates` fails whole on one odd update, and logs everyone's text."""
    asked = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": _KINDS}
    return await bot.do_api_request("getUpdates", asked, read_timeout=POLL_SECONDS + 15)


async def _settle(bot: Bot, raw: dict[str, Any], handle: Handle) -> None:
    try:
        update = Update.de_json(raw, bot)
    except Exception:  # Whichever a missing or odd field happens to cause.
        log.warning("me salto el mensaje %d, que no sé leer", raw["update_id"])
    else:
        await asyncio.wait([handle(update)])


async def poll(bot: Bot, handle: Handle, answered: Answered) -> None:
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    handling: dict[int, tuple[float, asyncio.Task[None]]] = {}
    offset = None
    while True:
        for raw in await persistently(partial(_fetch, bot, offset)):
            if raw["update_id"] not in handling:
                is_old = raw["update_id"] in answered.before_restart
                task = asyncio.create_task(
                    asyncio.sleep(0) if is_old else _settle(bot, raw, handle)
                )
                handling[raw["update_id"]] = time.monotonic(), task
        if not handling:
            answered.note(set())
            offset = None  # Ids restart at random after a quiet week.
            continue
        await asyncio.wait([handling[min(handling)][1]], timeout=REPEAT_SECONDS)
        await asyncio.wait([task for _, task in handling.values()], timeout=0.05)
        oldest = time.monotonic() - (HOLD_SECONDS if len(handling) < CROWDED else CROWDED_SECONDS)
        held = (n for n, (began, task) in handling.items() if began > oldest and not task.done())
        offset = min(held, default=max(handling) + 1)
        handling = {number: each for number, each in handling.items() if number >= offset}
        answered.note({number for number, (_, task) in handling.items() if task.done()})
