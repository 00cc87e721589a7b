"""A server with OpenAI's chat API, and the model that it serves."""

from dataclasses import dataclass, field

from bot.models.chat.completion import Prompt

LM_STUDIO, BUILT_IN = "LM Studio", "motor integrado (llama.cpp)"


@dataclass(frozen=True, slots=True)
class Server:
    root: str
    key: str = field(default="", repr=False)
    name: str = LM_STUDIO

    @property
    def is_built_in(self) -> bool:
        return self.name == BUILT_IN

    @property
    def subject(self) -> str:
        """Its name, to open a sentence."""
        return "El motor integrado" if self.is_built_in else self.name

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}


@dataclass(frozen=True, slots=True)
class Served:
    server: Server
    name: str
    is_loaded: bool = False
    context: int | None = None
    slots: int = 1

    def room_for(self, prompt: Prompt) -> int:
        """How many such prompts the server can hold at once: its slots share one context."""
        tokens = prompt.length / 3.3 + prompt.max_tokens
        return min(self.slots, int(self.context // tokens)) if self.context else 1
