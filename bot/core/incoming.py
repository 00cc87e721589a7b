"""A message or a button press, in terms that fit every front end."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.core.identity import Login


@dataclass(frozen=True, slots=True)
class Seat:
    """Where someone on the page sits. Entering again under another name does not change it."""

    address: str
    browser: str


@dataclass(frozen=True, slots=True)
class Incoming:
    login: Login
    text: str = ""
    name: str = ""
    kind: Literal["text", "edit", "media"] = "text"
    action: str | None = None  # A button's token.
    quoted: str = ""  # Another person's message that this one replies to.
    quotes_media: bool = False  # That message is a photo or the like, so nothing is `quoted`.
    file: bytes | None = None
    form: Mapping[str, str] = field(default_factory=dict)  # Fields that came already apart.
    is_search: bool = False  # Typed in a search box, so it needs no "busca".
    group: str | None = None
    group_title: str = ""
    is_anonymous: bool = False  # Sent in the name of the group, or of a channel.
    is_addressed: bool = True  # False for a group's own chatter.
    hears_chatter: bool = True
    origin: str | None = None  # Names the message, so that a redelivery is not accepted twice.
    sent_at: float = field(default_factory=time.time)  # Hours ago, if the bot was off.
    seat: Seat | None = None
    location: Mapping[str, Any] = field(default_factory=dict)
    link_prefix: str = ""  # A code after this makes a link into the front end.
