"""What stands in for the wikis and the model while both designs are timed."""

import random
import time
from itertools import cycle, islice

import httpx

from tests.stand_ins.articles import ARTICLES
from tests.stand_ins.lmstudio import LmStudio, faithful, marking, tokens
from tests.stand_ins.server import StandIn
from tests.stand_ins.wiki import Wiki


class Relay(StandIn):
    """A wiki, `latency` seconds further away."""

    def __init__(self, api_url):
        super().__init__()
        self.latency = 0
        self._api_url, self._http = api_url, httpx.Client(timeout=60)

    def answer(self, call):
        time.sleep(self.latency)
        return self._http.get(self._api_url, params=call.query).content


def paced_model():
    """A 3B model's pace on two cores. Unless it is judging, it never stops."""

    def reply(prompt):
        if "CORRECTA" in prompt or prompt.startswith("Corriges"):
            return marking()(prompt)
        evidence = prompt.split("\n\n")[1] if "\n\n" in prompt else prompt
        return "".join(islice(cycle(tokens(f"{faithful(evidence)} ")), 150))

    model = LmStudio(reads=51, writes=12)
    model.reply = reply
    return model


def made_up_wiki():
    """Sixty long articles about towns that do not exist, and a question on each."""
    dice, articles = random.Random(1), {}
    filler = "".join(
        ARTICLES[title].partition("<h2>Referencias")[0]
        for title in ("Algoritmo", "Marie Curie", "Agua")
    )
    while len(articles) < 60:
        town = "".join(dice.choices(("tor", "mal", "pin", "dru", "fen", "gar", "lum"), k=4)).title()
        articles[town] = (
            f"<p>{town} es un pueblo de montaña situado junto a un río, en el norte de la comarca. "
            f"Los monjes fundaron {town} en el año {dice.randrange(900, 1500)}, tras una "
            "larga sequía. "
            "Sus vecinos viven de la ganadería y del turismo, que crece cada "
            f"verano.</p>{filler * 12}"
        )
    return Wiki(articles), [f"cuándo fundaron {town}" for town in articles]
