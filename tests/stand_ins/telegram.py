"""A strict stand-in for the Bot API: it refuses what Telegram refuses."""

import email
import email.policy
import itertools
import json
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import parse_qsl
from xml.etree import ElementTree

from tests.stand_ins.server import Answer, HangUp, StandIn

TOKEN = "123456789:AAH-this-token-belongs-to-no-real-bot"
BOT = {"id": 123456789, "is_bot": True, "first_name": "Pinsapa", "username": "pinsapa_bot"}
_TAGS = {"b", "i", "a", "code", "pre", "blockquote"}


class Refusal(Exception):
    """Arguments: the error code, its description and, optionally, its parameters."""


@dataclass
class Sent:
    """A message from the bot, with every version that it has had."""

    id: int
    chat: int
    fields: dict
    versions: list = field(default_factory=list)  # Of (time, text).
    html: str = ""
    buttons: dict = field(default_factory=dict)
    file: bytes | None = None

    @property
    def text(self):
        return self.versions[-1][1]

    def button(self, label):
        return next(value for text, value in self.buttons.items() if label in text)


def visible(html):
    """The text of a message, if Telegram would take it."""
    try:
        tree = ElementTree.fromstring(
            f"<m>{html.translate(dict.fromkeys(range(32), ' ') | {10: 10})}</m>"
        )
    except ElementTree.ParseError as error:
        raise Refusal(400, "Bad Request: can't parse entities") from error
    text = "".join(tree.itertext())
    if {node.tag for node in tree.iterfind(".//*")} - _TAGS:
        raise Refusal(400, "Bad Request: can't parse entities: Unsupported start tag")
    if not text.strip():
        raise Refusal(400, "Bad Request: message text is empty")
    if len(text.encode("utf-16-le")) > 2 * 4096 or len(html.encode()) > 32768:
        raise Refusal(400, "Bad Request: message is too long")
    return text


def _fields(call):
    kind = call.headers.get("Content-Type", "")
    if "multipart" not in kind:
        return dict(parse_qsl(call.body.decode()))
    form = email.message_from_bytes(
        f"Content-Type: {kind}\n\n".encode() + call.body, policy=email.policy.HTTP
    )
    parts = {p.get_param("name", header="content-disposition"): p for p in form.iter_parts()}
    return {
        n: p.get_payload(decode=True) if p.get_filename() else p.get_payload()
        for n, p in parts.items()
    }


