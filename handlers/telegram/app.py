"""The Telegram front end: each update becomes one call to the assistant, and a message."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from dataclasses import asdict, replace
from typing import Any
from weakref import WeakValueDictionary

from telegram import ChatMember, Document, Update
from telegram.error import TelegramError

from bot.assistant import Assistant
from bot.judge.table import MAX_BYTES, TOO_BIG
from bot.people import Login, Role
from bot.reply import Incoming, Reply, compose
from bot.requests import Request
from handlers.telegram.client import make_bot
from handlers.telegram.live import LiveMessage, Place, link_prefix
from handlers.telegram.menus import Menus
from handlers.telegram.outbox import Outbox
from handlers.telegram.pastes import Pastes
from handlers.telegram.polling import persistently, poll
from handlers.telegram.updates import incoming_of, place_of

log = logging.getLogger("pinsapa.telegram")

PLACEHOLDER_SECONDS = 2.5  # Sent sooner, "Buscando…" would take the quote's turn in the chat.
PROGRESS_SECONDS = 2


class TelegramApp:
    def __init__(self, assistant: Assistant, outbox: Outbox) -> None:
        self._assistant = assistant
        self._bot = make_bot(assistant.settings.token, assistant.settings.telegram_api_url)
        self._outbox = outbox
        self._menus = Menus(self._bot)
        self._pastes = Pastes()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            await persistently(self._bot.initialize)
            await persistently(self._bot.delete_webhook)
            self._assistant.notify = self._notify
            self._spawn(self._set_menus())
            for request in await self._assistant.unfinished("telegram"):
                self._spawn(self._deliver(request))
            if code := await self._assistant.console_code("telegram"):
                log.info(
                    "abre este enlace para ser administrador (vale una vez): %s",
                    link_prefix(self._bot) + code,
                )
            log.info("listo: @%s atiende mensajes", self._bot.username)
            await poll(self._bot, lambda update: self._spawn(self._handle(update)))
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self._bot.shutdown()

    def _spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                log.error("fallo inesperado", exc_info=task.exception())

        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(done)
        return task

    def _message(self, place: Place) -> LiveMessage:
        return LiveMessage(self._bot, self._outbox, place)

    async def _notify(self, login: Login, reply: Reply) -> bool:
        return await self._message(Place(int(login.key), int(login.key))).finish(reply)

    async def _set_menus(self) -> None:
        await self._menus.set_defaults()
        for user in self._assistant.settings.admin_ids | self._assistant.settings.teacher_ids:
            await self._update_menu(user)

    async def _update_menu(self, user: int) -> None:
        person = await self._assistant.person(Login("telegram", str(user)))
        await self._menus.update(user, person.role if person else Role.GUEST)

    async def _handle(self, update: Update) -> None:
        if (note := update.message) and (note.migrate_to_chat_id or note.migrate_from_chat_id):
            old, new = (
                note.migrate_from_chat_id or note.chat_id,
                note.migrate_to_chat_id or note.chat_id,
            )
            await self._assistant.move_group(str(old), str(new))
            return
        place = place_of(update)
        if not place or not (incoming := incoming_of(update, place, self._bot)):
            return
        is_rest_of_paste = self._pastes.absorbs(incoming)
        async with self._turns.setdefault(place.user, asyncio.Lock()):  # In the order they wrote.
            outcome = (
                None
                if is_rest_of_paste
                else await self._receive(update, await self._pastes.whole(incoming))
            )
        if isinstance(outcome, Request):
            self._spawn(self._deliver(outcome))
        if query := update.callback_query:
            notice = (
                outcome.text if isinstance(outcome, Reply) and outcome.manner == "notice" else None
            )
            with suppress(TelegramError):  # Too old to acknowledge, after a restart.
                await query.answer(notice, show_alert=bool(notice))
            if isinstance(outcome, Reply) and outcome.manner == "replace" and query.message:
                place = replace(place, message=query.message.message_id)
        if isinstance(outcome, Reply) and outcome.manner != "notice":
            await self._message(place).finish(outcome)
        if outcome and not incoming.group:
            self._spawn(self._update_menu(place.user))

    async def _receive(self, update: Update, incoming: Incoming) -> Reply | Request | None:
        document = update.message and update.message.document
        person = (
            await self._assistant.person(incoming.login)
            if document and not incoming.group
            else None
        )
        if document and person and person.is_staff:
            if (document.file_size or 0) > MAX_BYTES:
                return compose(f"⚠️ {TOO_BIG}")
            try:
                incoming = replace(incoming, file=await self._download(document), form_of="text")
            except TelegramError:
                return compose(
                    "⚠️ No he podido descargar el archivo de Telegram. Envíamelo otra vez."
                )
        if (
            incoming.group
            and incoming.text.lower().startswith("/activar")
            and not incoming.hears_chatter
        ):
            with suppress(TelegramError):  # Privacy mode does not bind a group's administrators.
                member = await self._bot.get_chat_member(int(incoming.group), self._bot.id)
                incoming = replace(
                    incoming, hears_chatter=member.status == ChatMember.ADMINISTRATOR
                )
        return await self._assistant.receive(incoming)

    @staticmethod
    async def _download(document: Document) -> bytes:
        return bytes(await (await document.get_file()).download_as_bytearray())

    async def _deliver(self, request: Request) -> None:
        message = self._message(Place(**request.location))
        superseded, placeholder = asyncio.Event(), None

        async def show(reply: Reply) -> None:
            before = message.place
            await message.progress(reply)
            if message.place != before:
                await self._assistant.relocate(request, asdict(message.place))

        async def show_if_slow(reply: Reply) -> None:
            self._spawn(message.typing())
            try:
                await asyncio.wait_for(superseded.wait(), PLACEHOLDER_SECONDS)
            except TimeoutError:
                await show(reply)

        async with aclosing(self._assistant.watch(request)) as replies:
            async for reply, is_last in replies:
                if placeholder:
                    superseded.set()
                    await placeholder
                if is_last:
                    # A class's names are kept until its file has really arrived.
                    if await message.finish(reply) or not reply.file:
                        await self._assistant.delivered(request)
                elif request.group and not reply.public_fallback:
                    continue  # A group gets one message, and no edits.
                elif reply.manner == "provisional":
                    placeholder = placeholder or self._spawn(show_if_slow(reply))
                else:
                    await show(reply)
                    await self._outbox.ready(message.place.chat)
                    await asyncio.sleep(PROGRESS_SECONDS if reply.progress is not None else 0)
