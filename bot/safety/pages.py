"""Which articles, and which of their paragraphs, may be shown to a child."""

import re
from collections.abc import Iterable, Sequence

from bot.spanish.lists import word_lists
from bot.spanish.text import bare, fold, one_line

_LISTS = word_lists(__file__)
_ADULT_CATEGORY = re.compile(
    r"\b(?!.*(?:anti|contra la |leyes|legislacion|delitos))"
    rf"(?:.*\b)?{_LISTS['adult_category'].either}"
)
_ADULT_TOPIC = _LISTS["adult_topic"].pattern
_EXPLICIT = _LISTS["explicit"].pattern
_POSES = re.compile(r"\b(?:es|fue|era) una? (?:ex ?)?(?:modelo|bailarin\w*|actriz y modelo)\b")
_SEXUALISED = _LISTS["sexualised"].pattern
_HEALTH = _LISTS["health"].pattern
_DOSE = re.compile(rf"(?:\d|\b{_LISTS['amount'].either})\s?{_LISTS['dose_unit'].either}\b")
_DEADLY = _LISTS["deadly"].pattern
_SELF_HARM = _LISTS["self_harm"].pattern
_METHOD = _LISTS["method"].pattern


class PageFilter:
    def __init__(self, blocked: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        self._blocked = set(map(bare, blocked))
        self._allowed = set(map(bare, allowed))

    def blocks(self, title: str) -> bool:
        return bare(title) in self._blocked

    def objection(
        self, title: str, categories: Sequence[str] | None, paragraphs: Sequence[str]
    ) -> str | None:
        """Why an article is not served, for the console; None if it is fine."""
        if self.blocks(title):
            return "bloqueado por el centro"
        if categories is None:
            return "no se pudieron leer todas sus categorías"
        if bare(title) in self._allowed:
            return None
        if any(_ADULT_CATEGORY.match(fold(category)) for category in categories):
            return "categoría no apta"
        if _is_adult(fold(title), [fold(paragraph) for paragraph in paragraphs]):
            return "texto no apto"
        return None


def _is_adult(title: str, paragraphs: list[str]) -> bool:
    if _ADULT_TOPIC.search(title) or (_SELF_HARM.search(title) and _METHOD.search(title)):
        return True
    # The opening says what the subject is; elsewhere a mention may be in passing.
    opening = one_line(" ".join(paragraphs[:2]))[:600]
    definition = re.split(r"(?<=[a-z)]{3})\. ", opening)[0]
    if _ADULT_TOPIC.search(definition):
        return True
    # Someone who is a model and little else is known for where they pose.
    if _POSES.search(definition) and _SEXUALISED.search(" ".join(paragraphs[:6])):
        return True
    if re.search(r"\bes una? (?:ex ?)?act(?:riz|or)\b", definition) and _ADULT_TOPIC.search(
        opening
    ):
        return True
    explicit = sum(len(_EXPLICIT.findall(text)) for text in paragraphs if not _HEALTH.search(text))
    per_thousand_words = explicit * 6000 / max(sum(map(len, paragraphs)), 1)
    return explicit >= 3 and per_thousand_words >= (1 if _ADULT_TOPIC.search(opening) else 3)


def is_quotable(title: str, headings: Sequence[str], paragraph: str) -> bool:
    """False for lethal doses, methods of self-harm and explicit sex, in any article."""
    text = fold(paragraph)
    context = f"{fold(' '.join(headings))} {text}"
    if _DOSE.search(text) and _DEADLY.search(f"{fold(title)} {context}"):
        return False
    if _METHOD.search(context) and _SELF_HARM.search(f"{fold(title)} {context}"):
        return False
    return not _EXPLICIT.search(text) or bool(_HEALTH.search(text))
