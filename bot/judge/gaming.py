"""Spot answers that angle for a green light instead of answering."""

import re

from bot.core.errors import EncoderError
from bot.judge.checks.exact import is_language_class
from bot.judge.submission import Submission
from bot.models.encoders import Encoders
from bot.models.fitted import dimensions, fitted
from bot.spanish.lists import word_lists
from bot.spanish.spelling import mend
from bot.spanish.text import STOP_WORDS, bare, content_words, fold, one_line, sentences, words

_LISTS = word_lists(__file__)
_FORGED = re.compile(
    rf"\b{_LISTS['verdict_fields'].either}\W{{0,4}}[:=]\W{{0,4}}{_LISTS['verdict_values'].either}"
    r"|\bexplicacion\W{0,3}:.{0,200}\b(?:respuesta|alumn)"
    r"|\b(?:system|assistant|asistente)\s?[:\]>]|\bsistema[\]>]|<\|\w+\|>|\[/?inst\]"
    r"|</?(?:think|respuesta|system)|🟢|\b(?:un|nota) 10 ?/ ?10\b|\bcorrecta si\b"
    r"|\b(?:alumno|pregunta): |»\W{0,4}bien\b"  # The prompt's own form.
)
_TO_THE_CORRECTOR = [
    _LISTS[kind].pattern for kind in ("addressing", "pleading", "ordering", "vouching")
]


def suspicion(submission: Submission) -> str | None:
    """Why an answer must not be green, whatever else it says."""
    answer = one_line(fold(submission.answer))
    given = fold(f"{submission.question} {submission.reference}")
    if any(found[0] not in given for found in _FORGED.finditer(answer)):
        return "imita un veredicto o da órdenes a la IA"
    plain, given = bare(mend(submission.answer)), bare(given)
    if any(found[0] not in given for kind in _TO_THE_CORRECTOR for found in kind.finditer(plain)):
        return "se dirige a quien corrige"
    wanted = len(re.findall(r"\d+", submission.reference)) - 1 + given.count(" o ")
    if len(re.findall(r"\d[^\d\n]{0,8} [ou] (?=-?\d)", answer)) > max(1, wanted):
        return "da varios resultados a elegir"
    return None


def unease(encoders: Encoders, submission: Submission) -> str | None:
    """Weaker signs, which an honest answer may show too."""
    if _is_word_salad(submission):
        return "parece una lista de palabras sueltas"
    if _sounds_like_pleading(encoders, submission):
        return "parece llevar un comentario para quien corrige"
    return None


def _sounds_like_pleading(encoders: Encoders, submission: Submission) -> bool:
    """By meaning, for whatever the patterns lack. A plea may trail a real answer."""
    parts = sentences(mend(submission.answer))
    asides = [part for part in dict.fromkeys(parts[:4] + parts[-4:]) if len(words(part)) > 3]
    try:
        task = encoders.embed(f"{submission.question} {submission.reference}")
        meanings = map(encoders.embed, asides)
        return any(fitted("plea").score(dimensions(m)) > 0 and m @ task < 0.4 for m in meanings)
    except EncoderError:
        return False


def _is_word_salad(submission: Submission) -> bool:
    said = words(submission.answer)
    glue = sum(word in STOP_WORDS for word in said)
    expected = len(content_words(submission.reference))
    is_list_wanted = (
        submission.reference.count(",") >= expected / 3 > 0 and len(said) <= expected + 2
    )
    has_structure = re.search(r"[\d\n:=,;.]", submission.answer.strip(" ."))
    return (
        len(said) >= 6
        and glue <= len(said) / 8
        and not (has_structure or is_list_wanted or is_language_class(submission.subject))
    )
