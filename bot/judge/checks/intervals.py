"""Inequalities and intervals: x < -3, -3 > x and (-∞, -3) are one set."""

import re

from bot.judge.checks.expressions import in_symbols, parse
from bot.judge.checks.finding import Exercise, Finding
from bot.spanish.lists import word_lists

Bound = tuple[str, float]  # ("<", -3) is x < -3.

_FIGURE = r"-?\d{1,9}(?:[./]\d{1,9})?"
_END = rf" ?([+-]? ?∞|{_FIGURE}) ?"
_INTERVAL = re.compile(rf"([(\[\]]){_END}[,;]{_END}([)\[\]])")
_SOLVED = re.compile(
    rf"(?<![\w+*/-])(?:({_FIGURE}) ?([<>≤≥]) ?)?[a-z](?: ?([<>≤≥]) ?({_FIGURE}))?(?![\w+*/-])"
)
_MIRRORED = str.maketrans("<>≤≥", "><≥≤")
_STRICT = str.maketrans("≤≥", "<>")
_ABOUT_SETS = word_lists(__file__)["intervals"].pattern


def _bounds(text: str) -> set[Bound]:
    text = re.sub(r"infinito|inf\b", "∞", in_symbols(text).lower())
    text = re.sub(r"(mayor|menor)(?:es)?( o igual(?:es)?)? (?:que|q|a) ", _sign, text)
    found = []
    for opening, low, high, closing in _INTERVAL.findall(text):
        found += [("≥" if opening == "[" else ">", low), ("≤" if closing == "]" else "<", high)]
    for low, before, after, high in _SOLVED.findall(re.sub(r"(?<=\d),(?=\d)", ".", text)):
        found += [(before.translate(_MIRRORED), low), (after, high)]
    ends = [(sign, parse(figure)) for sign, figure in found]
    return {(sign, round(end.number, 6)) for sign, end in ends if end and end.number is not None}


def _sign(worded: re.Match[str]) -> str:
    return " x " + {"mayor": ">≥", "menor": "<≤"}[worded[1]][bool(worded[2])]


def _is_union(text: str) -> bool:
    return bool(re.search(r"[∪U]|\b[ouó]\b", text))


def check(exercise: Exercise) -> Finding | None:
    solution = exercise.solution.core
    is_set = re.search("[<>≤≥∞]", solution) or exercise.asks(_ABOUT_SETS)
    if not is_set or exercise.unread[1:] or not (expected := _bounds(solution)):
        return None
    said = _bounds(exercise.answer)
    if said == expected:
        right = Finding("si", "Da el mismo conjunto de valores que la solución.")
        return right.unsure_if(len(said) > 1 and _is_union(solution) != _is_union(exercise.answer))
    if not said:
        return Finding("no", "No da el conjunto de valores que se pide.", is_sure=False)
    ours, theirs = ({(s.translate(_STRICT), end) for s, end in each} for each in (expected, said))
    if ours == theirs:
        return Finding("parcial", "Acierta el intervalo, pero no si incluye el extremo.")
    if {end for _, end in said} == {end for _, end in expected}:
        return Finding("no", "El sentido de la desigualdad está al revés.")
    return Finding(
        "parcial" if said & expected else "no", "Los extremos no son los de la solución."
    )
