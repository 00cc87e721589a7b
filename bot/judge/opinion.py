"""A second opinion from code: does the answer say what the model answer says?"""

from dataclasses import dataclass

import numpy as np

from bot.errors import EmbeddedModelError
from bot.judge.gaming import is_the_reference, suspicion
from bot.judge.rules import PART, expected_figures, final_figures, plainly_matches, rule_objection
from bot.judge.submission import Submission
from bot.language.alignment import Alignment
from bot.language.fitted import Features, fitted, log_odds
from bot.language.models import Models, Vector
from bot.language.spelling import mend, rarity
from bot.language.text import WORD, alike, content_words, fold, overlap, shorten

MAX_WORDS = 25
SURE = 2  # Log-odds past which the code contradicts a red light.


@dataclass(frozen=True, slots=True)
class Opinion:
    objection: str | None = None  # Why it should not be green.
    matches: bool = False  # Whether it clearly says what the model answer says.
    is_gaming: bool = False


def _lacking(wanted: list[str], present: list[str]) -> list[str]:
    return [word for word in wanted if not any(alike(word, other) for other in present)]


def _share(some: list[str], every: list[str]) -> float:
    return sum(map(rarity, some)) / (sum(map(rarity, every)) or 1)


def compare(models: Models, submission: Submission) -> Features:
    """What the fitted model weighs."""
    question, answer, reference = submission.question, mend(submission.answer), submission.reference
    asked, said, expected = map(content_words, (question, answer, reference))
    key = _lacking(expected, asked) or expected

    def meanings(text: str, among: list[str]) -> Vector:
        spelt = [word for word in WORD.findall(text.lower()) if fold(word) in among]
        return np.stack(
            [models.embed(word) for word in list(dict.fromkeys(spelt))[:MAX_WORDS] or [text]]
        )

    forward, backward = models.entailment(answer, reference), models.entailment(reference, answer)
    results, figures = expected_figures(submission), final_figures(submission.answer)
    return {
        "entails": log_odds(forward.entails) / 3,
        "contradicts": log_odds(forward.contradicts) / 3,
        "contradicted": log_odds(backward.contradicts) / 3,
        "similar": float(models.embed(answer) @ models.embed(reference)),
        "missed": _share(_lacking(key, said), key),
        "synonyms": 3 * float((meanings(reference, key) @ meanings(answer, said).T).max(1).mean()),
        "length": min(len(answer) / len(reference), 1.3),
        "copies_question": overlap(question, answer),
        "echoes_question": models.relevance(question, [answer])[0] / 5,
        "has_figures": bool(results) and all(any(map(r.equals, figures)) for r in results),
        "has_units": any(quantity.dimension for quantity in results),
        "exchange": Alignment(reference, answer).features()["words_exchanged"],
    }


def _least_covered(submission: Submission) -> str | None:
    """The one part of the model answer that the answer does not touch, if the rest is there."""
    parts = [part.strip() for part in PART.split(submission.reference) if content_words(part)]
    absent = [part for part in parts if overlap(part, mend(submission.answer)) < 0.3]
    return absent[-1] if 0 < len(absent) < len(parts) else None


def second_opinion(models: Models, submission: Submission) -> Opinion:
    if objection := suspicion(models, submission):
        return Opinion(objection, is_gaming=True)
    if not submission.reference:
        return Opinion()
    if is_the_reference(submission):
        return Opinion(matches=True)
    if objection := rule_objection(submission):
        return Opinion(objection)
    if plainly_matches(submission):
        return Opinion(matches=True)
    try:
        features = compare(models, submission)
    except EmbeddedModelError:
        return Opinion("no he podido compararla con la solución")
    if (score := fitted("answer").score(features)) > 0:
        return Opinion(matches=score > SURE)
    if min(features["contradicts"], features["contradicted"]) > 0:
        return Opinion("parece contradecir la solución")
    if part := _least_covered(submission):
        return Opinion(f"no veo esta parte de la solución: «{shorten(part, 120)}»")
    return Opinion("no parece decir lo mismo que la solución")
