"""The one sentence under the lights: the model's if it passes these checks, or else code's."""

import re

from bot.errors import EmbeddedModelError
from bot.judge.checks.finding import Light, cited
from bot.judge.likeness import lacking
from bot.judge.submission import Submission
from bot.language.models import Models
from bot.language.spelling import mend, rarity
from bot.language.text import content_words, fold, one_line, overlap, sentences, tidy
from bot.llm.completion import Completion

COMMON = 3  # In rarity. Commoner words, such as "relación", claim nothing by themselves.
MAX_UNSAID = 7  # Words credited to an answer that it does not use. A paraphrase has several.

_COMMENTARY = "menciona explica específico correctamente claramente incorrecto confunde secuencia"
_TELLS = (
    r"(?:explica|menciona|nombra|dice|da|cita|describe|indica|identifica|define|senala|incluye"
    r"|recoge|reconoce|relaciona|distingue|diferencia|responde|especifica|aclara|pone|acierta"
    r"|calcula|usa|escribe|habla)"
)
_SUBJECT = r"(?:(?:el alumno|la respuesta) )?"
_CREDITS = re.compile(rf"{_SUBJECT}{_TELLS}\b(?: que)? (?P<what>.*)")
_OMITS = re.compile(rf"\b(?:no {_TELLS}|(?:le )?faltan?|omite|olvida)\b(?: que)? (?P<what>.*)")
_FAULTS = re.compile(
    rf"{_SUBJECT}(?:(?:confunde|invierte|intercambia|se equivoca|solo {_TELLS}"
    r"|no \w{3,}[ae])\b"
    rf"|{_TELLS}\b.*\b(?:pero no|en (?:vez|lugar) de|al reves)\b)"
)
_PRAISES = re.compile(r"\bno .{0,20}\b(?:errore?s?|fallos?|incorrect\w+|fals\w+)\b|falta nada")
_DISOWNS = re.compile(r"\b(?:pero|aunque|faltan?|incorrect|errone|error\b|equivoc|incomplet)")
_PART = re.compile(r"(?<=[a-zñ)]{5})[.;] |, (?=\w+ \w+ \w+ \w)| y (?=\w+ \w+ \w)|\n")


def first_sentence(completion: Completion) -> str:
    """Empty if it is cut off, or is one of the prompt's examples."""
    found = sentences(tidy(completion.said).replace("*", ""))
    if not found or not (completion.is_whole or found[1:]):
        return ""
    sentence = one_line(found[0]).rstrip(".") + "."
    return "" if any(sent.content == sentence for sent in completion.prompt.messages) else sentence


def _credit_objection(models: Models, what: str, submission: Submission) -> str | None:
    """For a sentence that says what the answer gets right."""
    named = lacking(content_words(what), content_words(submission.question))
    unsaid = lacking(named, content_words(mend(submission.answer)))
    if len(unsaid) > MAX_UNSAID:
        return "repite la solución en vez de comentar la respuesta"
    if submission.reference and models.entailment(submission.reference, what).contradicts > 0.5:
        return "contradice la solución"
    return None


def _omission_objection(what: str, submission: Submission) -> str | None:
    named = lacking(content_words(what), content_words(submission.question))
    if named and not lacking(named, content_words(mend(submission.answer))):
        return "echa en falta algo que la respuesta sí dice"
    return None


def objection(models: Models, sentence: str, light: Light, submission: Submission) -> str | None:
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
        return _credit_objection(models, sentence[credited.start("what") :], submission)
    except EmbeddedModelError:
        return "no he podido comprobarla"


def _least_covered(submission: Submission) -> str | None:
    """The part of the solution that the answer touches least, if it clearly has another."""
    parts = [part.strip(" .") for part in _PART.split(submission.reference) if content_words(part)]
    shares = {part: overlap(part, mend(submission.answer)) for part in parts}
    least = min(shares, key=shares.__getitem__, default="")
    return least if parts[1:] and shares[least] < 0.2 < max(shares.values()) else None


def by_code(light: Light, submission: Submission) -> str:
    measure = "la solución" if submission.reference else "la pregunta"
    if light == "si":
        return f"Responde a lo que pide {measure}."
    if light == "no":
        return f"No responde a lo que pide {measure}."
    if part := _least_covered(submission):
        return f"Acierta una parte, pero no veo esto: {cited(part)}."
    return f"Acierta solo una parte de lo que pide {measure}."
