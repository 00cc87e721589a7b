"""Chemical symbols, formulas and reactions."""

import re

from molmass import Formula, FormulaError

from bot.judge.checks.expressions import in_symbols
from bot.judge.checks.finding import Exercise, Finding, faulted, listed, tally
from bot.spanish.lists import word_lists
from bot.spanish.text import STOP_WORDS

Side = dict[str, float]  # Each substance's coefficient.

_ABOUT_CHEMISTRY = word_lists(__file__)["chemistry"].pattern
_ARROW = re.compile(r"-{0,3}>|[→⟶⇒⇌=]>?| (?:da|dan|produce) ")
_STATE = re.compile(r" ?\((?:g|l|s|ac|aq)\)")
_TERM = re.compile(r"(?<![\w)])(\d{1,3}(?:/\d)?)? ?([A-Za-z(][A-Za-z\d()]{0,24})")


def _hill(written: str) -> str | None:
    """The same text for every way of ordering a formula's atoms."""
    try:
        # Its abbreviations would read "Me" or "Ala" as groups of atoms.
        return Formula(written, parse_groups=False, parse_oligos=False).formula or None
    except FormulaError:
        return None


def _plain(text: str) -> str:
    text = _STATE.sub("", in_symbols(text.replace("-->", "→")))
    text = re.sub(r"(?<=[A-Z\d])-(?=[CHO])", "", text)  # CH3-CH3
    return re.sub(r"(?:^|(?<=\s))[a-e][).]", ";", text)


def _substances(text: str, known: dict[str, str]) -> Side:
    """`known` spells the solution's formulas, for whoever types them in lower case or spaced."""
    for formula in known.values():
        text = re.sub(rf"(?<![A-Za-z]){' ?'.join(map(re.escape, formula))}(?!\w)", formula, text)
    found: Side = {}
    for amount, term in _TERM.findall(text):
        written = term if term.count("(") == term.count(")") else term.strip("()")
        is_word = written.lower() in STOP_WORDS and written not in known.values()
        if not is_word and (name := _hill(known.get(written.lower(), written))):
            over, _, under = (amount or "1").partition("/")
            found[name] = int(over) / (int(under or 1) or 1)
    return found


def _reaction(expected: list[Side], said: list[Side], given: Side) -> Finding:
    if [side.keys() for side in said] != [side.keys() for side in expected]:
        return Finding("no", "Los reactivos o los productos no son los de la reacción.")
    ratios = {
        round(ours[name] / (theirs[name] or 1), 6)
        for ours, theirs in zip(said, expected, strict=True)
        for name in ours
    }
    if len(ratios) == 1 and ratios != {0}:
        return Finding("si", "La reacción está bien escrita y ajustada.", is_sure=ratios == {1})
    if expected[-1].keys() <= given.keys():
        return Finding("no", "La reacción no está bien ajustada.")
    return Finding("parcial", "Las sustancias son correctas, pero la reacción no está ajustada.")


def _formulas(known: dict[str, str], answer: str) -> Finding | None:
    if not (written := _substances(answer, known)):
        return None
    if missing := [text for text in known.values() if _hill(text) not in written]:
        light = tally(len(known) - len(missing), len(known))
        return faulted(light, f"los símbolos o los subíndices no son los de {listed(missing)}")
    is_exact = all(text in answer.replace(" ", "") for text in known.values())
    right = "Los símbolos y los subíndices coinciden con los de la solución."
    return Finding("si", right, is_sure=is_exact and len(written) == len(known))


def check(exercise: Exercise) -> Finding | None:
    solution, answer = _plain(exercise.solution.core), _plain(exercise.answer)
    known = {text.lower(): text for _, text in _TERM.findall(solution) if _hill(text)}
    is_one_formula = len(known) == 1 and re.fullmatch(r"[A-Z](?=\D*\d)[\w()]*\.?", solution)
    unread = [word for word in exercise.unread if word not in known]
    is_physics = re.search("[*/^]", solution.replace("1/2", ""))
    if (
        not (known and (is_one_formula or exercise.asks(_ABOUT_CHEMISTRY)))
        or unread[1:]
        or is_physics
    ):
        return None
    sides = [_substances(side, known) for side in _ARROW.split(solution)]
    if len(sides) == 2 and all(sides) and re.search(r"[A-Za-z]\d|[A-Z][a-z]", solution):
        said = [_substances(side, known) for side in _ARROW.split(answer)]
        given = _substances(_plain(exercise.question), {})
        return _reaction(sides, said, given) if len(said) == 2 else None
    finding = None if "=" in solution else _formulas(known, answer)
    return finding and finding.unsure_if(finding.light != "si" and exercise.is_worded)
