"""What the chat client's tests share: a prompt, and LM Studio as a function."""

import json

import httpx
import psutil

from bot.models.chat.completion import Prompt, conversation

PROMPT = Prompt(conversation("Instrucciones", "Pregunta"), 0.2, 5)
HELLO = {"model": "otro", "choices": [{"message": {"content": "Hola"}, "finish_reason": "stop"}]}


class Wire:
    """`respond` may give a response to a request's body, in place of a greeting."""

    def __init__(self, *names, respond=lambda _: None):
        self.listings = {"/v1/models": {"data": [{"id": name} for name in names]}}
        self.respond = respond
        self.is_off = False
        self.bodies = []

    def __call__(self, request):
        if self.is_off:
            raise httpx.ConnectError("refused")
        if request.method == "GET":
            unknown = {"error": "Unexpected endpoint"}
            return httpx.Response(200, json=self.listings.get(request.url.path, unknown))
        self.bodies.append(body := json.loads(request.content))
        return self.respond(body) or httpx.Response(200, json=HELLO)


def refusal(message, status=400):
    return httpx.Response(status, json={"error": message})


def engines(parent=None):
    """The engine processes that a process has started."""
    return [
        child
        for child in psutil.Process(parent).children()
        if child.status() != psutil.STATUS_ZOMBIE and {"-P", "-c"} & set(child.cmdline())
    ]
