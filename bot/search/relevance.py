"""Whether an article is about what was asked."""

import re

from bot.search.article import Article
from bot.search.question import Question
from bot.spanish.text import stem


def subject_words(question: Question, article: Article) -> set[str]:
    """The keywords that name the article's subject, under any of its names."""
    named = {word for name in (article.title, *article.aliases) for word in question.named_in(name)}
    opening = article.sentences[0].text if article.sentences else ""
    subject = re.split(r"\b(?:es|son|fue|fueron|era|eran) (?:un|una|el|la|los|las)\b", opening)
    return named | (question.named_in(subject[0]) if len(subject) > 1 else set())


def irrelevance(question: Question, article: Article) -> str | None:
    """Why an article is beside the point, for the console; None if it may answer."""
    if article.is_disambiguation or not article.sentences:
        return "no tiene texto que citar"
    if subject_words(question, article):
        return None
    if len(question.weights) == 1:
        return "solo menciona el tema de pasada"
    present = frozenset().union(*(sentence.stems for sentence in article.sentences))
    found = {word for word in question.weights if stem(word) in present}
    return None if question.share(found) > 0.8 else "no trata de lo que se pregunta"
