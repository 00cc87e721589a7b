"""One figure against another: the same quantity, in the unit and the form that are asked for."""

import math
import re
from dataclasses import replace

from bot.judge.checks.finding import Exercise, Finding, Light
from bot.judge.checks.results import Working
from bot.spanish.lists import word_lists
from bot.spanish.numbers import Quantity, quantities
from bot.spanish.units import unit_at

ROUNDING = 0.001  # π as 3,14.
NEAR = 0.025  # g as 10.

_BEFORE_A_UNIT = re.compile(r"(?i)\b(?:cu[aá]nt[oa]s|en|a) ")
_ROUND_THINGS = word_lists(__file__)["round_things"].pattern
_SCIENTIFIC = re.compile(r"-?[1-9](?:[.,']\d+)?·10\^")


def is_right(said: Quantity, expected: Quantity) -> bool:
    """Whatever its unit, or with none."""
    if said.is_share and not expected.dimension and abs(expected.value) <= 1:
        return said.in_base().same_figure(expected)
    ours, theirs = (said.in_base(), expected.in_base()) if said.dimension else (said, expected)
    is_rounded = (
        said.precision and expected.precision and said.dimension in ("", expected.dimension)
    )
    if is_rounded and math.isclose(ours.value, theirs.value, rel_tol=ROUNDING):
        return True
    return expected.equals(said)


def _names_the_unit(exercise: Exercise, expected: Quantity) -> bool:
    """As "¿cuántos moles…?" and "en km/h" do, so that the answer need not."""
    question = exercise.question
    units = [unit_at(question, lead.end()) for lead in _BEFORE_A_UNIT.finditer(question)]
    if expected.is_share and exercise.asks("porc"):
        return True
    return any((u.factor, u.dimension) == (expected.factor, expected.dimension) for u in units)


def _unfinished(said: Quantity, expected: Quantity, exercise: Exercise) -> str | None:
    """What is left to do to a figure that has the right value."""
    fraction = re.match(r"-?(\d+) ?/ ?(\d+)", said.written)
    is_reducible = fraction and math.gcd(int(fraction[1]), int(fraction[2])) > 1
    if is_reducible and exercise.asks("simplifi|irreduc|reduc"):
        return "falta simplificar la fracción"
    is_scientific = "10^" in expected.written and exercise.asks("notacion cientifica")
    if is_scientific and not _SCIENTIFIC.match(said.written):
        return "no está en notación científica"
    if not expected.dimension:
        return None
    if not said.dimension:
        is_implied = _names_the_unit(exercise, expected) or not said.same_figure(expected)
        return None if is_implied else f"falta la unidad: {expected.written}"
    is_converted = not math.isclose(said.factor, expected.factor)
    return (
        "no está en la unidad que se pide"
        if is_converted and _names_the_unit(exercise, expected)
        else None
    )


def as_asked(said: Quantity, expected: Quantity, exercise: Exercise) -> Finding:
    if fault := _unfinished(said, expected, exercise):
        if any(said.written == given.written for given in quantities(exercise.question)):
            return Finding("no", "Solo copia un dato del enunciado.")
        return Finding("parcial", f"El valor es correcto, pero {fault}.")
    is_exact = expected.equals(said) or said.is_share
    if not (is_exact or exercise.asks(_ROUND_THINGS) or "π" in exercise.solution.text):
        near = f"Se acerca, pero da {said.written} en vez de {expected.written}."
        return Finding("parcial", near, is_sure=False)
    has_odd_unit = said.dimension and not (expected.dimension or said.is_share)
    return Finding("si", "Su resultado coincide con el de la solución.", not has_odd_unit)


def mistaken(said: Quantity | None, forms: list[Quantity], answer: Working) -> Finding:
    """`forms` are the solution's ways of writing its result."""
    expected = forms[0]
    calculated = [replace(expected, value=value, dimension="") for value in answer.calculations]
    is_well_set_out = any(form.same_figure(value) for form in forms for value in calculated)
    if said is None:
        light: Light = "parcial" if is_well_set_out else "no"
        return Finding(light, f"No llega al resultado, {expected.written}.", is_sure=False)
    instead = f"{said.written} en vez de {expected.written}."
    if said.same_figure(expected) and said.dimension != expected.dimension:
        return Finding("parcial", f"La cifra es correcta, pero la unidad no: da {instead}")
    if is_well_set_out:
        return Finding("parcial", f"Lo plantea bien, pero se equivoca al operar: da {instead}")
    if said.value == -expected.value:
        return Finding("no", f"El signo está mal: da {instead}")
    is_measured = said.precision or expected.precision
    if is_measured and math.isclose(said.value, expected.value, rel_tol=NEAR):
        return Finding("parcial", f"Se acerca, quizá por un redondeo: da {instead}", is_sure=False)
    # A result that its own sum does not give is a slip, perhaps in a sound method.
    is_own_sum = not answer.operands or any(map(said.same_figure, calculated))
    has_steps = answer.results[1:] or answer.calculations[1:] or not is_own_sum
    is_short_year = expected.value > 1000 and expected.value % 100 == said.value
    has_unknown_unit = expected.dimension and not said.dimension and said.precision
    return Finding("no", f"Da {instead}", not (has_steps or is_short_year or has_unknown_unit))