class Telegram(StandIn):
    def __init__(self, *, enforces_flood=False):
        super().__init__()
        self.enforces_flood = enforces_flood
        self.floods = 0
        self.chats = defaultdict(list)
        self.notices = []
        self.menus = {}
        self.blocked = set()
        self.files = {}
        self.pending = []
        self.polls = 0
        self.sabotage = None  # Given each method and its fields, it may raise or answer.
        self._last_poll = (None, 0)
        self._ids = itertools.count(1)
        self._times = defaultdict(list)
        self._news = threading.Condition()

    def push(self, **update):
        with self._news:
            self.pending.append({"update_id": next(self._ids)} | update)
            self._news.notify_all()

    def message(self, user, text=None, chat=None, **extra):
        chat = chat or user
        return {
            "message_id": next(self._ids),
            "date": int(time.time()),
            "from": {"id": user, "is_bot": False, "first_name": f"Nombre{user}"},
            "chat": {"id": chat, "type": "private" if chat > 0 else "supergroup"},
            **({"text": text} if text else {}),
            **extra,
        }

    def say(self, user, text=None, chat=None, **extra):
        self.push(message=(message := self.message(user, text, chat, **extra)))
        return message

    def upload(self, user, content, **extra):
        self.files[name := f"file{len(self.files)}"] = content
        self.say(
            user,
            document={"file_id": name, "file_unique_id": name, "file_size": len(content)},
            **extra,
        )

    def press(self, user, sent, label):
        message = self.message(user, chat=sent.chat) | {"message_id": sent.id}
        query = {"id": str(next(self._ids)), "chat_instance": "1", "data": sent.button(label)}
        self.push(
            callback_query=query | {"from": message["from"], "message": message | {"from": BOT}}
        )

    def answer(self, call):
        if call.path.startswith(f"/file/bot{TOKEN}/"):
            return self.files[call.path.rpartition("/")[2]]
        token, _, method = call.path.removeprefix("/bot").partition("/")
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            fields = _fields(call)
            if self.sabotage and isinstance(other := self.sabotage(method, fields), Answer):
                return other
            with self._news:
                return {"ok": True, "result": getattr(self, f"_{method}")(fields)}
        except Refusal as refusal:
            details = dict(
                zip(("error_code", "description", "parameters"), refusal.args, strict=False)
            )
            return Answer({"ok": False} | details, refusal.args[0])

    def _getMe(self, _):
        return BOT | {"can_read_all_group_messages": False}

    def _deleteWebhook(self, _):
        return True

    def _getChatMember(self, _):
        return {"status": "member", "user": BOT}

    def _getFile(self, fields):
        return {"file_id": "f", "file_unique_id": "f", "file_path": fields["file_id"]}

    def _getUpdates(self, fields):
        self.polls += 1
        (last_offset, last_time), self._last_poll = (
            self._last_poll,
            (fields.get("offset"), time.monotonic()),
        )
        is_hasty = fields.get("offset") == last_offset and time.monotonic() < last_time + 0.5
        self.pending = [
            update for update in self.pending if update["update_id"] >= int(fields.get("offset", 0))
        ]
        self._news.wait_for(lambda: self.pending, min(float(fields.get("timeout", 0)), 1))
        if self.is_down:
            raise HangUp
        return self.pending[: 1 if is_hasty else 100]

    def _setMyCommands(self, fields):
        scope = json.loads(fields.get("scope", '{"type": "default"}'))
        self.menus[scope.get("chat_id", scope["type"])] = [
            c["command"] for c in json.loads(fields["commands"])
        ]
        return True

    def _answerCallbackQuery(self, fields):
        if len(fields.get("text", "")) > 200:
            raise Refusal(400, "Bad Request: MESSAGE_TOO_LONG")
        self.notices.append(fields.get("text"))
        return True

    def _sendChatAction(self, fields):
        return bool(self._reach(fields))

    def _reach(self, fields):
        if (chat := int(fields["chat_id"])) in self.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        return chat

    def _spend(self, chat):
        now = time.monotonic()
        limits = [(chat, 1, 0.9), ("all", 30, 0.9), *([(chat, 20, 60)] if chat < 0 else [])]
        if self.enforces_flood and any(
            sum(t > now - span for t in self._times[key]) >= most for key, most, span in limits
        ):
            self.floods += 1
            raise Refusal(429, "Too Many Requests: retry after 1", {"retry_after": 1})
        for key in (chat, "all"):
            self._times[key].append(now)

    def _write(self, sent, fields):
        rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = {b["text"]: b.get("callback_data") or b["url"] for row in rows for b in row}
        if any(len(b.get("callback_data", "").encode()) > 64 for row in rows for b in row):
            raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
        if sent.versions and (sent.html, sent.buttons) == (fields["text"], buttons):
            raise Refusal(400, "Bad Request: message is not modified")
        text = visible(fields["text"])
        self._spend(sent.chat)
        sent.html, sent.buttons = fields["text"], buttons
        sent.versions.append((time.monotonic(), text))
        return {"message_id": sent.id, "date": 1, "chat": {"id": sent.chat, "type": "private"}}

    def _sendMessage(self, fields, file=None):
        sent = Sent(next(self._ids), self._reach(fields), fields, file=file)
        result = self._write(sent, fields)
        self.chats[sent.chat].append(sent)
        return result

    def _editMessageText(self, fields):
        for sent in self.chats[self._reach(fields)]:
            if sent.id == int(fields["message_id"]):
                return self._write(sent, fields)
        raise Refusal(400, "Bad Request: message to edit not found")

    def _sendDocument(self, fields):
        return self._sendMessage(
            fields | {"text": "(archivo)"}, fields.get("document") or fields["photo"]
        )

    _sendPhoto = _sendDocument
