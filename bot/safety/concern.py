"""The kinds of message that are not searched."""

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


Concern = Distress | Unfit
