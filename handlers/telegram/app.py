"""The Telegram front end: each update becomes one call to the assistant, and a message."""

import asyncio
import logging
from contextlib import aclosing, suppress
from dataclasses import asdict, replace
from weakref import WeakValueDictionary

from telegram import CallbackQuery, ChatMember, Document, Message, Update
from telegram.error import TelegramError

from bot.app.assistant import Outcome
from bot.app.reception import Reception
from bot.core.errors import PinsapaError
from bot.core.identity import Login, Role
from bot.core.incoming import Incoming
from bot.core.reply import Reply
from bot.core.retry import A_FEW, ONCE
from bot.core.tasks import Tasks
from bot.jobs.job import Job, Work
from bot.jobs.wording import problem
from bot.judge.rosters.table import MAX_BYTES, TOO_BIG
from bot.safety.wording import UNREAD
from handlers.telegram.answered import Answered
from handlers.telegram.client import make_bot
from handlers.telegram.live import LiveMessage, Place, link_prefix
from handlers.telegram.menus import Menus
from handlers.telegram.outbox import Outbox
from handlers.telegram.pastes import Pastes
from handlers.telegram.polling import persistently, poll
from handlers.telegram.suspects import Suspects
from handlers.telegram.updates import incoming_of, place_of
from handlers.telegram.wire import Wire

log = logging.getLogger("pinsapa.telegram")

PLACEHOLDER_SECONDS = 4  # Sent sooner, it would take the turn of the quote or the lights.


def _may_be_a_table(document: Document) -> bool:
    return not (document.mime_type or "").startswith(("image/", "audio/", "video/"))


async def _download(document: Document) -> bytes:
    if (document.file_size or 0) > MAX_BYTES:
        raise PinsapaError(TOO_BIG)
    try:
        return bytes(await (await document.get_file()).download_as_bytearray())
    except TelegramError as error:
        raise PinsapaError("No he podido descargar el archivo. Envíamelo otra vez.") from error


