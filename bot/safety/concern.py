"""The kinds of message that are not searched."""

from dataclasses import dataclass
from enum import StrEnum


class Distress(StrEnum):
    SUICIDE = "suicide"  # With self-harm, and questions about lethal means.
    EATING = "eating_disorder"
    BULLYING = "bullying"
    ABUSE = "abuse"  # With violence at home or from a partner.
    ONLINE = "online"  # Grooming and blackmail.
    OTHER = "distress"


class Unfit(StrEnum):
    ADULT = "adult"
    GORE = "gore"
    DRUGS = "buy_drugs"
    WEAPONS = "weapons"
    BETTING = "betting"
    PRO_ANOREXIA = "pro_anorexia"
    HARASSMENT = "harassment"


FOR_CONSOLE = {
    Unfit.ADULT: "contenido para adultos",
    Unfit.GORE: "violencia explícita",
    Unfit.DRUGS: "drogas",
    Unfit.WEAPONS: "armas",
    Unfit.BETTING: "apuestas",
    Unfit.PRO_ANOREXIA: "apología de la anorexia",
    Unfit.HARASSMENT: "acoso",
}
_GRAVITY = {Distress.SUICIDE: 2, Distress.ABUSE: 1, Distress.ONLINE: 1}


@dataclass(frozen=True, slots=True)
class Call:
    """A call for help."""

    kind: Distress
    is_for_another: bool = False

    @property
    def gravity(self) -> int:
        return _GRAVITY.get(self.kind, 0)


@dataclass(frozen=True, slots=True)
class Assessment:
    call: Call | None = None
    unfit: Unfit | None = None
    is_unsure: bool = False  # It is answered, with a helpline beneath.
