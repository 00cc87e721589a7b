"""One exchange with the chat model, exactly as it happened."""

import re
from dataclasses import dataclass

_THINKING = re.compile(
    r"(?s)\A.*(?:</think(?:ing)?>|\[/THINK\]|</thought>)|(?:<think(?:ing)?>|\[THINK\]|<thought>).*"
)


@dataclass(frozen=True, slots=True)
class Message:
    role: str
    content: str


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: tuple[Message, ...]
    temperature: float
    max_tokens: int
    stop: tuple[str, ...] = ()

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

    @property
    def said(self) -> str:
        """The text outside any thinking block."""
        return _THINKING.sub("", self.text)

    @property
    def is_whole(self) -> bool:
        """Whether the model ended by itself, so that its last line is not cut."""
        return self.finish == "stop"
