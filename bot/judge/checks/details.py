"""What a check of figures or names looks past, though it may change the whole meaning."""

import re
from collections.abc import Iterator

from bot.judge.checks.finding import Exercise, Finding, cited
from bot.spanish.text import fold, words

_NEGATION = re.compile(r"\b(?:no|sin|ni|nunca)\b")
_BEFORE_CHRIST = re.compile(r"\ba\.? ?(?:de )?(?:c|n\.? ?e)\b|antes de (?:cristo|nuestra)")
_CHARGE = re.compile(r"(?<=[A-Za-z\d])[+⁺⁻-](?! ?[\w(])")
_LETTER = re.compile(r"(?<=[a-z]{3} )[A-HJ-UWYZ]\b(?!\.? \w)")  # Vitamina C.
_GENOTYPE = re.compile(r"\b(?:([A-HJ-UWYZa-z])(?i:\1)){1,3}\b")


def _overlooked(solution: str, answer: str) -> Iterator[str]:
    if (negation := _NEGATION.search(fold(solution))) and not _NEGATION.search(fold(answer)):
        yield negation[0]
    if bool(_BEFORE_CHRIST.search(fold(solution))) != bool(_BEFORE_CHRIST.search(fold(answer))):
        yield "a. C."
    yield from (sign for sign in _CHARGE.findall(solution) if fold(sign) not in fold(answer))
    yield from (letter for letter in _LETTER.findall(solution) if fold(letter) not in words(answer))
    yield from (
        genes[0]
        for genes in _GENOTYPE.finditer(solution)
        if genes[0] not in answer and fold(genes[0]) in words(answer)
    )


def _has_figure(text: str, figure: str) -> bool:
    return bool(re.search(rf"(?<![\w,./√^]){re.escape(figure)}(?![\d/%√^]|[,.]\d)", text))


def second_look(exercise: Exercise) -> Finding | None:
    """For an answer that a check found right."""
    solution, answer = exercise.solution.core, exercise.answer
    if detail := next(_overlooked(solution, answer), None):
        return Finding("no", f"No coincide con la solución en {cited(detail)}.", is_sure=False)
    figure, result = answer.strip(" ."), re.split("[=≈]", solution)[-1]
    is_copy = _has_figure(exercise.question, figure) and not _has_figure(result, figure)
    if is_copy and any(map(str.isdigit, figure)):
        return Finding("no", "Solo copia un dato del enunciado.", is_sure=False)
    return None
