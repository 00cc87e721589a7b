"""Generous limits that stop one pupil from taking the class's turn."""

from bot.core.identity import Login, Person
from bot.core.incoming import Seat
from bot.core.pace import Windows
from bot.core.reply import compose
from bot.spanish.text import bare

PUPILS_AN_ADDRESS = 10  # A proxy or a router may give a whole class one address.
TOO_FAST = compose("Vas muy deprisa 🙂 Espera un par de minutos y vuelve a preguntar.")


class PupilLimits:
    def __init__(self, searches: int) -> None:
        self._searches = Windows(searches, seconds=120)
        self._addresses = Windows(searches * PUPILS_AN_ADDRESS, seconds=120)
        self._posts = Windows(searches // 2, seconds=60)  # A group has 20 messages a minute.
        self._warnings = Windows(1, seconds=60)

    def may_search(self, pupil: Person, seat: Seat | None) -> bool:
        windows = [self._searches.of(pupil.id)]
        if seat:
            windows += map(self._searches.of, (seat.browser, (seat.address, bare(pupil.name))))
            windows.append(self._addresses.of(seat.address))
        return not any(window.delay for window in windows) and all(w.take() for w in windows)

    def may_knock(self, stranger: Login) -> bool:
        return self._searches.of(stranger).take()

    def may_post(self, who: Login) -> bool:
        return self._posts.of(who).take()

    def should_warn(self, who: Login) -> bool:
        return self._warnings.of(who).take()
