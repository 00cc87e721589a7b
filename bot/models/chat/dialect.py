"""A prompt as a request, less whatever this server or its model turns down."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.models.chat.completion import Message, Prompt
from bot.models.chat.failures import RefusalError

# Thinking would use up the reply. Each server heeds one of these two switches.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_OPTIONAL = frozenset({*_NO_THINKING, "logprobs"})
_NO_SYSTEM_ROLE = re.compile(
    r"system (role|message|prompt)|only user and assistant|roles must alternate", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Dialect:
    has_system_role: bool = True
    omitted: frozenset[str] = frozenset()
    is_guess: bool = False  # The server did not say what it disliked.

    def fit(self, prompt: Prompt) -> Prompt:
        """The prompt as it will be sent."""
        if "logprobs" in self.omitted:
            prompt = replace(prompt, wants_probabilities=False)
        match prompt.messages:
            case (Message("system", instructions), first, *rest) if not self.has_system_role:
                folded = replace(first, content=f"{instructions}\n\n{first.content}")
                return replace(prompt, messages=(folded, *rest))
        return prompt

    def body(self, model: str, fitted: Prompt) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": model,
            "messages": [asdict(message) for message in fitted.messages],
            "temperature": fitted.temperature,
            "max_tokens": fitted.max_tokens,
            **{name: value for name, value in _NO_THINKING.items() if name not in self.omitted},
        }
        if fitted.stop:
            body["stop"] = fitted.stop
        if fitted.only:
            schema = {"type": "string", "enum": fitted.only}
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "option", "strict": True, "schema": schema},
            }
        if fitted.wants_probabilities:  # LM Studio leaves them out of a stream.
            return body | {"logprobs": True, "top_logprobs": 10}
        return body | {"stream": True, "stream_options": {"include_usage": True}}

    def after(self, refusal: RefusalError) -> "Dialect | None":
        """A plainer one that may get past this refusal, if there is any."""
        if self.has_system_role and _NO_SYSTEM_ROLE.search(refusal.detail):
            return replace(self, has_system_role=False)
        if named := {name for name in _OPTIONAL - self.omitted if name in refusal.detail}:
            return replace(self, omitted=self.omitted | named)
        if refusal.is_unexplained and self.omitted != _OPTIONAL:
            return replace(self, omitted=_OPTIONAL, is_guess=True)
        return None
