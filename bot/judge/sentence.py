"""The checks that the model's sentence must pass to stand under the lights."""

import re

from bot.core.errors import EncoderError
from bot.judge.checks.finding import Light
from bot.judge.likeness import lacking
from bot.judge.submission import Submission
from bot.models.chat.completion import Completion
from bot.models.encoders import Encoders
from bot.spanish.lists import word_lists
from bot.spanish.spelling import mend, rarity
from bot.spanish.text import content_words, fold, one_line, sentences, tidy

COMMON = 3  # In rarity. Commoner words, such as "relación", claim nothing by themselves.
MAX_UNSAID = 7  # Words credited to an answer that it does not use. A paraphrase has several.

_LISTS = word_lists(__file__)
_COMMENTARY = " ".join(_LISTS["commentary"].entries)
_TELLS = _LISTS["telling"].either
_SUBJECT = r"(?:(?:el alumno|la respuesta) )?"
_CREDITS = re.compile(rf"{_SUBJECT}{_TELLS}\b(?P<that>(?: \w+)? que)? (?P<what>.*)")
_OMITS = re.compile(rf"\b(?:no {_TELLS}|(?:le )?faltan?|omite|olvida)\b(?: que)? (?P<what>.*)")
_FAULTS = re.compile(
    rf"{_SUBJECT}(?:(?:confunde|invierte|intercambia|se equivoca|solo {_TELLS}"
    r"|no \w{3,}[ae])\b"
    rf"|{_TELLS}\b.*\b(?:pero no|en (?:vez|lugar) de|al reves)\b)"
)
_PRAISES = re.compile(r"\bno .{0,20}\b(?:errore?s?|fallos?|incorrect\w+|fals\w+)\b|falta nada")
_DISOWNS = _LISTS["disowning"].pattern


def first_sentence(completion: Completion) -> str:
    """Empty if it is cut off, or is one of the prompt's examples."""
    found = sentences(tidy(completion.said).replace("*", ""))
    if not found or not (completion.is_whole or found[1:]):
        return ""
    sentence = one_line(found[0]).rstrip(".") + "."
    return "" if any(sent.content == sentence for sent in completion.prompt.messages) else sentence


def _unsaid(what: str, submission: Submission) -> tuple[int, int]:
    """Of the words that the question does not give: how many the answer lacks, and of how many."""
    named = lacking(content_words(what), content_words(submission.question))
    return len(lacking(named, content_words(mend(submission.answer)))), len(named)


def _credit_objection(
    encoders: Encoders, what: str, submission: Submission, *, is_clause: bool
) -> str | None:
    """For a sentence that says what the answer gets right. Only a clause can be true or false."""
    unsaid, _ = _unsaid(what, submission)
    if unsaid > MAX_UNSAID:
        return "repite la solución en vez de comentar la respuesta"
    if not is_clause:
        return None
    if submission.reference and encoders.entailment(submission.reference, what).contradicts > 0.5:
        return "contradice la solución"
    told = f"{submission.question} {mend(submission.answer)}"
    if unsaid and encoders.entailment(told, what).entails < 0.5:
        return "atribuye a la respuesta algo que no dice"
    return None


def _omission_objection(what: str, submission: Submission) -> str | None:
    unsaid, named = _unsaid(what, submission)
    return "echa en falta algo que la respuesta sí dice" if unsaid < 0.4 * named else None


def objection(
    encoders: Encoders, sentence: str, light: Light, submission: Submission
) -> str | None:
    """Only a remark on the answer passes. A claim about the world cannot be checked."""
    plain, given = (
        fold(sentence),
        f"{submission.question} {submission.reference} {submission.answer}",
    )
    if not sentence:
        return "no es una frase entera y propia"
    new = lacking(content_words(sentence)[1:], content_words(f"{given} {_COMMENTARY}"))
    if submission.reference and sum(rarity(word) > COMMON for word in new) > 1:
        return "habla de algo que no está ni en la solución ni en la respuesta"
    if light != "si":
        if _PRAISES.search(plain):
            return "no dice en qué falla la respuesta"
        if omitted := _OMITS.search(plain):
            return _omission_objection(omitted["what"], submission)
        return None if _FAULTS.match(plain) else "no dice en qué falla la respuesta"
    if not (credited := _CREDITS.match(plain)) or _DISOWNS.search(plain):
        return "no dice en qué acierta la respuesta"
    try:
        what = sentence[credited.start("what") :]
        return _credit_objection(encoders, what, submission, is_clause=bool(credited["that"]))
    except EncoderError:
        return "no he podido comprobarla"
