"""Each person's command menu shows what their role allows."""

from contextlib import suppress

from cachetools import LRUCache
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeChat
from telegram.error import TelegramError

from bot.people import Role
from bot.routing.commands import menu


class Menus:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._shown: LRUCache[int, Role] = LRUCache(maxsize=5000)

    async def set_defaults(self) -> None:
        with suppress(TelegramError):
            await self._bot.set_my_commands(menu(Role.PUPIL))
            in_groups = menu(Role.TEACHER, in_group=True)
            await self._bot.set_my_commands(in_groups, BotCommandScopeAllGroupChats())

    async def update(self, user: int, role: Role) -> None:
        role = max(role, Role.PUPIL)
        if self._shown.get(user) != role:
            with suppress(TelegramError):  # It fails until they have opened the chat.
                await self._bot.set_my_commands(menu(role), BotCommandScopeChat(user))
                self._shown[user] = role
