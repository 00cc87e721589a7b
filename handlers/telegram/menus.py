"""Each person's command menu shows what their role allows."""

from contextlib import suppress

from cachetools import LRUCache
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeChat
from telegram.error import TelegramError

from bot.app.reception import Menu
from bot.core.identity import Role


class Menus:
    def __init__(self, bot: Bot, menu: Menu) -> None:
        self._bot = bot
        self._menu = menu
        self.commands = frozenset(name for name, _ in menu(Role.ADMIN))
        self._shown: LRUCache[int, Role] = LRUCache(maxsize=5000)

    async def set_defaults(self) -> None:
        with suppress(TelegramError):
            await self._bot.set_my_commands(self._menu(Role.PUPIL))
            in_groups = self._menu(Role.TEACHER, in_group=True)
            await self._bot.set_my_commands(in_groups, BotCommandScopeAllGroupChats())

    async def update(self, user: int, role: Role) -> None:
        role = max(role, Role.PUPIL)
        if self._shown.get(user) != role:
            with suppress(TelegramError):  # It fails until they have opened the chat.
                await self._bot.set_my_commands(self._menu(role), BotCommandScopeChat(user))
                self._shown[user] = role
