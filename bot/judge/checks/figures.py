"""Numerical results: which are asked for, and which of the answer's figures gives each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.judge.checks.algebra import is_symbolic
from bot.judge.checks.finding import Exercise, Finding, best, combined
from bot.judge.checks.measures import as_asked, is_right, mistaken
from bot.judge.checks.results import Result, Working, working
from bot.judge.checks.terms import MONTHS
from bot.spanish.lists import word_lists
from bot.spanish.numbers import Quantity, quantities
from bot.spanish.text import content_words, fold, stem, stems

MAX_RESULTS = 30  # In a solution. Each is compared with every figure of the answer.
MAX_FORMS = 4

_LISTS = word_lists(__file__)
_CALCULATE = _LISTS["calculating"].pattern
_SEVERAL = (
    rf"(?s)^(?>.*?(?:{_CALCULATE.pattern}|¿)).*\b[ye] (?![\d-])"
    r"|\bb\)|\?.*\?|resuelv|soluciones|raices"
)
_SETS = _LISTS["unordered_results"].pattern
_HAS_POINTS = _LISTS["points"].pattern
_THEREFORE = re.compile(r"(?i)\b(?:luego|por (?:lo )?tanto|as[ií] que|entonces)\b")
_HEDGE = re.compile(rf"\b{_LISTS['hedging'].either}\b(?! sea)")
_LABEL = re.compile(r"\b(\w+) ?[=:]")
_UNKNOWNS = ("x", "y", "z")


def _expected(exercise: Exercise, solution: Working) -> list[Result]:
    """The solution's results, less the question's data and what later steps use up."""
    found, data = solution.results, quantities(exercise.question)
    if not (solution.operands or re.search(r"[=≈→]|\b[ou]\b", exercise.solution.core)):
        return [r for r in found if not (exercise.unread and any(map(r[1].equals, data)))] or found
    are_roots = len({name for name, _ in found}) == 1 and found[0][0] in _UNKNOWNS
    if not (are_roots or exercise.asks(_SEVERAL)):
        return found[-1:]

    def is_final(name: str, result: Quantity, later: list[Result]) -> bool:
        if any(name == other and result.equals(again) for other, again in later):
            return False
        spent = data + [operand for operand in solution.operands if operand.span > result.span]
        return name in _UNKNOWNS or not later or not any(map(result.same_figure, spent))

    return [result for at, result in enumerate(found) if is_final(*result, found[at + 1 :])]


def _candidates(name: str, expected: list[Result], said: list[Result]) -> list[Quantity]:
    """In a system, x must be x: by its letter, or else by its place."""
    names = sorted(other for other, _ in expected)
    if len(names) < 2 or tuple(names) != _UNKNOWNS[: len(names)]:
        others = set(_UNKNOWNS) - {name} if name in _UNKNOWNS and not names[1:] else set()
        return [quantity for other, quantity in said if other not in others]
    if len(said) == len(expected) and not any(other for other, _ in said):
        return [said[names.index(name)][1]]
    return [quantity for other, quantity in said if other == name][-1:]


def _distinct(figures: list[Quantity]) -> list[Quantity]:
    return list(dict.fromkeys(replace(figure, span=(0, 0)) for figure in figures))


def _one_result(
    result: Quantity,
    among: list[Quantity],
    spare: list[Quantity],
    answer: Working,
    exercise: Exercise,
) -> Finding:
    # A solution may give its result in two units, and a bare figure may be either.
    forms = [q for q in quantities(exercise.solution.text) if q.dimension and q.equals(result)]
    forms = _distinct([result, *forms])[:MAX_FORMS] if result.dimension else [result]
    right = [(said, form) for said in _distinct(among) for form in forms if is_right(said, form)]
    if right:
        return best([as_asked(said, form, exercise) for said, form in right])
    rivals = [q for q in among if q in spare] or among[: len(among) == 1 < len(answer.results)]
    alike = [q for q in rivals if q.dimension == result.dimension or q.same_figure(result)]
    return mistaken(next(reversed(alike or rivals), None), forms, answer)


def _is_swapped(exercise: Exercise, expected: list[Result], places: list[int]) -> bool:
    """Like figures with different roles, such as a mean and a median, must keep them."""
    are_a_set = exercise.asks(_SETS) or any(name in _UNKNOWNS for name, _ in expected)
    if are_a_set or not places[1:] or len({result.dimension for _, result in expected}) > 1:
        return False
    ours, theirs = (_LABEL.findall(fold(t)) for t in (exercise.solution.core, exercise.answer))
    are_relabelled = ours != theirs and sorted(ours) == sorted(theirs)
    return (places != sorted(places)) != are_relabelled


def _misgivings(
    exercise: Exercise, expected: list[Result], said: list[Quantity], unknown: list[Quantity]
) -> Iterator[Finding]:
    """What may be amiss though every result is there. `unknown` are the answer's own figures."""
    found = [[at for at, q in enumerate(said) if is_right(q, e)] for _, e in expected]
    mentioned = Finding("si", "Da el resultado de la solución.", basis="mention")
    if not all(found):  # A bare figure that is right only in the solution's other unit.
        yield mentioned
        return
    places = [each[-1] for each in found]
    if _is_swapped(exercise, expected, places):
        yield Finding("no", "Da las cifras de la solución, pero cambiadas de sitio.")
    is_qualified = not exercise.solution.core.endswith(
        expected[-1][1].written[-1]
    )  # 5 N, atractiva
    has_unsaid = any(stem(word) not in stems(exercise.answer) for word in exercise.unread)
    if has_unsaid and (exercise.own_words or is_qualified):
        yield mentioned
    if unknown and places[2:]:
        yield Finding("parcial", f"Da los valores de la solución, pero sobra {unknown[0].written}.")
    if len(set(places)) < len(places) or (exercise.is_compound and not places[1:]):
        yield replace(mentioned, basis="match")
    if said[-1] in unknown and said[-1].dimension in {"", *(e.dimension for _, e in expected)}:
        yield Finding("parcial", f"Pasa por el resultado, pero acaba en {said[-1].written}.")
    ours, theirs = (set(_HEDGE.findall(fold(t))) for t in (exercise.solution.core, exercise.answer))
    joints = {"o"} if places[1:] and not unknown else set()  # x = 2 o x = 3 is no hedge.
    if theirs - ours - joints:
        yield mentioned


