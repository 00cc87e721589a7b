"""The real bot among the stand-ins, and people to talk to it."""

import asyncio
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.app.wiring import Limits, open_services
from bot.core.clock import READINGS
from bot.core.settings import Settings
from handlers.telegram.app import TelegramApp
from handlers.telegram.client import CHECKS
from handlers.telegram.outbox import Outbox
from tests.stand_ins.articles import ARTICLES, FOR_CHILDREN
from tests.stand_ins.lmstudio import LmStudio
from tests.stand_ins.telegram import TOKEN, Telegram
from tests.stand_ins.wiki import Wiki

ADMIN, TEACHER, WELFARE, PUPIL, OTHER_PUPIL, STRANGER, GROUP = 1, 2, 3, 10, 11, 99, -100
ROOT = Path(__file__).parent.parent


async def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.01)
    return result


@dataclass
class School:
    folder: Path
    telegram: Telegram
    wikipedia: Wiki
    vikidia: Wiki
    lmstudio: LmStudio
    overrides: dict = field(default_factory=dict)
    app: TelegramApp | None = None
    services: object = None

    @property
    def environment(self):
        return {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": self.telegram.url,
            "WIKIPEDIA_API_URL": f"{self.wikipedia.url}/w/api.php",
            "VIKIDIA_API_URL": f"{self.vikidia.url}/w/api.php",
            "LMSTUDIO_URL": self.lmstudio.url,
            "CONTACT_EMAIL": "tic@centro.example",
            "ADMIN_IDS": str(ADMIN),
            "TEACHER_IDS": str(TEACHER),
            "DATA_DIR": str(self.folder / "data"),
            "WEB_PORT": "0",
        } | self.overrides

    @property
    def settings(self):
        return Settings(
            **{name.lower(): value for name, value in self.environment.items() if value}
        )

    @property
    def stored_bytes(self):
        stored = b""
        for path in (self.folder / "data").glob("*.db*"):
            with suppress(FileNotFoundError):  # A journal comes and goes.
                stored += path.read_bytes()
        return stored

    @asynccontextmanager
    async def running(self, encoders, limits=Limits(paces_messages=False)):
        """The bot, in this process."""
        async with open_services(
            self.settings, encoders, self.settings.database, limits, front_end_checks=CHECKS
        ) as self.services:
            self.app = TelegramApp(self.services.reception, Outbox(is_paced=limits.paces_messages))
            task = asyncio.create_task(self.app.run())
            try:
                yield self
            finally:
                task.cancel()
                await asyncio.wait([task])
                self.app = None
            assert task.cancelled(), task.exception()

    @contextmanager
    def process(self, *arguments, program=(sys.executable, "-m", "bot")):
        """The bot as a school runs it. Its console is in `self.console`."""
        (self.folder / ".env").touch()  # So that the developer's own is not read.
        inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        with open(self.folder / "console.txt", "ab") as console:
            process = subprocess.Popen(
                [*program, *arguments],
                env=inherited | {"PYTHONPATH": str(ROOT)} | self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )
            try:
                yield process
            finally:
                process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
                process.wait()

    @property
    def console(self):
        return (self.folder / "console.txt").read_text(encoding="utf-8")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.settings.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def keep_house_for_an_hour(self):
        for _ in range(READINGS):
            await self.services.housekeeping.expire()

    async def settle(self, seconds=60):
        await until(lambda: not self.telegram.pending and not self.app.tasks.running, seconds)

    async def _reply_to(self, chat, act):
        """The last message that an act brought about, or None."""
        before = len(self.telegram.chats[chat])
        act()
        await self.settle()
        return next(reversed(self.telegram.chats[chat][before:]), None)

    async def say(self, user, text=None, chat=None, **extra):
        return await self._reply_to(
            chat or user, lambda: self.telegram.say(user, text, chat, **extra)
        )

    async def press(self, user, sent, label):
        return await self._reply_to(sent.chat, lambda: self.telegram.press(user, sent, label))

    async def upload(self, user, content, **extra):
        return await self._reply_to(user, lambda: self.telegram.upload(user, content, **extra))

    async def invitation(self, author=TEACHER, command="/invitar"):
        await self.say(author, command)
        return re.search(r"start=(\w+)", self.telegram.chats[author][-2].text)[1]

    async def admit(self, *pupils, by=TEACHER, into=""):
        code = await self.invitation(by, f"/invitar {into}")
        for pupil in pupils:
            self.telegram.say(pupil, f"/start {code}")
        await self.settle()


@contextmanager
def stand_ins(folder):
    with ExitStack() as stack:
        servers = (
            Telegram(),
            Wiki(ARTICLES),
            Wiki(FOR_CHILDREN),
            LmStudio(),
        )
        yield School(folder, *map(stack.enter_context, servers))
