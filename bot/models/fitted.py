"""Small logistic models, whose coefficients `python -m benchmarks.fit` writes."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("coefficients")

Features = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Logistic:
    weights: Mapping[str, float]
    bias: float

    def score(self, features: Features) -> float:
        """Log-odds, with the bias set so that above zero means yes."""
        return self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())


@cache
def coefficients(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def fitted(name: str) -> Logistic:
    return Logistic(**coefficients(name))


def fitted_chances(name: str, features: Features) -> dict[str, float]:
    """For a model that chooses among several labels."""
    odds = {
        label: math.exp(Logistic(**written).score(features))
        for label, written in coefficients(name).items()
    }
    return {label: weight / sum(odds.values()) for label, weight in odds.items()}


def dimensions(vector: Iterable[float], mark: str = "#") -> dict[str, float]:
    return {f"{mark}{position}": float(value) for position, value in enumerate(vector)}


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
