"""What comparing an answer with the model answer shows with no model: figures, signs, swaps."""

import re
from itertools import permutations

from bot.judge.gaming import is_language_class
from bot.judge.submission import Submission
from bot.language.numbers import Quantity, in_digits, quantities
from bot.language.spelling import is_spanish
from bot.language.text import content_words, fold, stems, words

PART = re.compile(r"[;:.](?:\s|$)|,\s| y | e | pero |\n")
_WORKING = re.compile(
    r"(?:[\d(][\d.,'()]* ?(?:[/*·×:+−-]|x(?= ?\d+ ?=)(?<=\dx)|x ) ?){1,9}[\d.,'()]+ ?=(?= ?-?\d)"
)


def expected_figures(submission: Submission) -> list[Quantity]:
    """The model answer's figures, less the question's data and the working."""
    given = quantities(submission.question)
    reference = re.sub(r"\([^)]*=[^)]*\)", "", submission.reference)
    reference = re.sub(r"=[^=;,a-zA-Z]*(?:,\d[^=;,a-zA-Z]*)*(?==)", "", reference)
    reference = re.split(r"(?i)\b(?:por )?ejemplos?\b", reference)[0]
    return [q for q in quantities(reference) if not any(q.same_figure(other) for other in given)]


def final_figures(answer: str) -> list[Quantity]:
    """An answer's figures, less those in the middle of a calculation: 10/4 = 3,5 says 3,5."""
    return quantities(_WORKING.sub("=", answer))


def _figure_objection(submission: Submission) -> str | None:
    said, results = final_figures(submission.answer), expected_figures(submission)
    for expected in [quantity for quantity in results if quantity.dimension][-1:] or results:
        if any(expected.equals(figure) for figure in said):
            continue
        if 1900 < expected.value < 2000 and any(q.value == expected.value - 1900 for q in said):
            continue  # "La guerra del 36".
        if any(expected.same_figure(figure) for figure in said):
            return f"la unidad no es la de la solución ({expected.written})"
        # A 1, or a number in words, is often part of a definition and not a result.
        is_result = expected.value != 1 and expected.written.split()[0] in submission.reference
        if is_result or len(content_words(submission.reference)) <= 3:
            return f"no da la cifra de la solución ({expected.written})"
    return None


def _mixes_parts(reference: str, answer: str) -> bool:
    """Whether the answer gives one item what the model answer says of another."""
    parts = [stems(part) for part in PART.split(reference)]
    own = [[w for w in part if sum(w in other for other in parts) == 1] for part in parts]
    items = [(part[0], set(part[1:])) for part in own if len(part) > 1]
    return any(
        head in said and not rest & said and other_rest & said and other_head not in said
        for said in (set(stems(part)) for part in PART.split(answer))
        for (head, rest), (other_head, other_rest) in permutations(items, 2)
    )


def _notation_objection(submission: Submission) -> str | None:
    """Differences that leave the words and the quantities as they were."""
    question, answer, reference = map(
        fold, (submission.question, submission.answer, submission.reference)
    )
    signs, said = (re.findall(r"[<>]=?|[≤≥]", text)[-1:] for text in (reference, answer))
    if signs and said and signs != said:
        return f"el signo no es el de la solución ({signs[0]})"
    fractions = re.findall(r"\d+/\d+", reference)[-1:]
    if (
        fractions
        and re.search("simplifi|irreduc|reduce", question)
        and fractions[0] not in re.findall(r"\d+/\d+", answer.replace(" ", ""))
    ):
        return f"no llega a la fracción de la solución ({fractions[0]})"
    if (
        len(words(answer)) <= 6
        and re.search(r"\w [ou] \w", answer)
        and not re.search(r"\b[ouy]\b|,", reference)
    ):
        return "da varias respuestas a elegir"
    return None


def _is_only_the_key(submission: Submission) -> bool:
    """Whether the answer is just what the model answer adds to the question: "Canberra"."""
    key = set(content_words(submission.reference)) - set(words(submission.question))
    negates = re.search(r"\b(no|ni|sin)\b", fold(f"{submission.answer} {submission.reference}"))
    is_plain = not (negates or quantities(submission.reference))
    return is_plain and len(key) == 1 and set(content_words(submission.answer)) == key


def rule_objection(submission: Submission) -> str | None:
    """What needs no model to be seen."""
    if _mixes_parts(submission.reference, submission.answer):
        return "parece intercambiar partes de la solución"
    if objection := _notation_objection(submission):
        return objection
    # To a multilingual model a translation means the same, but here the words are the point.
    if is_language_class(submission) and not is_spanish(submission.reference):
        said = set(words(f"{submission.question} {submission.answer}"))
        wanted = content_words(re.sub(r"\(.*?\)", "", submission.reference))
        if len(wanted) < 12 and (missing := [word for word in wanted if word not in said]):
            return f"no veo «{missing[0]}», que está en la solución"
    return _figure_objection(submission)


def _is_only_the_result(submission: Submission) -> bool:
    """Whether both are one bare quantity, and the same: 500 mA for 0,5 A."""
    expected, said = quantities(submission.reference), quantities(submission.answer)
    if len(expected) != 1 or len(said) != 1 or (expected[0].dimension and not said[0].dimension):
        return False
    texts = ((submission.reference, expected[0]), (submission.answer, said[0]))
    is_bare = all(
        set(words(in_digits(text))) <= {*words(q.written), "es", "son", "en", "el"}
        for text, q in texts
    )
    return is_bare and expected[0].equals(said[0])


def plainly_matches(submission: Submission) -> bool:
    return _is_only_the_result(submission) or _is_only_the_key(submission)
