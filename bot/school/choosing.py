"""Which class a teacher means."""

from bot.core.errors import PinsapaError
from bot.jobs.feature import Turn
from bot.school.classes import Classes, SchoolClass, called
from bot.school.wording import classes as wording


async def meant(classes: Classes, turn: Turn, name: str = "") -> list[SchoolClass]:
    """One if it is plain, or else those to choose from: none for a new name."""
    own = await classes.of(turn.person.id, teaching=True)
    managed = await classes.managed_by(turn.person)
    if name:
        return called(name, own) or called(name, managed)
    if turn.group_class is None:
        return own if len(own) == 1 else managed
    if here := [each for each in managed if each.id == turn.group_class]:
        return here
    raise PinsapaError(wording.others_group(await classes.teachers(turn.group_class)))


async def existing(classes: Classes, turn: Turn, name: str = "") -> list[SchoolClass]:
    if found := await meant(classes, turn, name):
        return found
    raise PinsapaError(wording.unknown(name, await classes.managed_by(turn.person)))
