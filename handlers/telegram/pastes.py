"""Join a long paste, which Telegram delivers as several messages with nothing to link them."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.core.incoming import Incoming
from handlers.telegram.render import MAX_LENGTH

QUIET_SECONDS = 1.5
SAME_MOMENT = timedelta(seconds=3)
LONG = MAX_LENGTH // 2  # Some apps cut at a paragraph, well before the limit.
_COMMAND = re.compile(r"/[^\W\d]")


@dataclass(slots=True)
class _Paste:
    parts: list[str]
    sent_at: datetime
    grew: asyncio.Event = field(default_factory=asyncio.Event)


class Pastes:
    def __init__(self) -> None:
        self._open: dict[object, _Paste] = {}

    def absorbs(self, incoming: Incoming, sent_at: datetime) -> bool:
        """Whether this message is the rest of an earlier one. A long one starts a paste."""
        key = (incoming.login, incoming.group)
        paste = self._open.get(key)
        is_next = paste and len(paste.parts[-1]) >= LONG and sent_at - paste.sent_at <= SAME_MOMENT
        if paste and is_next and not _COMMAND.match(incoming.text):
            paste.parts.append(incoming.text)
            paste.grew.set()
            return True
        if not paste and len(incoming.text) >= LONG:
            self._open[key] = _Paste([incoming.text], sent_at)
        return False

    async def whole(self, incoming: Incoming) -> Incoming:
        key = (incoming.login, incoming.group)
        paste = self._open.get(key)
        if not paste or paste.parts[0] is not incoming.text:
            return incoming
        with suppress(TimeoutError):
            while len(paste.parts[-1]) >= LONG:
                paste.grew.clear()
                await asyncio.wait_for(paste.grew.wait(), QUIET_SECONDS)
        del self._open[key]
        # A full message was cut anywhere; a shorter one, at a space that Telegram then dropped.
        text = "".join(part if len(part) >= MAX_LENGTH else f"{part}\n" for part in paste.parts)
        return replace(incoming, text=text)
