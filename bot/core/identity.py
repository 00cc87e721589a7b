"""Who someone is, and how they came in."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Channel = Literal["telegram", "web", "terminal"]


class Role(IntEnum):
    STRANGER = -1
    GUEST = 0  # Known only from a class group.
    PUPIL = 1
    TEACHER = 2
    ADMIN = 3


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Login:
    channel: Channel
    key: str  # A Telegram id, or a web session's secret.

    @property
    def stored(self) -> str:
        return f"{self.channel}:{digest(self.key) if self.channel == 'web' else self.key}"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    role: Role
    name: str
    source: str | None = None  # The one that they like searched first.
    is_coordinator: bool = False  # Of welfare.

    @property
    def is_staff(self) -> bool:
        return self.role >= Role.TEACHER


STRANGER = Person(0, Role.STRANGER, "")
