"""A reply, in terms that fit every front end."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.core.action import Action

MAX_BUTTONS = 90  # Of one list of choices. Telegram takes a hundred.
_IN_PRIVATE = "Esto te lo cuento en privado: abre mi chat, pulsa «Iniciar» y vuelve a pedírmelo."


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Literal["plain", "bold", "italic", "code"] = "plain"
    url: str | None = None
    passage: int | None = None  # This span is that passage of the quote.
    support: tuple[int, ...] = ()  # This span rests on those passages.


@dataclass(frozen=True, slots=True)
class Block:
    spans: tuple[Span, ...]
    # hint: of use only in a chat. status: passing, so not for a terminal.
    kind: Literal["line", "quote", "verbatim", "hint", "status"] = "line"

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action
    opens_private_chat: bool = False
    # For front ends that do not simply show it: a page opens an audit, a terminal lists options.
    purpose: Literal["audit", "option", "retry"] | None = None
    field: str | None = None  # Where a chat opens a dialog, a form goes to this field.
    is_current: bool = False


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes
    note: str | None = None  # True only once the file has arrived, so it travels with it.
    action: Action | None = None  # The button that sends it again.


@dataclass(frozen=True, slots=True)
class Reply:
    blocks: tuple[Block, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()
    file: File | None = None
    # replace: the message whose button was pressed. notice: a passing remark on a button.
    # provisional: worth showing only if the real reply is slow. anew: must make the phone ring.
    manner: Literal["normal", "replace", "notice", "provisional", "anew"] = "normal"
    # If set, the reply is private, and a group sees this line only when that fails.
    public_fallback: str | None = None
    progress: float | None = None

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    def after(self, preface: str) -> "Reply":
        return replace(self, blocks=(line(preface), *self.blocks))

    def privately(self) -> "Reply":
        return replace(self, public_fallback=_IN_PRIVATE)


def _spans(parts: tuple[str | Span, ...]) -> tuple[Span, ...]:
    return tuple(Span(part) if isinstance(part, str) else part for part in parts if part)


def line(*parts: str | Span) -> Block:
    return Block(_spans(parts))


def quote(*parts: str | Span) -> Block:
    return Block(_spans(parts), "quote")


def verbatim(text: str) -> Block:
    return Block(_spans((text,)), "verbatim")


def hint(text: str) -> Block:
    return Block(_spans((text,)), "hint")


def status(text: str) -> Block:
    return Block(_spans((text,)), "status")


def bold(text: str) -> Span:
    return Span(text, "bold")


def italic(text: str) -> Span:
    return Span(text, "italic")


def compose(*parts: str | Block | Button | list[Button] | None, **options: Any) -> Reply:
    """A reply from lines and buttons. A list of buttons is one row; None is left out."""
    blocks = [line(p) if isinstance(p, str) else p for p in parts if isinstance(p, str | Block)]
    rows = [
        (p,) if isinstance(p, Button) else tuple(p)
        for p in parts
        if p and isinstance(p, Button | list)
    ]
    return Reply(tuple(blocks), tuple(rows), **options)
