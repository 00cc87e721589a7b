"""One reply's message, sent once and then edited in place."""

import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ChatAction, ParseMode
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot.core.reply import File, Reply, compose
from bot.core.retry import A_DAY, A_FEW, ONCE
from bot.jobs.wording import not_sent
from handlers.telegram.outbox import Outbox
from handlers.telegram.render import addressed, keyboard, messages

log = logging.getLogger("pinsapa.telegram")

# A preview would show the article's picture, which no filter has seen.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


@dataclass(frozen=True, slots=True)
class Place:
    chat: int
    user: int
    thread: int | None = None
    reply_to: int | None = None
    message: int | None = None
    awaits_resend: bool = False  # Its file failed, and the person has a button for it.


def link_prefix(bot: Bot) -> str:
    return f"https://t.me/{bot.username}?start="


class LiveMessage:
    def __init__(self, bot: Bot, outbox: Outbox, place: Place, commands: Collection[str]) -> None:
        self.place = self._asked_at = place
        self._bot = bot
        self._outbox = outbox
        self._commands = commands
        self._shown: object = None

    async def typing(self) -> None:
        with suppress(TelegramError):
            await self._bot.send_chat_action(self.place.chat, ChatAction.TYPING)

    async def progress(self, reply: Reply) -> None:
        """Show an unfinished reply. A failure is harmless: the last one follows."""
        self._go_private(reply)
        with suppress(TelegramError):
            await self._show(self._texts(reply)[0], keyboard(reply, link_prefix(self._bot)), ONCE)

    async def finish(self, reply: Reply, tries: int = A_DAY) -> bool:
        """Show the whole reply, and say whether it arrived."""
        self._go_private(reply)
        try:
            return await self._finish(reply, tries)
        except TelegramError as error:
            log.warning("no puedo escribir en un chat: %s", error.message)
            if reply.public_fallback and self._asked_at.chat < 0:
                # Not as a reply, which would point at the person.
                place = replace(self._asked_at, reply_to=None, message=None)
                group = LiveMessage(self._bot, self._outbox, place, self._commands)
                await group.finish(compose(reply.public_fallback))
            return False

    def _texts(self, reply: Reply) -> list[str]:
        is_group = self.place.chat != self.place.user
        return messages(addressed(reply, self._commands, self._bot.username) if is_group else reply)

    def _go_private(self, reply: Reply) -> None:
        if reply.public_fallback and self.place.chat != self.place.user:
            self.place = Place(self.place.user, self.place.user)

    async def _finish(self, reply: Reply, tries: int) -> bool:
        progress = self.place
        if reply.manner == "anew":
            self.place = replace(self.place, message=None)
        *earlier, last = self._texts(reply)
        for text in earlier:
            await self._show(text, None, tries)
            self.place = replace(self.place, message=None)
        await self._show(last, keyboard(reply, link_prefix(self._bot)), tries)
        has_arrived = not reply.file or await self._attach(reply.file)
        if reply.manner == "anew" and progress.message:
            self.place = replace(progress, awaits_resend=self.place.awaits_resend)
            await self.progress(compose(reply.blocks[0], "Terminado. El resultado está debajo. 👇"))
        return has_arrived

    async def _show(self, text: str, markup: InlineKeyboardMarkup | None, tries: int) -> None:
        if self.place.message and self._shown == (text, markup):
            return
        self._shown = None  # An edit that times out may have gone through, or not.
        if not (self.place.message and await self._edit(text, markup, tries)):
            sent = await self._send(text, markup, tries)
            self.place = replace(self.place, message=sent.message_id)
        self._shown = (text, markup)

    async def _edit(self, text: str, markup: InlineKeyboardMarkup | None, tries: int) -> bool:
        edit = partial(
            self._bot.edit_message_text,
            text,
            self.place.chat,
            self.place.message,
            parse_mode=ParseMode.HTML,
            link_preview_options=_NO_PREVIEW,
            reply_markup=markup,
        )
        try:
            await self._outbox.call(self.place.chat, edit, tries)
        except ChatMigrated:
            return False
        except BadRequest as error:  # Deleted or too old, unless it already says this.
            return "not modified" in error.message.lower()
        return True

    async def _send(self, text: str, markup: InlineKeyboardMarkup | None, tries: int) -> Message:
        def send() -> Awaitable[Message]:
            asked = self.place.reply_to
            return self._bot.send_message(
                self.place.chat,
                text,
                ParseMode.HTML,
                link_preview_options=_NO_PREVIEW,
                reply_markup=markup,
                message_thread_id=self.place.thread,
                reply_parameters=ReplyParameters(asked, allow_sending_without_reply=True)
                if asked
                else None,
            )

        try:
            return await self._outbox.call(self.place.chat, send, tries)
        except ChatMigrated as error:
            self.place = Place(error.new_chat_id, self.place.user)
        except BadRequest:
            if not self.place.thread:
                raise
            self.place = Place(self.place.chat, self.place.user)  # The topic is gone.
        return await self._outbox.call(self.place.chat, send, tries)

    async def _attach(self, file: File) -> bool:
        send: Callable[..., Awaitable[Message]] = (
            self._bot.send_photo if file.name.endswith(".png") else self._bot.send_document
        )
        chat = self.place.chat
        try:
            upload = partial(send, chat, file.content, filename=file.name, caption=file.note)
            await self._outbox.call(chat, upload, A_FEW)
        except TelegramError as error:
            log.warning("no he podido enviar un archivo: %s", error.message)
            self.place = replace(self.place, message=None)
            is_told = await self.finish(not_sent(file))
            self.place = replace(self.place, message=None, awaits_resend=is_told)
            return False
        return True
