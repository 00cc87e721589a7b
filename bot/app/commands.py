"""The commands and buttons that stand above every feature: help, cancelling and erasure."""

from collections.abc import Sequence

from bot.app import privacy, wording
from bot.core.errors import StaleError
from bot.core.identity import STRANGER, Role
from bot.core.reply import Reply
from bot.core.settings import Settings
from bot.jobs.dialogs import Dialogs, Leave
from bot.jobs.feature import Command, Decision, Feature, Press, Stop, Turn
from bot.jobs.job import Again, Cancel, Job, JobAction, Resend, Work
from bot.jobs.runner import Runner
from bot.jobs.stored import Jobs
from bot.school.people import People


class General:
    def __init__(
        self,
        others: Sequence[Feature],
        settings: Settings,
        people: People,
        jobs: Jobs,
        dialogs: Dialogs,
        runner: Runner,
    ) -> None:
        self._settings = settings
        self._people = people
        self._jobs = jobs
        self._dialogs = dialogs
        self._runner = runner
        own = Feature(
            commands={
                "cancelar": Command(
                    Role.PUPIL, self._cancel, "Cancelar lo empezado", in_groups=True
                ),
                "ayuda": Command(Role.PUPIL, self._welcome, "Qué sé hacer", in_groups=True),
                "privacidad": Command(
                    Role.STRANGER, self._privacy, "Qué pasa con tus datos", in_groups=True
                ),
                "olvidame": Command(Role.STRANGER, self._offer_erasure, "Borrar tus datos"),
            },
            synonyms={"start": "ayuda", "help": "ayuda", "privacy": "privacidad"},
            presses=[
                Press(Leave, Role.GUEST, self._leave_dialog),
                Press(wording.Forget, Role.GUEST, self._forget),
                Press(Cancel, Role.GUEST, self._stop),
                Press(Again, Role.GUEST, self._again),
                Press(Resend, Role.TEACHER, self._owned),
            ],
        )
        self.features = [*others, own]

    def menu(self, role: Role, *, in_group: bool = False) -> list[tuple[str, str]]:
        return [
            (name, command.description)
            for feature in self.features
            for name, command in feature.commands.items()
            if command.role <= role and (command.in_groups or not in_group)
        ]

    async def _welcome(self, turn: Turn) -> Reply:
        parts = [f.introduction(turn.person) for f in self.features if f.introduction]
        return wording.welcome(list(filter(None, parts)), self.menu(turn.person.role))

    async def _privacy(self, turn: Turn) -> Reply:
        return privacy.notice(self._settings, turn.incoming.login)

    async def _offer_erasure(self, turn: Turn) -> Reply:
        if turn.person.id == STRANGER.id:
            return wording.NOTHING_TO_ERASE
        return wording.confirm_erasure(turn.person.role)

    async def _forget(self, turn: Turn, _: wording.Forget) -> Stop:
        person = turn.person
        erase = (
            self._people.erase_all_but_access if person.role == Role.ADMIN else self._people.erase
        )
        await erase(person.id)
        return Stop(wording.erased(turn.incoming.login, person.role), person=person.id)

    async def _leave_dialog(self, turn: Turn, _: Leave) -> Reply:
        await self._dialogs.close(turn.person.id)
        return wording.CANCELLED

    async def _cancel(self, turn: Turn) -> Reply | Stop:
        """The open dialog if there is one, else whatever is running."""
        if await self._dialogs.close(turn.person.id):
            return wording.CANCELLED
        if await self._jobs.is_running_for(turn.person.id):
            return Stop(wording.CANCELLED, person=turn.person.id)
        return wording.NOTHING_TO_CANCEL

    async def _owned(self, turn: Turn, action: JobAction) -> Job[Work]:
        job = await self._runner.owned(turn.person.id, action.job)
        if self._runner.kinds[job.work.kind].is_for_staff and not turn.person.is_staff:
            raise StaleError
        return job

    async def _stop(self, turn: Turn, action: Cancel) -> Stop:
        if (job := await self._owned(turn, action)).state != "running":
            raise StaleError
        return Stop(None, job=job.id)

    async def _again(self, turn: Turn, action: Again) -> Decision:
        job = await self._owned(turn, action)
        if not (again := self._runner.kinds[job.work.kind].again):
            raise StaleError
        return await again(turn, job)
