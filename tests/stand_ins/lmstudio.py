"""A stand-in for LM Studio, with the habits of SmolLM3 and Granite.

It thinks unless told not to, opens with a line break, splits its word into tokens, leans towards
"bien", and writes the solution where a form says "CORRECTA:". It proves plumbing, never a prompt.
"""

import json
import math
import os
import re
import threading
import time
from collections import deque

from bot.judge.prompts import CLARITIES, MARKS
from bot.models.chat.choice import own_words
from tests.stand_ins.server import Answer, StandIn

MODEL = "modelo-de-prueba"
PRAISE = "Explica bien la idea principal."
THINKING = "<think>\nOkay, let me work out what the user is asking for here.\n</think>"


def tokens(text):
    """About 3.5 characters each, as Spanish is in a 3B model's vocabulary."""
    return re.findall(r"\n| ?[^\W\d]{1,4}| ?\S| ", text)


def marking(mark="bien", clarity="normal", sentence=PRAISE):
    """A `reply` that gives these to the judge, and restates the evidence to a search."""

    def reply(prompt):
        if prompt.endswith("Una frase corta."):
            return f"\n{sentence}"
        if prompt.startswith("Corriges"):
            return f"\n{clarity if prompt.endswith('»?') else mark}"
        if "CORRECTA:" in prompt:
            return "CORRECTA: Es la que recoge la idea principal.\nCLARA: Sí, pero"
        return faithful(prompt)

    return reply


def faithful(prompt):
    """Short restatements of the evidence in a search prompt."""
    evidence = re.search(r"(?s)Texto sobre [^:]*: (.*)\nPregunta", prompt)
    text = re.sub(r" \([^)]*\)|\[…\]", "", evidence[1] if evidence else prompt)
    clauses = [clause.strip().rstrip(".") for clause in re.split(r"(?<=[a-z\d])\.\s|\n", text)]
    cuts = [re.match(r".{35,}?(?=[,;] | y | que )|.*", clause)[0] for clause in clauses if clause]
    return " ".join(f"{cut}." for cut in cuts if cut)


class LmStudio(StandIn):
    """`reply` is text, an `Answer`, or a function of the prompt that gives either."""

    def __init__(self, reads=None, writes=None):
        super().__init__()
        self.reply = marking()
        self.confidence = 0.97  # In the word that it says. With None, it gives no probabilities.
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
        if isinstance(reply, Answer):
            return reply
        if body.get("reasoning_effort") != "none":
            reply = THINKING + reply
        chunks = self._chunks(body, prompt, reply)
        return Answer(self._stream(chunks)) if body.get("stream") else self._whole(body, chunks)

    def _stream(self, chunks):
        for chunk in chunks:
            yield f"data: {json.dumps({'model': MODEL, 'choices': []} | chunk)}\n\n"
        yield "data: [DONE]\n\n"

    def _whole(self, body, chunks):
        *pieces, end, usage = chunks
        text = "".join(piece["choices"][0]["delta"]["content"] for piece in pieces)
        choice = {"message": {"content": text}, "finish_reason": end["choices"][0]["finish_reason"]}
        if body.get("logprobs") and self.confidence:
            choice["logprobs"] = {"content": [{"token": "\n"}, self._rivals(text.strip())]}
        return {"model": MODEL, "choices": [choice]} | usage

    def _rivals(self, said):
        """The first token of each option, with the rest of the probability shared out."""
        options = next(
            (
                each
                for each in map(own_words, (MARKS, CLARITIES))
                if said[:3] in (o[:3] for o in each)
            ),
            (),
        )
        rivals = [
            {
                "token": o[:2],
                "logprob": math.log(
                    self.confidence if o[:3] == said[:3] else (1 - self.confidence) / 2
                ),
            }
            for o in options
        ]
        return {"token": said[:2], "top_logprobs": rivals}

    def _chunks(self, body, prompt, reply):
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
                    yield {"choices": [{"delta": {"content": token}}]}
        finally:
            self.running -= 1
        finish = "stop" if said == tokens(reply) else "length"
        yield {"choices": [{"delta": {}, "finish_reason": finish}]}
        read = len(tokens(prompt))
        counts = {"prompt_tokens": read, "completion_tokens": len(said)}
        yield {"usage": counts | {"total_tokens": read + len(said)}}

    def _read(self, prompt):
        """What a recent prompt began with is not read again."""
        known = max(
            (len(os.path.commonprefix([prompt, other])) for other in self._cached), default=0
        )
        self._cached.append(prompt)
        if self._reads:
            time.sleep(len(tokens(prompt[known:])) / self._reads)
