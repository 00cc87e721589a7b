"""Who gets a message that is no call for help: a button's, a command's or a dialog's feature."""

import logging
import re
from collections.abc import Sequence

from bot.app import wording
from bot.core.errors import StaleError
from bot.core.identity import Role
from bot.core.reply import Reply
from bot.jobs.feature import Command, Conversation, Decision, Feature, Turn
from bot.safety.concern import FOR_CONSOLE, Unfit
from bot.safety.wording import refusal
from bot.school.door import Door
from bot.school.limits import TOO_FAST, PupilLimits
from bot.school.senders import Senders
from bot.school.wording import groups, invitations, members
from bot.spanish.request import is_request
from bot.spanish.text import fold

log = logging.getLogger("pinsapa.seguridad")

_TYPED = re.compile(r"\s*+/(\w++)(?:@\w++)?:?(.*)", re.DOTALL)
_LINK = re.compile(r"(?:[a-z]{1,20}_)?[0-9a-f]{16,}")


def is_for_us(turn: Turn) -> bool:
    return turn.incoming.is_addressed or bool(turn.group_class and is_request(turn.text))


class Router:
    def __init__(
        self, features: Sequence[Feature], senders: Senders, door: Door, limits: PupilLimits
    ) -> None:
        self._commands = {name: c for each in features for name, c in each.commands.items()}
        self._synonyms = {other: name for each in features for other, name in each.synonyms.items()}
        self._presses = {press.action.verb: press for each in features for press in each.presses}
        conversations = [each.conversation for each in features if each.conversation]
        self._conversations = sorted(conversations, key=lambda each: not each.takes)
        self._senders = senders
        self._door = door
        self._limits = limits

    def split(self, message: str) -> tuple[str, str]:
        """The command's name, empty if there is none, and the text after it."""
        if not (typed := _TYPED.fullmatch(message)):
            return "", message
        return self._synonyms.get(name := fold(typed[1]), name), typed[2].strip()

    def _link(self, turn: Turn, name: str) -> str | None:
        """What a link into the bot carries: an invitation, or a button's action."""
        is_start = name == "ayuda" and turn.incoming.login.channel == "telegram"
        is_link = is_start and not turn.incoming.group and _LINK.fullmatch(turn.text)
        return turn.text if is_link else None

    async def _conversation(self, turn: Turn) -> Conversation | None:
        for conversation in self._conversations:
            if not conversation.takes or await conversation.takes(turn):
                return conversation
        return None

    def grades(self, name: str) -> bool:
        return name in self._commands and self._commands[name].skips_gate

    async def skips_gate(self, turn: Turn, name: str) -> bool:
        if self._link(turn, name):
            return True
        if not turn.person.is_staff or (not name and turn.incoming.kind != "text"):
            return False
        taker = self._commands.get(name) if name else await self._conversation(turn)
        return bool(taker and taker.skips_gate)

    async def route(self, turn: Turn, name: str, unfit: Unfit | None) -> Decision:
        incoming, command = turn.incoming, self._commands.get(name)
        if incoming.action:
            return await self._press(turn, incoming.action)
        if link := self._link(turn, name):
            return await self._follow(turn, link)
        if not is_for_us(turn) or (name and not command and incoming.group):
            return None  # A group's chatter, or another bot's command.
        if incoming.group and not (turn.person.is_staff or self._limits.may_post(incoming.login)):
            return TOO_FAST if self._limits.should_warn(incoming.login) else None
        if turn.person.role < Role.PUPIL and not self._limits.may_knock(incoming.login):
            return None
        if incoming.kind == "edit":
            return None if incoming.group or turn.person.role < Role.PUPIL else wording.EDITED
        if denial := await self._denial(turn, command):
            return denial
        turn = await self._senders.enrol(turn, turn.group_class)
        if unfit and (command.refuses_unfit if command else not name):
            log.info("petición rechazada: %s", FOR_CONSOLE[unfit])
            return refusal(unfit)
        if not command:
            conversation = None if name else await self._conversation(turn)
            return await conversation.handler(turn) if conversation else wording.UNKNOWN_COMMAND
        decision = await command.handler(turn)
        if isinstance(decision, Reply) and not command.in_groups:
            return decision.privately()
        return decision

    async def _denial(self, turn: Turn, command: Command | None) -> Reply | None:
        person, incoming = turn.person, turn.incoming
        needed = command.role if command else Role.PUPIL
        if person.role >= needed or (
            command and command.is_for_coordinator and person.is_coordinator
        ):
            return None
        if needed >= Role.TEACHER and incoming.is_anonymous:
            return groups.ANONYMOUS
        if needed >= Role.TEACHER and (incoming.group or person.role >= Role.PUPIL):
            return wording.only_for(needed)
        if incoming.group:
            return groups.INACTIVE
        was_removed = await self._door.was_removed(incoming.login)
        return invitations.for_stranger(
            incoming.login, members.WAS_REMOVED if was_removed else None
        )

    async def _press(self, turn: Turn, token: str, *, by_link: bool = False) -> Decision:
        verb, _, arguments = token.partition(":")
        press = self._presses.get(verb)
        if not press or turn.person.role < press.role or (by_link and not press.by_link):
            raise StaleError
        try:
            action = press.action.parse(arguments)
        except ValueError as error:
            raise StaleError from error
        return await press.handler(await self._senders.enrol(turn, turn.group_class), action)

    async def _follow(self, turn: Turn, link: str) -> Decision:
        incoming = turn.incoming
        if "_" in link:
            return await self._press(turn, link.replace("_", ":"), by_link=True)
        preface: str | None = invitations.NOT_VALID
        if invitation := await self._door.invitation(link, "telegram"):
            joined = (await self._door.enter(invitation, incoming.login, incoming.name)).joined
            preface = invitations.joined(joined) if joined else None
        turn = await self._senders.identify(incoming, "")
        if turn.person.role < Role.PUPIL:
            return invitations.for_stranger(incoming.login, preface)
        welcome = await self._commands["ayuda"].handler(turn)
        return welcome.after(preface) if preface and isinstance(welcome, Reply) else welcome
