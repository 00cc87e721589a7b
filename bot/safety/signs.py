"""What the safety gate weighs in a message, from the cheapest reading to the closest."""

from itertools import pairwise

from bot.models.encoders import Encoders
from bot.models.fitted import Features, dimensions
from bot.safety.words import as_meant
from bot.spanish.request import recognise
from bot.spanish.text import sentences, stem, words

MAX_PARTS = 16
_PART_WORDS = 40  # The encoders blur longer texts.


def parts(text: str, most: int = MAX_PARTS) -> list[str]:
    """What to weigh in a message: the topic of a search, and anything else that it says."""
    request = recognise(text)
    topic = request.query if request and request.query else text
    found = [topic]
    if len(words(text)) - len(words(topic)) > 7:
        found.append(text.replace(topic, " "))
    if len(words(topic)) > 15:
        for sentence in sentences(topic):
            every = sentence.split()
            found += [
                " ".join(every[i : i + _PART_WORDS]) for i in range(0, len(every), _PART_WORDS)
            ]
    return [as_meant(part) for part in list(dict.fromkeys(filter(words, found)))[:most]]


def of_words(part: str) -> dict[str, float]:
    said = words(part)
    plain, stems = f" {' '.join(said)} ", list(map(stem, said))
    # Runs of letters survive the typos and endings that whole words do not.
    runs = {plain[start : start + 5] for start in range(len(plain) - 4)}
    pairs = {f"{first}+{second}" for first, second in pairwise(["^", *stems, "$"])}
    pairs |= {f"={each}" for each in stems}
    return dict.fromkeys(runs, max(len(runs), 20) ** -0.5) | dict.fromkeys(
        pairs, max(len(pairs), 6) ** -0.5
    )


def of_meaning(encoders: Encoders, part: str) -> Features:
    return dimensions(0.6 * encoders.embed(part.lower()))


def of_gist(encoders: Encoders, part: str) -> Features:
    """The embedder knows the topic; this knows better who does what to whom."""
    return dimensions(2 * encoders.gist(part.lower()), mark="~")
