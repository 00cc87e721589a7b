"""Chat with the real bot among the stand-ins: python -m tests.chat"""

import asyncio
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.core.console import console
from bot.core.settings import MODELS_DIR
from bot.models.encoders import Encoders
from tests.school import ADMIN, stand_ins
from tests.stand_ins.articles import ARTICLES
from tests.stand_ins.telegram import TOKEN


async def chat(school, encoders):
    print(f"Artículos: {', '.join(ARTICLES)}. El modelo es de pega y dice a todo que sí.")
    print("Escribe un mensaje, o el número de un botón. Una línea vacía termina.")
    buttons, messages = [], school.telegram.chats[ADMIN]
    async with school.running(encoders):
        while text := await asyncio.to_thread(input, "> "):
            before = {sent.id: sent.text for sent in messages}
            if text.isdecimal() and 0 < int(text) <= len(buttons):
                await school.press(ADMIN, *buttons[int(text) - 1])
            else:
                await school.say(ADMIN, text)
            for sent in (sent for sent in messages if before.get(sent.id) != sent.text):
                buttons = [(sent, label) for label in sent.buttons] or buttons
                print(
                    sent.text,
                    "  ".join(f"[{n} {b}]" for n, b in enumerate(sent.buttons, 1)),
                    sep="\n",
                )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, stand_ins(Path(folder)) as built, console(TOKEN):
        embedded = Encoders(MODELS_DIR)
        embedded.prepare()
        with suppress(EOFError, KeyboardInterrupt):
            asyncio.run(chat(built, embedded))
