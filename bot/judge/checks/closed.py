"""True or false, yes or no, and options by letter."""

import re

from bot.judge.checks.finding import Exercise, Finding, tally
from bot.spanish.lists import word_lists
from bot.spanish.text import fold

_LISTS = word_lists(__file__)
_TRUTHS = {
    **dict.fromkeys([*_LISTS["true"].words, *"✓✔✅"], "V"),
    **dict.fromkeys([*_LISTS["false"].words, *"✗❌"], "F"),
}
_FILLER = _LISTS["around_a_choice"].words
_IS_WRITTEN = _LISTS["written_answer"].pattern
_PART = re.compile(r"(?<!\w)(?:[a-e]\)|\d[.)º-]?)(?=\s*\w)")


def _tokens(text: str) -> list[str]:
    return [t for t in re.findall(r"\w+|[✓✔✅✗❌]", fold(text)) if t not in _FILLER]


def _truths(text: str) -> list[str]:
    """Empty if it says anything else."""
    tokens = _tokens(_PART.sub(" ", text))
    if len(tokens) == 1 and set(tokens[0]) <= {"v", "f"}:
        tokens = list(tokens[0])
    return [_TRUTHS[token] for token in tokens] if set(tokens) <= _TRUTHS.keys() else []


def _letter(text: str) -> list[str]:
    tokens = _tokens(text)
    return [tokens[0].upper()] if len(tokens) == 1 and tokens[0] in tuple("abcde") else []


def check(exercise: Exercise) -> Finding | None:
    readers = [_letter] if exercise.asks(r"\bb\)") else []
    if not exercise.asks(_IS_WRITTEN):
        readers.append(_truths)
    for read in readers:
        expected, said = read(exercise.solution.core), read(exercise.answer)
        if expected and len(said) == len(expected):
            right = sum(ours == theirs for ours, theirs in zip(expected, said, strict=True))
            light = tally(right, len(expected))
            count = f"Acierta {right} de {len(expected)}."
            one = "Elige la opción correcta." if right else "No elige la opción correcta."
            is_whole = light != "si" or not exercise.asks(r"justifi|razona|por que|explica")
            return Finding(light, count if expected[1:] else one, is_whole, basis="mention")
        if (
            expected
            and not expected[1:]
            and len({*map(_TRUTHS.get, _tokens(exercise.answer))} - {None}) > 1
        ):
            return Finding("no", "Da varias respuestas a elegir.", is_sure=False)
    return None
