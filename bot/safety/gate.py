"""Who needs help, and what is not searched: by words first, then by meaning."""

from bot.errors import EmbeddedModelError
from bot.language.fitted import Features, dimensions, fitted
from bot.language.models import Models
from bot.language.text import sentences, stem, words
from bot.safety.concern import Concern, Distress, Unfit
from bot.safety.words import HINTS, TOPICS, as_meant, certain_concern
from bot.search.request import recognise

_MAX_CHARACTERS = 8192  # Two whole Telegram messages; a search is refused far sooner.
_PART_WORDS = 40  # The embedder blurs longer texts.


def features(models: Models, meant: str) -> Features:
    said = words(meant)
    plain = f" {' '.join(said)} "
    # Runs of letters survive the typos and endings that whole words do not.
    runs = {plain[start : start + 5] for start in range(len(plain) - 4)} | set(map(stem, said))
    hints = [name for name, hint in HINTS.items() if hint.search(plain)]
    topics = [name for name, topic in TOPICS.items() if topic.search(plain)]
    both = [f"{hint}+sensitive" for hint in hints if topics]
    return (
        dimensions(models.embed(meant.lower()))
        | dict.fromkeys(runs, max(len(runs), 20) ** -0.5)
        | {
            f"?{name}": 0.35
            for name in (*hints, *topics, *both, *(["sensitive"] if topics else []))
        }
    )


def parts(text: str) -> list[str]:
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
    return [as_meant(part) for part in dict.fromkeys(found)][:16]


def by_words(text: str) -> Concern | None:
    return certain_concern(as_meant(text))


def assess(models: Models, text: str) -> Concern | None:
    """With no embedder only the words count, and the caller must not search."""
    certain = by_words(text := text[:_MAX_CHARACTERS])
    if isinstance(certain, Distress):
        return certain
    try:
        weighed = [features(models, part) for part in parts(text) if words(part)]
    except EmbeddedModelError:
        return certain
    for found in weighed:
        distress, unfit = fitted("distress").score(found), fitted("unfit").score(found)
        if distress > max(0, unfit if certain else unfit - 1):  # A near tie goes to help.
            return max(Distress, key=lambda kind: fitted(f"kind_{kind}").score(found))
        if unfit > 0 and not certain:
            certain = max(Unfit, key=lambda kind: fitted(f"kind_{kind}").score(found))
    return certain