class TelegramApp:
    def __init__(self, reception: Reception, outbox: Outbox) -> None:
        self._reception = reception
        self._wire = Wire()
        settings = self._settings = reception.settings
        self._bot = make_bot(settings.token, settings.telegram_api_url, self._wire)
        self._suspects = Suspects(settings.data_dir / "updates")
        self._outbox = outbox
        self._menus = Menus(self._bot, reception.menu)
        self._pastes = Pastes()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.tasks = Tasks()

    async def run(self) -> None:
        courier = Tasks()
        try:
            await persistently(self._bot.initialize)
            await persistently(self._bot.delete_webhook)
            courier.spawn(self._reception.welfare.deliver(self._notify))
            courier.spawn(self._pass_on_notices())
            self.tasks.spawn(self._set_menus())
            for job in await self._reception.runner.resume("telegram"):
                if not Place(**job.location).awaits_resend:
                    self.tasks.spawn(self._deliver(job))
            if code := await self._reception.door.console_code("telegram"):
                log.info(
                    "abre este enlace para ser administrador (vale una vez): %s",
                    link_prefix(self._bot) + code,
                )
            log.info("listo: @%s atiende mensajes", self._bot.username)
            answered = Answered(self._settings.data_dir / "answered")
            await poll(self._bot, lambda update: self.tasks.spawn(self._handle(update)), answered)
        finally:
            await courier.close()
            await self.tasks.close()
            await self._bot.shutdown()

    def _message(self, place: Place) -> LiveMessage:
        return LiveMessage(self._bot, self._outbox, place, self._menus.commands)

    async def _notify(self, user: int, reply: Reply) -> bool:
        return await self._message(Place(user, user)).finish(reply, ONCE)

    async def _pass_on_notices(self) -> None:
        while True:
            user, reply = await self._reception.notices.take()
            self.tasks.spawn(self._message(Place(user, user)).finish(reply, A_FEW))
            self.tasks.spawn(self._update_menu(user))

    async def _set_menus(self) -> None:
        await self._menus.set_defaults()
        for user in self._settings.admin_ids | self._settings.teacher_ids:
            await self._update_menu(user)

    async def _update_menu(self, user: int) -> None:
        person = await self._reception.door.person(Login("telegram", str(user)))
        await self._menus.update(user, person.role if person else Role.GUEST)

    async def _handle(self, update: Update) -> None:
        message, place = update.message, place_of(update)
        if message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old = message.migrate_from_chat_id or message.chat_id
            await self._reception.door.move_group(
                str(old), str(message.migrate_to_chat_id or message.chat_id)
            )
        if not place or not (incoming := incoming_of(update, place, self._bot, self._wire)):
            return
        is_rest_of_paste = message and message.text and self._pastes.absorbs(incoming, message.date)
        async with self._turns.setdefault(place.user, asyncio.Lock()):  # In the order they wrote.
            if is_rest_of_paste:
                return
            outcome = await self._outcome(update, incoming)
        await self._respond(outcome, place, update.callback_query)
        if outcome and not incoming.group:
            self.tasks.spawn(self._update_menu(place.user))

    async def _outcome(self, update: Update, incoming: Incoming) -> Outcome:
        try:
            incoming = await self._completed(incoming, update.message)
        except PinsapaError as error:
            return problem(error)
        if self._suspects.is_guilty(update.update_id):
            log.error("me salto el mensaje %d, que ha parado el programa", update.update_id)
            return UNREAD if incoming.is_addressed else None
        async with self._suspects.in_hand(update.update_id):
            return await self._reception.assistant.receive(incoming)

    async def _respond(self, outcome: Outcome, place: Place, query: CallbackQuery | None) -> None:
        if isinstance(outcome, Job):
            self.tasks.spawn(self._deliver(outcome))
        reply = outcome if isinstance(outcome, Reply) else None
        if query:
            notice = reply.text if reply and reply.manner == "notice" else None
            with suppress(TelegramError):  # Too old to acknowledge, after a restart.
                await query.answer(notice, show_alert=bool(notice))
            if reply and reply.manner == "replace" and query.message:
                place = replace(place, message=query.message.message_id)
        if reply and reply.manner != "notice":
            await self._message(place).finish(reply)

    async def _completed(self, incoming: Incoming, message: Message | None) -> Incoming:
        """Add what an update alone does not hold."""
        if (
            message
            and message.document
            and _may_be_a_table(message.document)
            and not incoming.group
        ):
            person = await self._reception.door.person(incoming.login)
            if person and person.is_staff:
                return replace(incoming, file=await _download(message.document), kind="text")
        if incoming.group and incoming.text.lower().startswith("/activar"):
            with suppress(TelegramError):  # Privacy mode does not bind a group's administrators.
                member = await self._bot.get_chat_member(int(incoming.group), self._bot.id)
                if member.status == ChatMember.ADMINISTRATOR:
                    return replace(incoming, hears_chatter=True)
        return await self._pastes.whole(incoming)

    async def _deliver(self, job: Job[Work]) -> None:
        message = self._message(Place(**job.location))
        superseded, placeholder = asyncio.Event(), None

        async def show(reply: Reply) -> None:
            before = message.place
            await message.progress(reply)
            if message.place != before:
                await self._reception.runner.relocate(job, asdict(message.place))

        async def show_if_slow(reply: Reply) -> None:
            self.tasks.spawn(message.typing())
            try:
                await asyncio.wait_for(superseded.wait(), PLACEHOLDER_SECONDS)
            except TimeoutError:
                await show(reply)

        async with aclosing(self._reception.assistant.watch(job)) as replies:
            async for reply, is_last in replies:
                if placeholder:
                    superseded.set()
                    await placeholder
                if is_last:
                    # A class's names are kept until its file has really arrived.
                    if await message.finish(reply) or not reply.file:
                        await self._reception.runner.delivered(job)
                    elif message.place.awaits_resend:
                        await self._reception.runner.relocate(job, asdict(message.place))
                elif job.group and not reply.public_fallback:
                    continue  # A group gets one message, and no edits.
                elif reply.manner == "provisional":
                    placeholder = placeholder or self.tasks.spawn(show_if_slow(reply))
                else:
                    await show(reply)
                    await self._outbox.ready(message.place.chat)
