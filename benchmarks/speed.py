"""Time the real bot through the Telegram API, beside the original design, in one run.

    python -m benchmarks.speed [--wiki API_URL] [--model URL] [--only {search,judge}] [--memory]

--wiki: a wiki that holds the articles of benchmarks/cases. Without it, made-up articles.
--model: a real server. Without it, a stand-in that reads 51 tokens a second and writes 12.
--memory: instead, watch memory through ten days' worth of requests, with limits lifted.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager
from itertools import count, islice, zip_longest
from pathlib import Path

import httpx
import psutil

from benchmarks import original
from benchmarks.data import CASES, read_cases
from benchmarks.stage import Relay, made_up_wiki, paced_model
from bot.spanish.text import one_line
from handlers.telegram.client import make_bot
from tests.school import TEACHER, School, until
from tests.stand_ins.lmstudio import LmStudio
from tests.stand_ins.telegram import TOKEN, Telegram
from tests.stand_ins.wiki import Wiki

SINGLES, CLASS_SIZE, DAY = 5, 30, 150
USERS = range(1000, 1100)
GRADED = read_cases(CASES / "held_out" / "exams.jsonl")
PROSE = [case for case in GRADED if case["type"] in ("concept", "cause")]
FIGURES = [case for case in GRADED if case["type"] == "numeric" and case["correct"] == "si"]
QUOTE, LIGHTS = "📖|No he encontrado", "(?i)clara:|⚪"
_LIFTED = """
import asyncio
from handlers.cli.serve import Limits, Encoders, serve
from bot.core.settings import MODELS_DIR, load_settings
asyncio.run(serve(load_settings(), Encoders(MODELS_DIR), Limits(10**6, 10**6, 10**6, False)))
"""


def to_judge(case):
    fields = f"{case['subject']} | {case['question']} | {case['answer']}"
    return f"/juzga {fields}\nSolución: {case['reference']}"


def one_a_question(cases):
    """At random: in the file, each question's last answers are its oddest."""
    shuffled = random.Random(1).sample(cases, len(cases))
    return list({case["question"]: case for case in shuffled if case["kind"] != "gaming"}.values())


def is_finished(sent):
    return not re.search("Buscando…|Preparo|En cola|Corrigiendo…", sent.text)


class Contender:
    """Times what one design shows in Telegram."""

    def __init__(self, school, *, is_original):
        self.telegram, self.is_original, self._users = school.telegram, is_original, iter(USERS)

    async def ask(self, text, sign):
        """Seconds until `sign` first shows, and until the message last changes; and the message."""
        user, started = next(self._users), time.monotonic()
        self.telegram.say(user, text)
        (sent,) = await until(lambda: self.telegram.chats[user], 3600)
        await until(lambda: is_finished(sent), 3600)
        while (
            not self.is_original
            and "En fácil" in sent.text
            and time.monotonic() < sent.versions[-1][0] + 4
        ):
            await asyncio.sleep(0.1)  # A second sentence may follow.
        first = next(
            (at for at, shown in sent.versions if re.search(sign, shown)), sent.versions[-1][0]
        )
        return first - started, sent.versions[-1][0] - started, sent

    async def rush(self, questions):
        times = await asyncio.gather(
            *(self.ask(f"busca en internet {q}", QUOTE) for q in questions)
        )
        return max(first for first, _, _ in times)

    async def mark_class(self):
        case = PROSE[0]
        answers = list(dict.fromkeys(one_line(other["answer"]) for other in PROSE))[:CLASS_SIZE]
        if self.is_original:
            asked = (self.ask(to_judge(case | {"answer": answer}), LIGHTS) for answer in answers)
            return max(last for _, last, _ in await asyncio.gather(*asked))
        chat = self.telegram.chats[TEACHER]
        self.telegram.say(
            TEACHER, f"/clase {case['subject']} | {case['question']}\nSolución: {case['reference']}"
        )
        self.telegram.say(
            TEACHER, "\n".join(f"Alumno {n}: {answer}" for n, answer in enumerate(answers))
        )
        await until(lambda: len(chat) == 2)
        await asyncio.sleep(1)
        started = time.monotonic()
        self.telegram.press(TEACHER, chat[-1], "Corregir")
        await until(lambda: chat[-1].file, 3600)
        return time.monotonic() - started

    async def searching(self, questions):
        questions, singles = iter(questions), []
        for question in islice(questions, SINGLES):
            singles.append(await self.ask(f"busca en internet {question}", QUOTE))
            await asyncio.sleep(1)
        explained = [
            last for _, last, sent in singles if self.is_original or "En fácil" in sent.text
        ]
        print(f"{len(explained)} of {SINGLES} single answers had the model's text", file=sys.stderr)
        return {
            "first sourced answer": statistics.median(first for first, _, _ in singles),
            "finished answer": statistics.median(explained or [last for _, last, _ in singles]),
            "10 pupils at once": await self.rush(islice(questions, 10)),
            "30 pupils at once": await self.rush(islice(questions, CLASS_SIZE)),
        }

    async def judging(self, questions):
        async def median(cases, between=()):
            times = []
            for case, question in zip_longest(cases[:SINGLES], between):
                if question:
                    await self.ask(f"busca en internet {question}", QUOTE)
                times.append(await self.ask(to_judge(case), LIGHTS))
            return [statistics.median(each[position] for each in times) for position in (0, 1)]

        prose = one_a_question(PROSE)
        lights, whole = await median(prose[1:])
        return {
            "lights, prose": lights,
            "whole verdict, prose": whole,
            "lights, after a search": (
                await median(prose[1 + SINGLES :][:3], between=questions[-9:-6])
            )[0],
            "lights, a figure": (await median(one_a_question(FIGURES)))[0],
            "30 answers to one question": await self.mark_class(),
        }

    async def measure(self, questions, only):
        times = {} if only == "judge" else await self.searching(questions)
        return times if only == "search" else times | await self.judging(questions)


