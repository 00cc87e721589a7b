"""Figures, times and lists, written as Spanish writes them."""

import re
import time
from collections.abc import Iterable

from bot.spanish.text import fold


def decimal(number: float) -> str:
    return f"{number:.1f}".replace(".", ",")


def count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def clock(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))


def date_and_time(moment: float) -> str:
    return time.strftime("%d/%m a las %H:%M", time.localtime(moment))


def joined(items: Iterable[str], conjunction: str = "y") -> str:
    *others, last = items
    if conjunction == "y" and re.match("«?h?i[^aeo]", fold(last)):
        conjunction = "e"
    return f"{', '.join(others)} {conjunction} {last}" if others else last
