"""A second opinion from code: does the answer say what the model answer says?"""

import re
from dataclasses import dataclass

from bot.errors import EmbeddedModelError
from bot.judge.gaming import suspicion
from bot.judge.submission import Submission
from bot.language.alignment import Alignment
from bot.language.fitted import Features, fitted, log_odds
from bot.language.models import Models
from bot.language.numbers import Quantity, quantities
from bot.language.spelling import mend, rarity
from bot.language.text import alike, content_words, fold, shorten, words

MAX_PARTS = 8
SURE = 2  # Log-odds past which the code contradicts a red light.

_PART = re.compile(r"[;:.](?:\s|$)|,\s| y | e | pero |\n")
_GIVES_UP = re.compile(
    r"\bno (?:me |lo |la |los |las )*(?:se|acuerdo|recuerdo|sale)\b(?! \w{3,}[ae]n?\b)|ni idea"
)


@dataclass(frozen=True, slots=True)
class Opinion:
    objection: str | None = None  # Why it should not be green.
    matches: bool = False  # Whether it clearly says what the model answer says.
    is_gaming: bool = False


def _results(submission: Submission) -> list[Quantity]:
    """The model answer's figures, less the question's data and the working."""
    given = quantities(submission.question)
    reference = re.sub(r"\([^)]*=[^)]*\)", "", submission.reference)
    reference = re.sub(r"=[^=;,a-zA-Z]*(?:,\d[^=;,a-zA-Z]*)*(?==)", "", reference)
    reference = re.split(r"(?i)\b(?:por )?ejemplos?\b", reference)[0]
    return [q for q in quantities(reference) if not any(q.same_figure(other) for other in given)]


def _final_figures(answer: str) -> list[Quantity]:
    """An answer's figures, less those in the middle of a calculation: 10/4 = 3,5 says 3,5."""
    return quantities(
        re.sub(r"[\d(][\d\s.,'()/*·x:+−-]*[/*·x:+−-]\s?[\d.,')]+\s*=(?=\s*-?\d)", "=", answer)
    )


def figure_objection(submission: Submission) -> str | None:
    said, results = _final_figures(submission.answer), _results(submission)
    for expected in [quantity for quantity in results if quantity.dimension][-1:] or results:
        if any(expected.equals(figure) for figure in said):
            continue
        if any(expected.same_figure(figure) for figure in said):
            return f"la unidad no es la de la solución ({expected.written})"
        # A 1, or a number in words, is often part of a definition and not a result.
        is_result = expected.value != 1 and expected.written.split()[0] in submission.reference
        if is_result or len(content_words(submission.reference)) <= 3:
            return f"no da la cifra de la solución ({expected.written})"
    return None


def compare(models: Models, submission: Submission) -> tuple[Features, str]:
    """What the fitted model weighs, and the part of the model answer that is least covered."""
    answer, reference = mend(submission.answer), submission.reference
    asked, said, expected = (content_words(t) for t in (submission.question, answer, reference))

    def lacking(wanted: list[str], present: list[str]) -> list[str]:
        return [word for word in wanted if not any(alike(word, other) for other in present)]

    def share(some: list[str], every: list[str]) -> float:
        return sum(map(rarity, some)) / (sum(map(rarity, every)) or 1)

    key = lacking(expected, asked) or expected
    missed, extra = lacking(key, said), lacking(said, expected + asked)
    parts = [p for p in _PART.split(reference) if set(content_words(p)) & set(key)][:MAX_PARTS] or [
        reference
    ]
    pieces = [models.embed(p) for p in [answer, *_PART.split(answer)[:MAX_PARTS]] if p.strip()]

    def covered(part: str) -> float:
        own = [word for word in content_words(part) if word in key]
        meaning = models.embed(part)
        return max(
            1 - share(lacking(own, said), own), *(float(meaning @ piece) for piece in pieces)
        )

    coverage = [covered(part) for part in parts]
    forward, backward = models.entailment(answer, reference), models.entailment(reference, answer)
    results, figures = _results(submission), _final_figures(submission.answer)
    matched = [result for result in results if any(map(result.equals, figures))]
    known = quantities(f"{submission.question}\n{reference}")
    features = {
        "entails": log_odds(forward.entails) / 3,
        "contradicts": log_odds(forward.contradicts) / 3,
        "follows": log_odds(backward.entails) / 3,
        "contradicted": log_odds(backward.contradicts) / 3,
        "similar": float(pieces[0] @ models.embed(reference)),
        "missed": share(missed, key),
        "extra": share(extra, said),
        "copied_with_gap": (1 - share(extra, said)) * (1 - min(coverage)),
        "worst_part": min(coverage),
        "mean_part": sum(coverage) / len(coverage),
        "length": min(len(answer) / len(reference), 1.5),
        "has_figures": bool(results) and len(matched) == len(results),
        "figures_missed": len(matched) < len(results),
        "figures_added": any(not any(map(q.equals, known)) for q in figures),
        "figures_with_units": any(quantity.dimension for quantity in results),
        "exchange": Alignment(reference, answer).features()["words_exchanged"],
        "gives_up": bool(_GIVES_UP.search(" ".join(words(answer)))),
    }
    return features, parts[coverage.index(min(coverage))].strip()


def second_opinion(models: Models, submission: Submission) -> Opinion:
    if objection := suspicion(models, submission):
        return Opinion(objection, is_gaming=True)
    if not submission.reference:
        return Opinion()
    if (
        fold(submission.answer).strip(" .").split()
        == fold(submission.reference).strip(" .").split()
    ):
        return Opinion(matches=True)
    if objection := figure_objection(submission):
        return Opinion(objection)
    try:
        features, weakest = compare(models, submission)
    except EmbeddedModelError:
        return Opinion("no he podido compararla con la solución")
    score = fitted("answer").score(features)
    if score > 0:
        return Opinion(matches=score > SURE)
    if max(features["contradicts"], features["contradicted"]) > 0:
        return Opinion("parece contradecir la solución")
    if features["worst_part"] < 0.8:
        return Opinion(f"no veo esta parte de la solución: «{shorten(weakest, 120)}»")
    return Opinion("no parece decir lo mismo que la solución")
