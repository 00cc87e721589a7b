"""Tell a question about the article under discussion from a new one."""

import re

from bot.search.question import Question, bare_title
from bot.spanish.lists import word_lists
from bot.spanish.text import WORD, bare, names

FOLLOW_UP_SECONDS = 1800

_LISTS = word_lists(__file__)
_CONTINUES = re.compile(r"(?:vale |ok )?(?:y|e|pero|entonces)\b")
_ASPECT = re.compile(rf"(?:l[oa]s? |el )?{_LISTS['aspect'].either}")
_PRONOUN = re.compile(rf"(?i)\b{_LISTS['pronoun'].either}\b")
_VERB = re.compile(rf"\w*(?:[óé]|ron|ía|ían|aba|aban)|{_LISTS['common_verb'].either}")


def _refers_back(question: Question) -> bool:
    """As "¿dónde nació su padre?" does, and "los volcanes y sus partes" does not."""
    pronoun = _PRONOUN.search(question.text)
    before = WORD.findall(question.text[: pronoun.start()].lower()) if pronoun else None
    return before is not None and all(
        _VERB.fullmatch(w) or w not in question.keywords for w in before
    )


def has_own_topic(question: Question, title: str) -> bool:
    if set(names(question.text)) - question.named_in(title):
        return True
    defines = question.is_defining and question.wants != "topic"
    return defines and not (question.named_in(title) or _refers_back(question))


def follows_up(text: str, title: str) -> bool:
    question = Question.typed(text)
    if _CONTINUES.match(bare(text)) or _ASPECT.fullmatch(bare(text)):
        return True
    if has_own_topic(question, title):
        return False
    ends_in_verb = any(map(_VERB.fullmatch, WORD.findall(question.text.lower())[-1:]))
    is_question = question.wants != "topic"
    return _refers_back(question) or (
        is_question and bool(ends_in_verb or question.named_in(title))
    )


def asks_for_more(text: str) -> bool:
    return bool(
        re.fullmatch(
            r"(?:y |dime |cuentame |quiero saber )?(?:que |algo )?mas|sigue",
            bare(text),
        )
    )


def same_of_another(text: str, last_question: str, title: str) -> str | None:
    """After "capital de Francia", "¿y de Italia?" is "capital de Italia"."""
    other = re.fullmatch(r"y (?:l[oa]s? |el )?(de|del|en) (?!su )(.+)", bare(text))
    subject = bare(bare_title(title))
    if other and bare(last_question).endswith(f" {other[1]} {subject}"):
        return bare(last_question).removesuffix(subject) + other[2]
    return None


def standalone(text: str, title: str) -> str:
    """A follow-up as a search of its own."""
    text = re.sub(r"(?i)^\W*(?:y|e|pero|entonces)\b\W*", "", text).strip(" ¿?")
    question = Question.typed(text)
    is_whole = question.named_in(title) or has_own_topic(question, title)
    return text if is_whole else f"{text} {bare_title(title)}".strip()
