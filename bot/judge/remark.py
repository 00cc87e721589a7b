"""The sentence under the lights when the model has none to trust: only what code can see."""

import re

from bot.judge.checks.finding import Light, cited, listed
from bot.judge.likeness import lacking
from bot.judge.submission import Submission
from bot.spanish.spelling import mend, rarity
from bot.spanish.text import WORD, content_words, fold, overlap

TELLING = 2  # In rarity. Commoner words say nothing of an answer's content.
MAX_WORDS = 3

_PART = re.compile(r"(?<=[a-zñ)]{5})[.;] |, (?=\w+ \w+ \w+ \w)| y (?=\w+ \w+ \w)|\n")


def _is_telling(word: str) -> bool:
    return rarity(word) > TELLING and (len(word) > 3 or word.isdecimal())  # No abbreviations.


def _telling(text: str, question: str) -> dict[str, str]:
    """The words that the question does not give away, folded and as written."""
    kept = lacking(content_words(text)[:200], content_words(question)[:200])
    written = {fold(word): word for word in WORD.findall(text)}
    return {word: written[word] for word in kept if word in written and _is_telling(word)}


def _shared(submission: Submission) -> list[str]:
    said = _telling(mend(submission.answer), submission.question)
    foreign = lacking(list(said), content_words(submission.reference)[:200])
    return [written for word, written in said.items() if word not in foreign][:MAX_WORDS]


def _unsaid(submission: Submission) -> list[str]:
    wanted = _telling(submission.reference, submission.question)
    missing = lacking(list(wanted), content_words(mend(submission.answer))[:200])
    return [wanted[word] for word in missing[:2]]  # Teachers write the gist first, then notes.


def _least_covered(submission: Submission) -> str | None:
    """The part of the solution that the answer touches least, if it clearly has another."""
    parts = [part.strip(" .") for part in _PART.split(submission.reference) if content_words(part)]
    answer = mend(submission.answer)
    shares = {part: overlap(part, answer) for part in parts}
    least = min(shares, key=shares.__getitem__, default="")
    return least if parts[1:] and shares[least] < 0.2 < max(shares.values()) else None


def _for_green(submission: Submission, *, is_doubtful: bool) -> str:
    if not (shared := _shared(submission)):
        return "Parece decir con otras palabras lo que pide la solución."
    part = is_doubtful and _least_covered(submission)
    check = f"; comprueba si dice también {cited(part)}" if part else ""
    return f"Coincide con la solución al hablar de {listed(shared)}{check}."


def by_code(light: Light, submission: Submission, *, is_doubtful: bool = False) -> str:
    if not submission.reference:
        verb = {"si": "Responde", "parcial": "Responde solo en parte", "no": "No responde"}[light]
        return f"{verb} a lo que pide la pregunta."
    if light == "si":
        return _for_green(submission, is_doubtful=is_doubtful)
    opening = "Acierta solo una parte" if light == "parcial" else "No coincide con la solución"
    if light == "parcial" and (part := _least_covered(submission)):
        return f"Acierta una parte, pero no veo esto: {cited(part)}."
    if unsaid := _unsaid(submission):
        return f"{opening}: no veo {' ni '.join(map(cited, unsaid))}."
    return f"{opening}, aunque usa las palabras esperadas."
