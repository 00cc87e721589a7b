"""From the model's choice and code's signs to the chances of each light."""

import math

from bot.judge.checks.finding import BEST_FIRST, Finding, Light
from bot.judge.verdict import Aspect
from bot.models.chat.choice import Choice
from bot.models.fitted import Features, fitted_chances

Chances = tuple[float, ...]  # Of each light, best first.

FLOOR = 0.003  # Encoders differ most in how near to zero they go.


def model_name(aspect: Aspect, choice: Choice) -> str:
    return f"{aspect}_by_{'probabilities' if choice.shares else 'word'}"


def with_hint(signs: Features, hint: Finding | None) -> Features:
    if not hint:
        return signs
    return {**signs, f"hint_{hint.light}": 1, f"{hint.basis}_{hint.light}": 1}


def with_choice(signs: Features, choice: Choice) -> Features:
    if choice.shares:
        logs = [math.log(max(share, FLOOR)) for share in choice.shares]
        leanings = [log - sum(logs) / len(logs) for log in logs]
    else:
        leanings = [2.0 * (option == choice.option) for option in range(len(BEST_FIRST))]
    return {**signs, **{f"model_{light}": x for light, x in zip(BEST_FIRST, leanings, strict=True)}}


def _chances(name: str, features: Features) -> Chances:
    chances = fitted_chances(name, features)
    return tuple(chances[light] for light in BEST_FIRST)


def weigh(aspect: Aspect, choice: Choice, signs: Features) -> Chances:
    return _chances(model_name(aspect, choice), with_choice(signs, choice))


def weigh_alone(aspect: Aspect, signs: Features) -> Chances:
    """With no chat model."""
    return _chances(f"{aspect}_by_signs", signs)


def likeliest(chances: Chances) -> list[Light]:
    return sorted(BEST_FIRST, key=lambda light: -chances[BEST_FIRST.index(light)])
