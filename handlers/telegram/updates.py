"""A Telegram update as an `Incoming`."""

import re
from dataclasses import asdict, replace

from telegram import Bot, Chat, Message, Update

from bot.core.identity import Login
from bot.core.incoming import Incoming
from handlers.telegram.live import Place, link_prefix
from handlers.telegram.wire import Wire


def place_of(update: Update) -> Place | None:
    """Where to answer; None for channels and the like, where the bot has nothing to say."""
    chat, user, message = update.effective_chat, update.effective_user, update.effective_message
    if (
        not chat
        or not user
        or chat.type == Chat.CHANNEL
        or (message and message.is_automatic_forward)
    ):
        return None
    thread = message.message_thread_id if message and message.is_topic_message else None
    in_group = chat.type != Chat.PRIVATE
    return Place(chat.id, user.id, thread, message.message_id if message and in_group else None)


def _replied_to(message: Message) -> Message | None:
    # In a forum, every message "replies" to the one that opened its topic.
    other = message.reply_to_message
    return other if other and not other.forum_topic_created else None


def incoming_of(update: Update, place: Place, bot: Bot, wire: Wire) -> Incoming | None:
    user, message = update.effective_user, update.message or update.edited_message
    common = Incoming(
        Login("telegram", str(place.user)),
        name=user.full_name if user else "",
        group=str(place.chat) if place.chat != place.user else None,
        location=asdict(place),
        link_prefix=link_prefix(bot),
    )
    if query := update.callback_query:
        return replace(common, action=query.data or "?", origin=f"button:{query.id}")
    if not message or not (message.text or message.effective_attachment):
        return None  # Service messages: someone joined, something was pinned.

    typed = message.text or message.caption or ""
    command = re.match(r"/\w+(?:@(\w+))?", typed)
    if command and command[1] and command[1].lower() != bot.username.lower():
        return None
    text, mentions = re.subn(rf"(?i)(?<!\w)@{bot.username}\b[,:]?", "", typed)
    other = _replied_to(message)
    is_ours = bool(other and other.from_user and other.from_user.id == bot.id)
    quoted = None if is_ours else other
    return replace(
        common,
        text=text,
        group_title=message.chat.title or "",
        is_anonymous=bool(message.sender_chat),
        sent_at=wire.by_our_clock(message.edit_date or message.date),
        quoted=(quoted.text or "") if quoted else "",
        quotes_media=bool(quoted and quoted.effective_attachment),
        kind="edit" if update.edited_message else "text" if message.text else "media",
        is_addressed=not common.group or bool(command or mentions or is_ours),
        hears_chatter=bool(bot.bot.can_read_all_group_messages),
        origin=None
        if update.edited_message
        else f"{place.chat}:{message.message_id}:{update.update_id}",
    )
