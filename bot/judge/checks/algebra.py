"""Expressions and formulas: the same in value, and in the form that the question asks for."""

import re

import numpy as np

from bot.judge.checks.chains import Chain, Notation
from bot.judge.checks.expressions import Expression, agree, in_symbols
from bot.judge.checks.finding import Exercise, Finding, cited, combined
from bot.judge.checks.results import working
from bot.judge.checks.solution import lettered_parts
from bot.spanish.lists import word_lists
from bot.spanish.numbers import quantities

_LISTS = word_lists(__file__)
_FACTORISE = _LISTS["factorising"].pattern
_REDUCE = _LISTS["reducing"].pattern


def _is_rearranged(said: Chain, expected: Chain) -> bool:
    """Whether they are one equation: I = V/R and V = I·R."""
    if len(said) < 2 or len(expected) < 2:
        return False
    ours, theirs = (chain[0].values() - chain[-1].values() for chain in (expected, said))
    if agree(theirs, np.zeros_like(theirs)):
        return False  # An identity says nothing.
    name = expected[0].text
    if name in said[0].letters | said[-1].letters:
        given = {name: expected[-1].values()}
        return agree(said[0].values(given), said[-1].values(given))
    with np.errstate(all="ignore"):
        return agree(theirs / ours, np.full_like(ours, theirs[0] / ours[0]))


def _factorised(said: Expression, expected: Expression) -> Finding | None:
    if not expected.letters:
        is_same = sorted(said.compact) == sorted(expected.compact)
        return Finding("si", "El producto da el número pedido.", is_sure=is_same)
    if said.factors >= expected.factors and said.size <= expected.size + 2:
        return None
    if said.factors == 1 and not re.fullmatch(r"-?\d+\*?\(.*\)", said.compact):
        return Finding("no", "La expresión es equivalente, pero no está factorizada.")
    return Finding("parcial", "Es equivalente, pero le falta terminar de factorizar.")


def _in_the_asked_form(said: Expression, expected: Expression, exercise: Exercise) -> Finding:
    """For an expression that has the right value."""
    right = Finding("si", "Su expresión equivale a la de la solución.")
    if said.compact == expected.compact:
        return right
    if exercise.asks(_FACTORISE):
        return _factorised(said, expected) or right
    is_longer = said.size > expected.size + 1 or said.has_bracketed_sum > expected.has_bracketed_sum
    if is_longer and exercise.asks(_REDUCE):
        return Finding("parcial", "Es equivalente, pero le falta terminar de operar.")
    return right


def _compare(said: list[Chain], steps: list[Chain], exercise: Exercise) -> Finding | None:
    expected, last = steps[-1], said[-1]
    result, name = expected[-1], expected[0]
    is_formula = len(expected) > 1 and name.size <= 2 and not name.equals(result)
    has_other_subject = is_formula and len(last) > 1 and last[0].letters & result.letters
    if last[-1].equals(result) and result.number != 0 and not has_other_subject:
        return _in_the_asked_form(last[-1], result, exercise)
    if _is_rearranged(last, expected):
        if exercise.asks("despej") and last[-1].text != name.text:
            return Finding("parcial", "La igualdad es cierta, pero no termina de despejar.")
        return Finding("si", "Es la igualdad de la solución, escrita de otra forma.")
    if not last[-1].letters <= {letter for chain in steps for e in chain for letter in e.letters}:
        return None  # Other letters may well name the same things.
    wrong = "su resultado no equivale al de la solución"
    earlier = [member for chain in said for member in chain][:-1]
    if any(member.equals(result) and member.size > 1 for member in earlier):
        return Finding("parcial", f"Empieza bien, pero {wrong}.", is_sure=False)
    shown = (
        cited(exercise.solution.core) if len(steps) == 1 and len(expected) < 3 else "la solución"
    )
    return Finding("no", f"Su resultado no equivale a {shown}.", is_sure=len(said) == 1)


def _ends_in_a_measure(exercise: Exercise) -> bool:
    """Whether the letters of "= 18 km/h" are a unit. Those of "3m" may not be."""
    results = working(exercise.solution.core).results
    has_data = any(quantity.dimension for quantity in quantities(exercise.question))
    return any(q.dimension and (has_data or " " in q.written) for _, q in results[-1:])


def _has_symbols(steps: list[Chain], exercise: Exercise) -> bool:
    if not steps:
        return False
    result, is_equation = steps[-1][-1], len(steps[-1]) > 1
    if result.number == 0 and is_equation:
        return steps[-1][0].size > 1
    return result.size > 1 and bool(result.letters or exercise.asks(_FACTORISE))


def _squeezed(text: str) -> str:
    return re.sub(r"[ ^]", "", in_symbols(text))


def _solution_steps(exercise: Exercise) -> list[list[Chain]]:
    """For each part of the exercise."""
    solution = exercise.solution.core
    return [Notation.of(solution).chains(part) for part in lettered_parts(solution)]


def is_symbolic(exercise: Exercise) -> bool:
    parts = _solution_steps(exercise)
    return all(_has_symbols(steps, exercise) for steps in parts) and not _ends_in_a_measure(
        exercise
    )


def check(exercise: Exercise) -> Finding | None:
    if len(exercise.unread) > 3 or not is_symbolic(exercise):
        return None
    notation, parts = Notation.of(exercise.solution.core), _solution_steps(exercise)
    if _squeezed(exercise.answer) == _squeezed(exercise.solution.core):
        return Finding("si", "Su expresión es la de la solución.")
    said = [
        chain
        for chain in notation.chains(exercise.answer)
        if len(chain) > 1 or chain[0].size > 1 or exercise.answer.strip(" .") == chain[0].text
    ]
    if not said or 1 < len(parts) != len(said):
        return None
    given = [[member.compact for member in chain] for chain in notation.chains(exercise.question)]
    written = [member.compact for member in said[-1]]
    if (
        any(written in (chain, chain[-1:]) for chain in given)
        and written[-1] != parts[-1][-1][-1].compact
    ):
        return Finding("no", "Solo copia la expresión del enunciado.")
    answers = [[chain] for chain in said] if parts[1:] else [said]
    compared = (_compare(*pair, exercise) for pair in zip(answers, parts, strict=True))
    if len(findings := list(filter(None, compared))) < len(parts):
        return None
    finding = combined(findings)
    if said[1:] and finding.light == "si" and re.search(r" [ouó] ", exercise.answer):
        return Finding("si", finding.sentence, is_sure=False, basis="mention")
    is_unchecked = exercise.is_compound and not parts[1:]
    # Letters are read in lower case, so M·m is m·m.
    result = set(exercise.solution.core.rpartition("=")[2])
    twins = [
        c
        for c in notation.letters
        if result >= {c, c.upper()} > set(exercise.answer) & {c, c.upper()}
    ]
    if twins and finding.light == "si" and not exercise.answer.islower():
        return Finding("parcial", f"No distingue {twins[0].upper()} de {twins[0]}.", is_sure=False)
    return finding.unsure_if(is_unchecked or (exercise.is_worded and finding.light != "si"))
