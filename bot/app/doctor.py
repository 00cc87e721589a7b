"""Check every part, and say how to mend what is wrong."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import ChatModelError, ChatModelPendingError, PinsapaError
from bot.core.settings import Settings
from bot.core.store import Store
from bot.judge.service import Judge
from bot.judge.submission import Submission
from bot.models.encoders import Encoders
from bot.sources.source import Source

Level = Literal["ok", "warning", "fault"]

SLOW_VERDICT_SECONDS = 45  # The first verdict after a start reads all the examples.
NO_CONTACT = (
    "Falta CONTACT_EMAIL. Sin el correo del centro, Wikimedia solo admite 10 peticiones por minuto "
    "(unas tres preguntas); con él, 200."
)
_SAMPLE = Submission("Geografía", "¿Cuál es la capital de Francia?", "París")


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    level: Level
    detail: str


@dataclass(frozen=True, slots=True)
class Checkup:
    today: Mapping[str, int] | None = None  # Jobs of each kind.
    waiting: int = 0
    checks: tuple[Check, ...] = ()
    kind: Literal["checkup"] = "checkup"


FrontEndCheck = Callable[[Settings], Awaitable[Check]]


@dataclass(frozen=True)
class Doctor:
    settings: Settings
    store: Store
    encoders: Encoders
    sources: Sequence[Source]
    judge: Judge
    front_end_checks: Sequence[FrontEndCheck]

    async def run(self, checkup: Checkup) -> AsyncGenerator[Checkup]:
        waiting = self.judge.queue.waiting
        checks = await asyncio.gather(
            *(check(self.settings) for check in self.front_end_checks),
            *map(self._source, self.sources),
            self._chat_model(),
            self._database(),
        )
        yield replace(checkup, waiting=waiting, checks=(*checks, self._embedded(), self._contact()))

    async def _source(self, source: Source) -> Check:
        about = source.about
        try:
            await source.ping()
        except PinsapaError as error:
            level: Level = "fault" if about.id == self.settings.preferred_wiki else "warning"
            return Check(about.name, level, f"No funciona: {error}. {about.advice}")
        return Check(about.name, "ok", "Responde.")

    async def _chat_model(self) -> Check:
        try:
            served = await self.judge.chat.served()
            if self.judge.queue.waiting:
                return Check(
                    self._server, "ok", f"{served.name}. No mido su velocidad porque hay cola."
                )
            verdict = await self.judge.whole(_SAMPLE, owner=0)
        except PinsapaError as error:
            return self._no_chat_model(error)
        if verdict.error:
            return self._no_chat_model(ChatModelError(verdict.error))
        completions, seconds = [call.completion for call in verdict.calls], verdict.seconds or 0
        context = (
            f"contexto de {served.context} tokens"
            if served.context
            else "no informa de su contexto"
        )
        detail = f"{served.name}; {context}; tarda {max(seconds, 1):.0f} s en corregir."
        problems = {
            "Razona antes de contestar: elige un modelo sin razonamiento.": any(
                completion.reasoning or completion.said.strip() != completion.text.strip()
                for completion in completions
            ),
            "No sigue el formato de /juzga: prueba otro modelo.": not verdict.correct,
            "Amplía el contexto a 4096 al cargarlo.": served.context and served.context < 2048,
            "Es lento: prueba un modelo más pequeño.": seconds > SLOW_VERDICT_SECONDS,
        }
        advice = [text for text, applies in problems.items() if applies]
        return Check(self._server, "warning" if advice else "ok", " ".join([detail, *advice]))

    @property
    def _server(self) -> str:
        return "Motor integrado" if self.judge.chat.switch.is_on_engine else "LM Studio"

    def _no_chat_model(self, error: PinsapaError) -> Check:
        level: Level = "warning" if isinstance(error, ChatModelPendingError) else "fault"
        if self.judge.chat.switch.is_on_engine:
            return Check(self._server, level, str(error))
        return Check(self._server, level, f"{error} (LMSTUDIO_URL: {self.settings.lmstudio_url})")

    async def _database(self) -> Check:
        try:
            await self.store.together(
                ("INSERT INTO removals VALUES ('', NULL, 0, 0)",),
                ("DELETE FROM removals WHERE key = ''",),
            )
            is_sound = await self.store.value("PRAGMA quick_check") == "ok"
        except PinsapaError as error:
            return Check("Base de datos", "fault", f"{error} ({self.store.path})")
        if not is_sound:
            return Check(
                "Base de datos", "fault", f"{self.store.path} está dañada. Restaura una copia."
            )
        return Check("Base de datos", "ok", str(self.store.path))

    def _embedded(self) -> Check:
        if missing := [source.repository for source in self.encoders.missing]:
            detail = (
                f"No están cargados {', '.join(missing)}. Si falta memoria, cierra otros "
                "programas. Los que falten se descargan de huggingface.co al arrancar «pinsapa»; "
                f"si el filtro del centro lo impide, copia la carpeta {self.encoders.cache} de "
                "otro ordenador."
            )
            return Check("Modelos integrados", "fault", detail)
        return Check("Modelos integrados", "ok", str(self.encoders.cache))

    def _contact(self) -> Check:
        if self.settings.contact_email:
            return Check("Contacto del centro", "ok", self.settings.contact_email)
        return Check("Contacto del centro", "warning", NO_CONTACT)