@asynccontextmanager
async def staged(options, model):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        wiki = Relay(options.wiki) if options.wiki else made_up_wiki()[0]
        servers = (Telegram(enforces_flood=not options.memory), wiki, Wiki({}), model)
        school = School(folder, *map(stack.enter_context, servers))
        school.wikipedia.latency = school.vikidia.latency = 0 if options.memory else 0.15
        school.overrides = {"TEACHER_IDS": ",".join(map(str, [TEACHER, *USERS]))}
        school.overrides["LMSTUDIO_URL"] = options.model or school.lmstudio.url
        yield school


async def baseline(options, questions):
    async with staged(options, paced_model()) as school, httpx.AsyncClient(timeout=600) as http:
        urls = [school.environment[f"{name}_API_URL"] for name in ("WIKIPEDIA", "VIKIDIA")]
        async with make_bot(TOKEN, school.telegram.url) as bot:
            running = asyncio.create_task(
                original.run(bot, http, urls, school.environment["LMSTUDIO_URL"])
            )
            try:
                return await Contender(school, is_original=True).measure(questions, options.only)
            finally:
                running.cancel()


async def page_times(school, questions):
    """The same first answer and lights, through the classroom page."""
    link = re.search(r"(http\S+)/entrar/\w+", school.console)

    async def first(sign, **fields):
        started, seen = time.monotonic(), []
        async with http.stream("POST", f"{link[1]}/enviar", data=fields) as response:
            seen += [
                time.monotonic()
                async for line in response.aiter_lines()
                if re.search(sign, json.loads(line)["html"])
            ]
        return (seen or [time.monotonic()])[0] - started

    async with httpx.AsyncClient(timeout=600) as http:
        await http.get(link[0])
        searches = [await first(QUOTE, text=question) for question in questions]
        verdicts = [
            await first(LIGHTS, text=to_judge(case)) for case in one_a_question(PROSE)[-SINGLES:]
        ]
    return (
        f"page: first answer {statistics.median(searches):.1f} s, lights "
        f"{statistics.median(verdicts):.1f} s"
    )


async def terminal_time(school, sign, *arguments):
    started, before = time.monotonic(), len(school.console)
    with school.process(*arguments):
        await until(lambda: re.search(sign, school.console[before:]), 600)
    return f"pinsapa {arguments[0]}: {time.monotonic() - started:.1f} s, start included"


async def pinsapa(options, questions):
    async with staged(options, paced_model()) as school:
        started = time.monotonic()
        with school.process() as process:
            await until(lambda: school.telegram.polls, 600)
            notes = [f"ready after {time.monotonic() - started:.1f} s"]
            await until(lambda: "responde con" in school.console, 600)
            times = await Contender(school, is_original=False).measure(questions, options.only)
            notes.append(await page_times(school, questions[-SINGLES:]))
            notes.append(f"memory {psutil.Process(process.pid).memory_info().rss / 1e9:.2f} GB")
        notes += [
            await terminal_time(school, QUOTE, "busca", questions[-SINGLES - 1]),
            await terminal_time(school, LIGHTS, "juzga", to_judge(PROSE[-1])),
            await terminal_time(school, LIGHTS, "juzga", to_judge(FIGURES[0])),
            f"{school.telegram.floods} flood errors",
        ]
    return times, notes


async def memory(options, questions):
    async with staged(options, LmStudio()) as school:
        with school.process(program=(sys.executable, "-c", _LIFTED)) as process:
            numbers = count()
            for day in range(1, 11):
                for _ in range(DAY // 10):
                    school.telegram.chats.clear()
                    contender = Contender(school, is_original=True)
                    texts = [
                        f"/busca {questions[n // 2 % len(questions)]}"
                        if n % 2
                        else to_judge(GRADED[n // 2 % len(GRADED)])
                        for n in islice(numbers, 10)
                    ]
                    await asyncio.gather(*(contender.ask(text, "") for text in texts))
                    await asyncio.sleep(0.3)
                print(
                    f"after {day * DAY} requests: "
                    f"{psutil.Process(process.pid).memory_info().rss / 1e9:.2f} GB"
                )


async def main(options):
    cases = read_cases(CASES / "held_out" / "questions.jsonl")
    if options.memory:
        cases += read_cases(CASES / "fit" / "questions.jsonl")
    # One question for each article, so that no cache helps.
    by_article = {case["title"]: case["question"] for case in cases if case["title"]}
    questions = list(by_article.values()) if options.wiki else made_up_wiki()[1]
    print(
        f"wiki: {'real articles' if options.wiki else 'made-up articles'}; model: "
        f"{'real' if options.model else 'paced stand-in'}"
    )
    if options.memory:
        return await memory(options, questions)
    if options.model:  # One real server cannot be shared fairly.
        (ours, notes), theirs = (
            await pinsapa(options, questions),
            await baseline(options, questions),
        )
    else:
        (ours, notes), theirs = await asyncio.gather(
            pinsapa(options, questions), baseline(options, questions)
        )
    print(f"{'':28}{'original':>10}{'Pinsapa':>10}")
    for name, seconds in ours.items():
        print(f"{name:28}{theirs[name]:8.1f} s{seconds:8.1f} s{theirs[name] / seconds:7.1f}×")
    return print(*notes, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--wiki")
    parser.add_argument("--model")
    parser.add_argument("--only", choices=("search", "judge"))
    parser.add_argument("--memory", action="store_true")
    asyncio.run(main(parser.parse_args()))
