"""The one place where the parts are built and joined."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from bot import __version__
from bot.assistant import Assistant
from bot.classroom import Classroom, PupilPace
from bot.dialogs import Dialogs
from bot.doctor import Doctor
from bot.errors import ChatModelError, ChatModelPendingError
from bot.invitations import Invitations
from bot.judge import prompts
from bot.judge.service import Judge
from bot.judge.submission import Submission
from bot.language.models import Models
from bot.llm.client import ChatModel
from bot.llm.memory import Memory
from bot.llm.queue import ModelQueue
from bot.llm.switch import EngineUse, ServerSwitch
from bot.people import People
from bot.requests import Requests
from bot.routing.turn import School
from bot.runner import Runner
from bot.safety.alerts import Alerts
from bot.safety.listener import Listener
from bot.safety.pages import PageFilter
from bot.safety.welfare import Welfare
from bot.search import explanation
from bot.search.finder import Finder
from bot.search.library import Library
from bot.search.offers import Offers
from bot.search.request import WikiName
from bot.search.service import Search
from bot.search.wiki import Wiki
from bot.settings import Settings
from bot.store import Store
from bot.tasks import Tasks, in_daemon_thread

log = logging.getLogger("pinsapa.inicio")

HOUSEKEEPING_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Limits:
    wiki_requests_a_minute: int = 200
    wiki_requests_without_contact: int = 10
    searches_each: int = 20  # For one pupil, in two minutes.
    paces_messages: bool = True


@dataclass(frozen=True, slots=True)
class Services:
    assistant: Assistant
    search: Search
    judge: Judge
    doctor: Doctor
    models: Models

    async def keep_house(self) -> None:
        """For a bot that stays up: warm the model, expire old data, fetch what failed to come."""
        await asyncio.gather(self._keep_warm(), self._keep_tidy())

    async def _keep_tidy(self) -> None:
        while True:
            await self.assistant.expire()
            await self.assistant.welfare.remind()
            await asyncio.sleep(HOUSEKEEPING_SECONDS)
            if self.models.missing:
                await in_daemon_thread(self.models.prepare)

    async def _keep_warm(self) -> None:
        """Each server that takes over, or starts again, has an empty cache."""
        switch = self.judge.chat.switch
        while True:
            with suppress(ChatModelError):  # Finding the server is itself a change.
                await switch.served()
            switch.changed.clear()
            await self._warm_up()
            await switch.changed.wait()

    async def _warm_up(self) -> None:
        """Have the server read each prompt's fixed part before anyone waits for it."""
        try:
            for prompt in (
                explanation.prompt_for("", "", ""),
                prompts.for_correctness(Submission()),
            ):
                with self.judge.queue.ticket(0, background=True) as ticket:
                    await ticket.turn()
                    await self.judge.chat.served()
                    with suppress(ChatModelError):  # One token may well be an empty reply.
                        await self.judge.chat.complete(replace(prompt, max_tokens=1))
            served = await self.judge.chat.served()
            log.info("%s responde con %s", served.server.subject, served.name)
        except ChatModelPendingError:
            log.info("hasta que el motor integrado esté listo, las búsquedas dan solo la cita")
        except ChatModelError as error:
            log.warning("%s Mientras tanto, las búsquedas dan solo la cita.", error)


@asynccontextmanager
async def open_services(
    settings: Settings,
    models: Models,
    database: Path | None = None,
    limits: Limits = Limits(),
    engine: EngineUse | None = None,
) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        contact = settings.contact_email
        agent = f"Pinsapa/{__version__} ({contact or 'school bot, no contact set'})"
        internet = httpx.AsyncClient(
            headers={"User-Agent": agent}, timeout=60, follow_redirects=True
        )
        # The chat server is inside the school, so no proxy stands between.
        local = httpx.AsyncClient(trust_env=False)
        for client in (internet, local):
            await stack.enter_async_context(client)
        # Before old requests expire: they may be the only sign that the school uses LM Studio.
        memory = await asyncio.to_thread(Memory, settings.database, settings.lmstudio_root)
        store = Store(database)
        stack.callback(store.close)

        per_minute = (
            limits.wiki_requests_a_minute if contact else limits.wiki_requests_without_contact
        )
        urls: dict[WikiName, str] = {
            "wikipedia": settings.wikipedia_api_url,
            "vikidia": settings.vikidia_api_url,
        }
        wikis = [Wiki(name, url, internet, per_minute) for name, url in urls.items()]
        pages = PageFilter(settings.blocked_titles, settings.allowed_titles)
        finder = Finder({wiki.name: Library(wiki, pages) for wiki in wikis}, models)

        queue = ModelQueue(settings.lmstudio_concurrency)
        switch = ServerSwitch(local, settings, memory, queue, engine)
        stack.push_async_callback(switch.close)
        chat = ChatModel(local, switch, settings.lmstudio_timeout)
        search = Search(finder, explanation.Explainer(chat, queue, models))
        judge = Judge(chat, queue, models)
        doctor = Doctor(settings, store, models, wikis, judge)
        tasks, people = Tasks(), People(store, settings)
        stack.push_async_callback(tasks.close)
        runner = Runner(store, search, judge, doctor, tasks)
        alerts = Alerts(store)
        school = School(
            settings,
            models,
            pages,
            people,
            Invitations(store, people),
            Classroom(store),
            PupilPace(limits.searches_each),
            Dialogs(store),
            Requests(store),
            Offers(),
            alerts,
        )
        contacts = settings.welfare_ids if settings.token else ()
        welfare = Welfare(store, alerts, people, contacts, tasks)
        assistant = Assistant(school, store, runner, Listener(models), welfare)
        yield Services(assistant, search, judge, doctor, models)
