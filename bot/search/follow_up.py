"""Tell a question about the article under discussion from a new one."""

import re

from bot.language.text import names, words
from bot.search.question import Question, bare_title

_REFERS_BACK = re.compile(
    r"^(?:y|e|pero|entonces|vale y)\b|\b(?:su|sus|ella|ellos|eso|esa|ese|alli)\b"
)
_ENDS_IN_VERB = re.compile(
    r"(?:[óé]|ron|ía|ían|aba|aban|\b(?:es|son|era|fue|hizo|tuvo|tiene|tienen|mide|pesa|está|están|sirve|sirven|vive|viven|come|comen|pasa|funciona|ocurre|forma|llama|hay|por qué))\W*$"
)


def has_own_topic(question: Question, title: str) -> bool:
    named = set(names(question.text)) - question.named_in(title)
    is_new_definition = (
        question.is_defining and question.wants != "topic" and not question.named_in(title)
    )
    return bool(named) or (is_new_definition and not re.search(r"\b(su|sus|eso)\b", question.text))


def follows_up(text: str, title: str) -> bool:
    question = Question.typed(text)
    if _REFERS_BACK.search(" ".join(words(text))):
        return True
    if question.wants == "topic" or has_own_topic(question, title):
        return False
    return bool(question.named_in(title)) or bool(_ENDS_IN_VERB.search(question.text.lower()))


def standalone(text: str, title: str) -> str:
    """A follow-up as a search of its own."""
    text = re.sub(r"(?i)^\W*(?:y|e|pero|entonces)\b\W*", "", text).strip(" ¿?")
    question = Question.typed(text)
    is_whole = question.named_in(title) or has_own_topic(question, title)
    return text if is_whole else f"{text} {bare_title(title)}".strip()
