"""A reply as Telegram messages: escaped HTML, split where it would be too long."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from html import escape

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from bot.core.reply import Block, Reply, Span

MAX_LENGTH = 4096
MAX_ENTITIES = 100

_STYLES = {"bold": "b", "italic": "i", "code": "code"}
_KINDS = {"quote": "blockquote", "verbatim": "pre", "hint": "i", "status": "i"}


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _tagged(tag: str | None, html: str) -> str:
    return f"<{tag}>{html}</{tag}>" if tag and html else html


def _span(span: Span) -> str:
    html = _tagged(_STYLES.get(span.style), escape(span.text, quote=False))
    return f'<a href="{escape(span.url)}">{html}</a>' if span.url else html


def _pieces(block: Block) -> Iterator[Block]:
    if _length(block.text) < MAX_LENGTH:
        yield block
        return
    for span in block.spans:
        step = MAX_LENGTH - 1 if _length(span.text) == len(span.text) else MAX_LENGTH // 2 - 1
        for start in range(0, len(span.text), step):
            yield replace(block, spans=(replace(span, text=span.text[start : start + step]),))


def addressed(reply: Reply, commands: Collection[str], username: str) -> Reply:
    """In a group, only a command that names the bot is sure to reach it."""
    bare_command = re.compile(rf"(?<![^\s(])/(?:{'|'.join(commands)})\b(?!@)")

    def named(block: Block) -> Block:
        spans = (
            replace(s, text=bare_command.sub(rf"\g<0>@{username}", s.text)) for s in block.spans
        )
        return replace(block, spans=tuple(spans)) if block.kind in ("line", "hint") else block

    return replace(reply, blocks=tuple(map(named, reply.blocks)))


def messages(reply: Reply) -> list[str]:
    texts: list[list[str]] = []
    length, entities = MAX_LENGTH + 1, 0
    for block in (piece for whole in reply.blocks for piece in _pieces(whole)):
        size, marks = _length(block.text) + 1, len(block.spans) + 1
        if length + size > MAX_LENGTH or entities + marks > MAX_ENTITIES:
            if not block.text.strip():
                continue  # A message may not be blank.
            texts.append([])
            length = entities = 0
        texts[-1].append(_tagged(_KINDS.get(block.kind), "".join(map(_span, block.spans))))
        length, entities = length + size, entities + marks
    return ["\n".join(lines) for lines in texts]


def keyboard(reply: Reply, link_prefix: str) -> InlineKeyboardMarkup | None:
    rows = [
        [
            InlineKeyboardButton(button.label, url=link_prefix + button.action.link_code)
            if button.opens_private_chat
            else InlineKeyboardButton(button.label, callback_data=button.action.token)
            for button in row
        ]
        for row in reply.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None
