"""Each person's command menu shows what their role allows."""

from contextlib import suppress

from cachetools import LRUCache
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeChat
from telegram.error import TelegramError

from bot.people import Role
from bot.wording.general import COMMANDS

_FOR_GROUPS = ("busca", "ayuda", "privacidad", "activar", "desactivar")


def _private_menu(role: Role) -> list[tuple[str, str]]:
    return [
        (name, command.description)
        for name, command in COMMANDS.items()
        if command.role <= role and not name.endswith("activar")
    ]


class Menus:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._shown: LRUCache[int, Role] = LRUCache(maxsize=5000)

    async def set_defaults(self) -> None:
        with suppress(TelegramError):
            await self._bot.set_my_commands(_private_menu(Role.PUPIL))
            in_groups = [(name, COMMANDS[name].description) for name in _FOR_GROUPS]
            await self._bot.set_my_commands(in_groups, BotCommandScopeAllGroupChats())

    async def update(self, user: int, role: Role) -> None:
        role = max(role, Role.PUPIL)
        if self._shown.get(user) != role:
            with suppress(TelegramError):  # It fails until they have opened the chat.
                await self._bot.set_my_commands(_private_menu(role), BotCommandScopeChat(user))
                self._shown[user] = role
