"""One exchange with the chat model, exactly as it happened."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle

_CONTROL_TOKEN = re.compile(r"<[|｜]|</?s>|<(?:start|end)_of_turn>|\[/?(?:INST|SYSTEM_PROMPT)\]")
_THINKING = re.compile(
    r"(?s)\A.*(?:</think(?:ing)?>|\[/THINK\]|</thought>)|(?:<think(?:ing)?>|\[THINK\]|<thought>).*"
)


@dataclass(frozen=True, slots=True)
class Message:
    role: str
    content: str


def conversation(
    instructions: str, outside_text: str, earlier: Iterable[tuple[str, str]] = ()
) -> tuple[Message, ...]:
    """Fixed text first, for the server's prefix cache. Outside text cannot open a new turn."""
    turns = [text for pair in earlier for text in pair] + [outside_text]
    return Message("system", instructions), *(
        Message(role, _CONTROL_TOKEN.sub(lambda token: f"{token[0][0]} {token[0][1:]}", text))
        for role, text in zip(cycle(("user", "assistant")), turns, strict=False)
    )


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: tuple[Message, ...]
    temperature: float
    max_tokens: int
    stop: tuple[str, ...] = ()
    wants_probabilities: bool = False
    only: tuple[str, ...] = ()  # The replies that a JSON schema allows, if it is not free.

    @property
    def length(self) -> int:
        return sum(len(message.content) for message in self.messages)


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


@dataclass(frozen=True, slots=True)
class Completion:
    prompt: Prompt
    text: str = ""
    reasoning: str = ""
    model: str = ""  # The one that answered, which may not be the one asked for.
    usage: Usage | None = None  # Never estimated.
    seconds: float = 0
    finish: str | None = None
    # The likeliest tokens where the reply's first word starts, if the server tells them.
    probabilities: tuple[tuple[str, float], ...] = ()
    server: str = ""

    @property
    def said(self) -> str:
        """The text outside any thinking block."""
        return _THINKING.sub("", self.text)

    @property
    def is_whole(self) -> bool:
        """Whether the model ended by itself, so that its last line is not cut."""
        return self.finish == "stop"
