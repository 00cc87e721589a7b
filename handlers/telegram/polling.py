"""Fetch updates, and confirm each only once it is stored or answered.

python-telegram-bot's own loop confirms them first, so a crash would lose them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.errors import PinsapaError
from handlers.telegram.outbox import LONGEST_PAUSE, NO_CONNECTION, seconds

log = logging.getLogger("pinsapa.telegram")

T = TypeVar("T")

BAD_TOKEN = "Telegram no acepta TELEGRAM_BOT_TOKEN. Cópialo otra vez de @BotFather."  # noqa: S105
HOLD_SECONDS = 15  # Telegram shows 100 updates at most past an unconfirmed one.
REPEAT_SECONDS = 0.5  # Asked again sooner from the same offset, Telegram sends only one update.
_KINDS = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY)


async def persistently(call: Callable[[], Awaitable[T]]) -> T:
    pause = 0.25
    while True:
        try:
            result = await call()
        except InvalidToken:
            raise PinsapaError(BAD_TOKEN) from None  # Its text holds the token.
        except RetryAfter as error:
            await asyncio.sleep(seconds(error))
        except TelegramError as error:
            is_twin = isinstance(error, Conflict)
            log.warning(
                "hay otra copia del bot con este mismo token; cierra una de las dos"
                if is_twin
                else NO_CONNECTION
            )
            await asyncio.sleep(pause := min(2 * pause, LONGEST_PAUSE))
        else:
            if pause > 0.25:
                log.info("vuelve a haber conexión con Telegram")
            return result


async def poll(bot: Bot, handle: Callable[[Update], asyncio.Task[None]]) -> None:
    handling: dict[int, asyncio.Task[object]] = {}
    offset = None
    while True:
        fetch = partial(bot.get_updates, offset, timeout=25, allowed_updates=_KINDS)
        for update in await persistently(fetch):
            if update.update_id not in handling:
                held = asyncio.wait([handle(update)], timeout=HOLD_SECONDS)
                handling[update.update_id] = asyncio.create_task(held)
        if not handling:
            offset = None  # Ids restart at random after a quiet week.
            continue
        await asyncio.wait([handling[min(handling)]], timeout=REPEAT_SECONDS)
        await asyncio.wait(handling.values(), timeout=0.05)
        unsettled = (number for number, task in handling.items() if not task.done())
        offset = min(unsettled, default=max(handling) + 1)
        handling = {number: task for number, task in handling.items() if number >= offset}