def _may_be_a_list(expected: list[Result], answer: Working) -> bool:
    """As "2,3" may be two roots."""
    return len(expected) > 1 and len(answer.results) == 1 and bool(answer.results[0][1].precision)


def check(exercise: Exercise) -> Finding | None:
    text, has_points = exercise.solution.core, exercise.asks(_HAS_POINTS)
    is_calculation = "=" in text or exercise.asks(_CALCULATE)
    if len(exercise.unread) > (4 if is_calculation else 0) or exercise.asks("siglo|configuraci"):
        return None
    if is_symbolic(exercise) or re.search(rf"[{{∪]|\bde {MONTHS.either}\b", fold(text)):
        return None  # A formula, a set or a date is more than its figures.
    solution = working(_THEREFORE.split(text)[-1], has_points=has_points)
    answer = working(exercise.answer, has_points=has_points)
    if not (0 < len(solution.results) <= MAX_RESULTS and (answer.results or answer.operands)):
        return None
    expected = _expected(exercise, solution)
    spare = [q for _, q in answer.results if not any(is_right(q, e) for _, e in expected)]
    finding = combined(
        [
            _one_result(
                result, _candidates(name, expected, answer.results), spare, answer, exercise
            )
            for name, result in expected
        ]
    )
    data, steps = quantities(exercise.question), quantities(exercise.solution.text)
    new = [said for said in spare if not any(map(said.same_figure, data))]
    if finding.light == "si":
        unknown = [said for said in new if not any(map(said.same_figure, steps))]
        figures = [quantity for _, quantity in answer.results]
        if misgiving := next(_misgivings(exercise, expected, figures, unknown), None):
            return replace(misgiving, is_sure=False)
    elif (
        exercise.is_worded
        or _may_be_a_list(expected, answer)
        or any(q.equals(s) or q.same_figure(s) for q in new for s in steps)
    ):
        finding = replace(finding, is_sure=False)  # It may stop half way, or explain itself.
    return finding.unsure_if(exercise.unread[1:] or len(content_words(exercise.answer)) > 40)
