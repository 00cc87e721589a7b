"""A stand-in for LM Studio: scripted replies, optionally at a small model's pace."""

import json
import os
import re
import threading
import time
from collections import deque

from tests.stand_ins.server import Answer, StandIn

ALL_YES = (
    "CORRECTA: Sí\nCLARA: Sí\nEXPLICACION: La respuesta recoge la idea principal y se "
    "entiende sin dificultad."
)
MODEL = "modelo-de-prueba"


def tokens(text):
    """About 3.5 characters each, as Spanish is in a 3B model's vocabulary."""
    return re.findall(r"\n| ?[^\W\d]{1,4}| ?\S| ", text)


def faithful(prompt):
    """Short restatements of the evidence in a search prompt; yes to everything else."""
    if "CORRECTA" in prompt:
        return ALL_YES
    evidence = re.search(r"(?s)Texto sobre [^:]*: (.*)\nPregunta", prompt)
    text = re.sub(r" \([^)]*\)|\[…\]", "", evidence[1] if evidence else prompt)
    clauses = [clause.strip().rstrip(".") for clause in re.split(r"(?<=[a-z\d])\.\s|\n", text)]
    cuts = [re.match(r".{35,}?(?=[,;] | y | que )|.*", clause)[0] for clause in clauses if clause]
    return " ".join(f"{cut}." for cut in cuts if cut)


class LmStudio(StandIn):
    """`reply` is text, an `Answer`, or a function of the prompt that gives either."""

    def __init__(self, reads=None, writes=None):
        super().__init__()
        self.reply = faithful
        self.models = [
            {
                "key": MODEL,
                "type": "llm",
                "loaded_instances": [{"config": {"context_length": 8192}}],
            }
        ]
        self.requests = []
        self.interrupt = None  # Called before each token, with its number.
        self.running = self.most_at_once = 0
        self._reads, self._writes = reads, writes
        self._cached = deque(maxlen=2)
        self._processor = threading.Lock()

    @property
    def prompts(self):
        return [
            "\n".join(message["content"] for message in body["messages"]) for body in self.requests
        ]

    def answer(self, call):
        if call.path == "/api/v1/models":
            return {"models": self.models}
        if call.path != "/v1/chat/completions":
            return {"error": "Unexpected endpoint or method."}
        self.requests.append(body := json.loads(call.body))
        prompt = "\n".join(message["content"] for message in body["messages"])
        reply = self.reply(prompt) if callable(self.reply) else self.reply
        return reply if isinstance(reply, Answer) else Answer(self._stream(body, prompt, reply))

    def _stream(self, body, prompt, reply):
        def event(**fields):
            return f"data: {json.dumps({'model': MODEL, 'choices': []} | fields)}\n\n"

        for stop in body.get("stop", ()):
            reply = reply.partition(stop)[0]
        said = tokens(reply)[: body.get("max_tokens")]
        self.running += 1
        self.most_at_once = max(self.most_at_once, self.running)
        try:
            with self._processor:
                self._read(prompt)
                started = time.monotonic()
                for number, token in enumerate(said):
                    if self.interrupt:
                        self.interrupt(number)
                    if self._writes:
                        time.sleep(max(started + (number + 1) / self._writes - time.monotonic(), 0))
                    yield event(choices=[{"delta": {"content": token}}])
        finally:
            self.running -= 1
        yield event(
            choices=[{"delta": {}, "finish_reason": "stop" if said == tokens(reply) else "length"}]
        )
        read = len(tokens(prompt))
        yield event(
            usage={
                "prompt_tokens": read,
                "completion_tokens": len(said),
                "total_tokens": read + len(said),
            }
        )
        yield "data: [DONE]\n\n"

    def _read(self, prompt):
        """What a recent prompt began with is not read again."""
        known = max(
            (len(os.path.commonprefix([prompt, other])) for other in self._cached), default=0
        )
        self._cached.append(prompt)
        if self._reads:
            time.sleep(len(tokens(prompt[known:])) / self._reads)
