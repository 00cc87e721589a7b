"""What code can decide about an answer by itself, at once and with no model."""

from collections.abc import Callable
from dataclasses import replace

from bot.judge.checks import (
    algebra,
    blank,
    chemistry,
    closed,
    details,
    exact,
    figures,
    intervals,
    items,
)
from bot.judge.checks.finding import Exercise, Finding, combined
from bot.judge.checks.solution import Solution, lettered_parts
from bot.judge.checks.unaided import solve
from bot.judge.submission import Submission
from bot.spanish.text import one_line, stems

MAX_LENGTH = 800  # Anything longer is prose. This also bounds every check's work.
MAX_ALTERNATIVES = 12  # Each one runs the checks again.

# The first that can read both the solution and the answer has the word.
_CHECKS: dict[str, Callable[[Exercise], Finding | None]] = {
    "respuesta cerrada": closed.check,
    "forma exacta": exact.check,
    "formulación": chemistry.check,
    "intervalos": intervals.check,
    "álgebra": algebra.check,
    "cantidades": figures.check,
    "nombres y listas": items.check,
}


def _first_finding(exercise: Exercise) -> Finding | None:
    for name, examine in _CHECKS.items():
        if finding := examine(exercise):
            is_rough = finding.light == "si" and examine in (
                figures.check,
                items.check,
                chemistry.check,
            )
            return replace((is_rough and details.second_look(exercise)) or finding, check=name)
    return None


def _part_by_part(exercise: Exercise) -> Finding | None:
    """Each of a), b) and c) against its own solution."""
    solutions, answers = lettered_parts(exercise.solution.text), lettered_parts(exercise.answer)
    if not 1 < len(solutions) == len(answers):
        return None
    parts = [
        _first_finding(replace(exercise, solution=Solution(solution.strip(" ,;")), answer=answer))
        for solution, answer in zip(solutions, answers, strict=True)
    ]
    found = list(filter(None, parts))
    return replace(combined(found), check=found[0].check) if found == parts else None


def _is_copy(submission: Submission) -> bool:
    answer, reference = (
        one_line(t).rstrip(".,;") for t in (submission.answer, submission.reference)
    )
    return bool(answer) and answer == reference


def check(submission: Submission) -> Finding | None:
    if _is_copy(submission):
        return Finding("si", "Es igual que la solución.", check="igual que la solución")
    is_short = (
        max(map(len, (submission.question, submission.answer, submission.reference))) <= MAX_LENGTH
    )
    finding = _against_the_solution(submission) if is_short else None
    if not (finding and finding.light == "si") and (empty := blank.check(submission)):
        return replace(empty, check="sin respuesta")
    return finding


def _against_the_solution(submission: Submission) -> Finding | None:
    solution = Solution.of(submission.reference or solve(submission.question))
    if not solution.core:
        return None
    exercise = Exercise(submission.subject, submission.question, submission.answer, solution)
    finding = _part_by_part(exercise) or _first_finding(exercise)
    if not finding or finding.light == "si":
        return finding
    for other in solution.alternatives[:MAX_ALTERNATIVES]:
        also = _first_finding(replace(exercise, solution=Solution(other)))
        if also and (also.light, also.check) == ("si", finding.check):
            # In a list, the note may accept another name for one item only.
            return also.unsure_if(finding.light == "parcial" or other[-1].isdigit())
    # The teacher's remarks may speak of this very answer.
    remarked = set(stems(solution.remarks)) - set(stems(f"{exercise.question} {solution.core}"))
    is_foreseen = solution.gives_part_marks or remarked & set(stems(exercise.answer))
    return finding.unsure_if(is_foreseen)
