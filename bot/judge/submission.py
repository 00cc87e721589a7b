"""What a teacher hands in."""

from dataclasses import dataclass, fields, replace

from bot.core.errors import PinsapaError

REQUIRED = ("subject", "question", "answer")
LIMITS = {"subject": 120, "question": 4000, "answer": 12_000, "reference": 4000, "year": 60}
NAMES = {
    "subject": "asignatura",
    "question": "pregunta",
    "answer": "respuesta",
    "reference": "solución",
    "year": "curso",
}


@dataclass(frozen=True, slots=True)
class Submission:
    subject: str = ""
    question: str = ""
    answer: str = ""
    reference: str = ""
    year: str = ""

    def __post_init__(self) -> None:
        for name, limit in LIMITS.items():
            if (length := len(getattr(self, name))) > limit:
                raise PinsapaError(
                    f"El campo «{NAMES[name]}» tiene {length} caracteres y el máximo es {limit}."
                )

    @property
    def missing(self) -> str | None:
        return next((name for name in REQUIRED if not getattr(self, name)), None)

    def filled_from(self, other: "Submission") -> "Submission":
        gaps = [field.name for field in fields(self) if not getattr(self, field.name)]
        return replace(self, **{name: getattr(other, name) for name in gaps})
