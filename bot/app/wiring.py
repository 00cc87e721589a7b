"""The one place where the parts are built and joined."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from bot import __version__
from bot.app import status
from bot.app.assistant import Assistant
from bot.app.commands import General
from bot.app.doctor import Doctor, FrontEndCheck
from bot.app.housekeeping import Housekeeping
from bot.app.migrations import schema
from bot.app.reception import Reception
from bot.app.router import Router
from bot.core.clock import SteadyClock
from bot.core.notices import Notices
from bot.core.settings import Settings
from bot.core.store import Store
from bot.core.tasks import Tasks
from bot.jobs.dialogs import Dialogs
from bot.jobs.runner import Runner
from bot.jobs.stored import Jobs
from bot.judge import prompts
from bot.judge.feature import feature as judge_feature
from bot.judge.service import Judge
from bot.judge.submission import Submission
from bot.models.chat.client import ChatModel
from bot.models.chat.memory import Memory
from bot.models.chat.queue import ModelQueue
from bot.models.chat.switch import EngineUse, ServerSwitch
from bot.models.encoders import Encoders
from bot.safety.listener import Listener
from bot.safety.pages import PageFilter
from bot.school.alerts import Alerts
from bot.school.classes import Classes
from bot.school.door import Door
from bot.school.feature import feature as school_feature
from bot.school.invitations import Invitations
from bot.school.limits import PupilLimits
from bot.school.pauses import Pauses
from bot.school.people import People
from bot.school.removals import Removals
from bot.school.senders import Senders
from bot.school.topics import Topics
from bot.school.welfare import Welfare
from bot.search.admission import Admission
from bot.search.explanation import Explainer, prompt_for
from bot.search.feature import feature as search_feature
from bot.search.finder import Finder
from bot.search.library import Library
from bot.search.service import Search
from bot.sources.source import Source
from bot.sources.wikis import wikis


@dataclass(frozen=True, slots=True)
class Limits:
    wiki_requests_a_minute: int = 200
    wiki_requests_without_contact: int = 10
    searches_each: int = 20  # For one pupil, in two minutes.
    paces_messages: bool = True


@dataclass(frozen=True, slots=True)
class Services:
    reception: Reception
    search: Search
    judge: Judge
    doctor: Doctor
    housekeeping: Housekeeping


async def _sources(stack: AsyncExitStack, settings: Settings, limits: Limits) -> list[Source]:
    contact = settings.contact_email
    agent = f"Pinsapa/{__version__} ({contact or 'school bot, no contact set'})"
    internet = httpx.AsyncClient(headers={"User-Agent": agent}, timeout=60, follow_redirects=True)
    per_minute = limits.wiki_requests_a_minute if contact else limits.wiki_requests_without_contact
    return wikis(settings, await stack.enter_async_context(internet), per_minute)


async def _chat(
    stack: AsyncExitStack, settings: Settings, queue: ModelQueue, engine: EngineUse | None
) -> ChatModel:
    # The chat server is inside the school, so no proxy stands between.
    local = await stack.enter_async_context(httpx.AsyncClient(trust_env=False))
    memory = await asyncio.to_thread(Memory, settings.database, settings.lmstudio_root)
    switch = ServerSwitch(local, settings, memory, queue, engine)
    stack.push_async_callback(switch.close)
    return ChatModel(local, switch, settings.lmstudio_timeout)


@asynccontextmanager
async def open_services(
    settings: Settings,
    encoders: Encoders,
    database: Path | None = None,
    limits: Limits = Limits(),
    engine: EngineUse | None = None,
    front_end_checks: Sequence[FrontEndCheck] = (),
) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        sources = await _sources(stack, settings, limits)
        queue = ModelQueue(settings.lmstudio_concurrency)
        # Before the store migrates: old jobs may be the only sign that the school uses LM Studio.
        chat = await _chat(stack, settings, queue, engine)
        clock = SteadyClock(database)
        store, tasks, notices = Store(database, schema(settings)), Tasks(), Notices()
        stack.callback(store.close)
        stack.push_async_callback(tasks.close)
        jobs, dialogs = Jobs(store), Dialogs(store)

        people, classes, invitations = (
            People(store, settings),
            Classes(store, settings),
            Invitations(store),
        )
        removals, pauses, topics = Removals(store), Pauses(store), Topics(store)
        door, senders = (
            Door(people, classes, invitations, removals),
            Senders(people, classes, removals),
        )
        pupil_limits = PupilLimits(limits.searches_each)
        contacts = settings.welfare_ids if settings.token else ()
        welfare = Welfare(Alerts(store), people, classes, contacts, tasks)

        pages = PageFilter(settings.blocked_titles, settings.allowed_titles)
        finder = Finder({source.about.id: Library(source, pages) for source in sources}, encoders)
        search = Search(finder, Explainer(chat, queue, encoders), topics)
        catalogue = {source.about.id: source.about for source in sources}
        admission = Admission(
            catalogue, settings.preferred_wiki, encoders, senders, pauses, pupil_limits, jobs
        )
        judge = Judge(chat, queue, encoders)
        doctor = Doctor(settings, store, encoders, sources, judge, front_end_checks)

        features = [
            search_feature(search, admission, jobs, dialogs, people, senders, pages),
            judge_feature(judge, jobs, dialogs),
            school_feature(
                people, classes, invitations, removals, pauses, topics, welfare, notices
            ),
            status.feature(doctor, jobs),
        ]
        runner = Runner(jobs, (kind for each in features for kind in each.jobs), tasks)
        general = General(features, settings, people, jobs, dialogs, runner)
        router = Router(general.features, senders, door, pupil_limits)
        assistant = Assistant(router, senders, Listener(encoders), welfare, jobs, runner)
        housekeeping = Housekeeping(
            clock,
            settings.retention_days,
            [
                lambda _, before: runner.expire(before),
                lambda now, _: dialogs.expire(now),
                lambda now, _: invitations.expire(now),
                lambda now, _: removals.expire(now),
                topics.expire,
                people.expire,
            ],
            welfare,
            encoders,
            chat,
            queue,
            (prompt_for("", "", ""), prompts.for_correctness(Submission())),
        )
        reception = Reception(settings, assistant, runner, door, welfare, notices, general.menu)
        yield Services(reception, search, judge, doctor, housekeeping)
