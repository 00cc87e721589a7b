"""The start-up step that the bot and the terminal jobs share."""

from bot.core.tasks import in_daemon_thread
from bot.models.encoders import Encoders
from bot.spanish.spelling import vocabulary


async def finish_loading(encoders: Encoders) -> None:
    await in_daemon_thread(vocabulary)
    await in_daemon_thread(encoders.prepare)
