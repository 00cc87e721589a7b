"""Who needs help, and what is not searched. Scores are log-odds, and above zero means yes."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from bot.core.errors import EncoderError
from bot.models.encoders import Encoders
from bot.models.fitted import Features, fitted
from bot.safety import signs
from bot.safety.concern import Assessment, Call, Distress, Unfit
from bot.safety.words import as_meant, certain_distress, is_telling, named_unfit

Kind = TypeVar("Kind", Distress, Unfit)

MAX_CHARACTERS = 8192  # Two whole Telegram messages; a search is refused far sooner.
WORTH_A_CLOSE_READING = -6  # Most questions score lower, and are spared a twentieth of a second.
UNSURE = -3
PLAIN = 2  # In a group's own chatter, a wrong guess would be an intrusion.


@dataclass(frozen=True, slots=True)
class _Reading:
    found: Features
    distress: float
    unfit: float

    @classmethod
    def of(cls, depth: str, found: Features) -> "_Reading":
        scores = (fitted(f"{name}_by_{depth}").score(found) for name in ("distress", "unfit"))
        return cls(found, *scores)

    def tempered(self, other: "_Reading") -> "_Reading":
        """Alone, the closest reading is erratic on topics that it has never met."""
        distress, unfit = (self.distress + other.distress) / 2, (self.unfit + other.unfit) / 2
        return _Reading(self.found, distress, unfit)

    def kind(self, kinds: type[Kind]) -> Kind:
        return max(kinds, key=lambda kind: fitted(f"kind_{kind}").score(self.found))

    def call(self, kind: Distress | None = None) -> Assessment:
        is_for_another = fitted("for_another").score(self.found) > 0
        return Assessment(Call(kind or self.kind(Distress), is_for_another))


def _read(encoders: Encoders | None, part: str) -> _Reading:
    """As closely as it deserves, with whichever encoders are loaded."""
    reading = _Reading.of("words", signs.of_words(part))
    with suppress(EncoderError):
        if encoders:
            reading = _Reading.of("meaning", {**reading.found, **signs.of_meaning(encoders, part)})
            if max(reading.distress, reading.unfit) > WORTH_A_CLOSE_READING:
                close = _Reading.of("gist", {**reading.found, **signs.of_gist(encoders, part)})
                reading = close.tempered(reading)
    return reading


def assess(encoders: Encoders | None, text: str, most_parts: int = signs.MAX_PARTS) -> Assessment:
    meant = as_meant(text := text[:MAX_CHARACTERS])
    if not (readings := [_read(encoders, part) for part in signs.parts(text, most_parts)]):
        return Assessment()
    gravest = max(readings, key=lambda reading: reading.distress)
    line = UNSURE if is_telling(meant) else 0
    if (certain := certain_distress(meant)) or gravest.distress > line:
        return gravest.call(certain)
    worst = max(readings, key=lambda reading: reading.unfit)
    unfit = named_unfit(meant) or (worst.kind(Unfit) if worst.unfit > 0 else None)
    if unfit and gravest.distress > max(UNSURE, worst.unfit - 3):
        return gravest.call()  # A victim uses an offender's words, and must not be refused.
    return Assessment(unfit=unfit, is_unsure=gravest.distress > UNSURE)


def overhear(text: str) -> Assessment:
    """For what was not said to the bot: only a plain call counts."""
    reading = _read(None, meant := as_meant(text[:MAX_CHARACTERS]))
    certain, line = certain_distress(meant), -1 if is_telling(meant) else PLAIN
    return reading.call(certain) if certain or reading.distress > line else Assessment()
