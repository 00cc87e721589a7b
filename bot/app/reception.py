"""All that a front end may use."""

from dataclasses import dataclass
from typing import Protocol

from bot.app.assistant import Assistant
from bot.core.identity import Role
from bot.core.notices import Notices
from bot.core.settings import Settings
from bot.jobs.runner import Runner
from bot.school.door import Door
from bot.school.welfare import Welfare


class Menu(Protocol):
    def __call__(self, role: Role, *, in_group: bool = False) -> list[tuple[str, str]]:
        """Each command that this role may use, and what it does."""


@dataclass(frozen=True, slots=True)
class Reception:
    settings: Settings
    assistant: Assistant
    runner: Runner
    door: Door
    welfare: Welfare
    notices: Notices
    menu: Menu
