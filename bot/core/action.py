"""What a button asks for: a typed value, which front ends carry as a token and never read."""

from dataclasses import astuple, dataclass, fields
from typing import Annotated, ClassVar, Self, dataclass_transform

from pydantic import Field, TypeAdapter

Number = Annotated[int, Field(ge=0, lt=2**31)]


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Buttons stay in chats for ever, so a verb keeps its meaning and new fields go last."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str = "") -> None:
        cls.verb = verb
        dataclass(frozen=True)(cls)

    @property
    def token(self) -> str:
        """Telegram allows it 64 bytes."""
        return ":".join([self.verb, *("" if v is None else str(v) for v in astuple(self))])

    @property
    def link_code(self) -> str:
        """The token as a link to the bot may carry it."""
        return self.token.replace(":", "_")

    @classmethod
    def parse(cls, arguments: str) -> Self:
        """From a token less its verb. It raises `ValueError` on any that it did not write."""
        names = [field.name for field in fields(cls)]
        given = zip(names, arguments.split(":", len(names) - 1), strict=False)
        return TypeAdapter(cls).validate_python({name: text for name, text in given if text})
