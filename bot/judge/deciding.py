"""Which light the teacher sees, and whether to ask them to look."""

from dataclasses import dataclass, field, replace

from bot.core.errors import EncoderError
from bot.judge import checks, clarity, gaming, likeness
from bot.judge.checks.exact import is_language_class
from bot.judge.checks.finding import BEST_FIRST, Finding, Light
from bot.judge.submission import Submission
from bot.judge.weighing import Chances, likeliest, weigh, weigh_alone, with_hint
from bot.models.chat.choice import Choice
from bot.models.encoders import Encoders
from bot.models.fitted import Features
from bot.spanish.spelling import is_spanish

# The chance that a light needs to stand with no flag. A wrong green does the most harm.
SURE: dict[Light, float] = {"si": 0.8, "parcial": 0.75, "no": 0.7}
ALIKE = 0.45  # The chance of green that the signs must give alone, in case a model is lenient.

_WORDS: dict[Light, str] = {"si": "«Sí»", "parcial": "«Más o menos»", "no": "«No»"}


@dataclass(frozen=True, slots=True)
class Decision:
    light: Light | None
    doubt: str | None = None
    chances: Chances = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """What code sees in an answer before the chat model is asked."""

    finding: Finding | None
    suspicion: str | None
    clear: Light | None  # If the model need not be asked.
    unease: str | None = None
    signs: Features = field(default_factory=dict)
    caveat: str | None = None  # Why the model cannot be trusted here, whatever it says.

    @property
    def is_enough(self) -> bool:
        return bool(self.finding and self.finding.is_sure)


def glance(submission: Submission, *, may_decide: bool = True) -> Evidence:
    """The quick part, which needs no model of any kind."""
    finding = checks.check(submission)
    suspicion = gaming.suspicion(submission)
    is_decided = finding and finding.is_sure
    if not may_decide:
        return Evidence(None if is_decided else finding, suspicion, None)
    clear = clarity.by_code(submission.answer) or ("si" if is_decided else None)
    return Evidence(finding, suspicion, clear)


def examine(encoders: Encoders, submission: Submission, *, may_decide: bool = True) -> Evidence:
    if (evidence := glance(submission, may_decide=may_decide)).is_enough:
        return evidence
    evidence = replace(evidence, unease=gaming.unease(encoders, submission))
    if not submission.reference:
        return replace(evidence, caveat="no hay solución")
    is_prose = not (evidence.finding and is_language_class(submission.subject))
    if is_prose and not is_spanish(f"{submission.question} {submission.reference}"):
        evidence = replace(evidence, caveat="no está en español")
    try:
        return replace(evidence, signs=likeness.to_solution(encoders, submission))
    except EncoderError:
        return replace(evidence, caveat="no he podido compararla con la solución")


def _weighed(choice: Choice, signs: Features) -> Decision:
    chances = weigh("correct", choice, signs)
    first, second, _ = likeliest(chances)
    if max(chances) < SURE[first]:
        return Decision(first, f"dudo entre {_WORDS[first]} y {_WORDS[second]}", chances)
    if first == "si" and weigh_alone("correct", signs)[0] < ALIKE:
        return Decision(first, "la IA la da por buena, pero se parece poco a la solución", chances)
    return Decision(first, None, chances)


def _beside(decision: Decision, hint: Finding | None) -> Decision:
    """What code found missing is never waved through, nor what it found there denied unseen."""
    if not hint:
        return decision
    if hint.basis == "open list":
        return replace(decision, doubt="nombra algo que no está en la solución, y quizá valga")
    if decision.light == "si" != hint.light:
        doubt = "no coincide con la solución, aunque a la IA le vale"
        return replace(decision, light=hint.light, doubt=doubt)
    if hint.light == "si" != decision.light:
        doubt = "contiene lo que dice la solución, pero a la IA no le vale"
        return replace(
            decision, light=decision.light if hint.basis == "mention" else "si", doubt=doubt
        )
    return decision


def by_code(evidence: Evidence) -> Decision:
    light = evidence.finding.light if evidence.finding else None
    unconfirmed = None if evidence.is_enough else "la IA no ha podido confirmarlo"
    return _guarded(Decision(light, unconfirmed), evidence)


def by_model(evidence: Evidence, choice: Choice) -> Decision:
    if choice.option is None:
        return Decision(None)
    if evidence.signs:
        decision = _weighed(choice, with_hint(evidence.signs, evidence.finding))
    else:
        decision = Decision(BEST_FIRST[choice.option])
    if evidence.caveat:
        decision = replace(decision, doubt=f"{evidence.caveat}, y así la IA se equivoca a menudo")
    return _guarded(_beside(decision, evidence.finding), evidence)


def _guarded(decision: Decision, evidence: Evidence) -> Decision:
    """What may be angling for green never gets it."""
    doubt = evidence.suspicion or (evidence.unease if decision.light != "no" else None)
    if not doubt:
        return decision
    return replace(
        decision, light="parcial" if decision.light == "si" else decision.light, doubt=doubt
    )
