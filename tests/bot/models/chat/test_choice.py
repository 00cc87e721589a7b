from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.models.chat.choice import choice_prompt, choose
from bot.models.chat.completion import Completion, conversation

OPTIONS = (("bien",), ("regular",), ("mal", "fatal"))
PROMPT = choice_prompt(conversation("Elige.", "¿Qué tal?"))


class Says:
    def __init__(self, text, **rest):
        self._reply = Completion(PROMPT, text, **{"finish": "stop"} | rest)

    async def complete(self, prompt):
        return replace(self._reply, prompt=prompt)


@pytest.mark.parametrize(
    ("text", "finish", "option"),
    [
        ("\nbien", "length", 0),
        ("**Regular**.", "stop", 1),
        ("\nreg", "length", 1),
        ("<think>bien</think>\nMal, porque", "length", 2),
        ("bien / regular", "length", None),
        ("¿bien?", "stop", None),
        ("Fatal", "stop", 2),
        ("malaria", "stop", None),
        ("No está bien", "stop", None),
        ("<think>bien", "length", None),
    ],
)
async def test_only_an_opening_option_counts(text, finish, option):
    choice = await choose(Says(text, finish=finish), PROMPT, OPTIONS)
    assert choice.option == option
    assert len(choice.completions) == (2 if option is None else 1)


async def test_a_bound_reply_may_land_among_the_reasoning():
    assert (await choose(Says("", reasoning='"mal"'), PROMPT, OPTIONS)).option == 2


async def test_the_ways_of_starting_an_option_add_up():
    probabilities = (("b", 0.4), (" Bien", 0.2), ("mal", 0.2), ("La", 0.2))
    choice = await choose(Says("bien", probabilities=probabilities), PROMPT, OPTIONS)
    assert choice.shares == pytest.approx((0.75, 0, 0.25))


@given(st.lists(st.tuples(st.sampled_from(["b", "reg", "m", "x", " ", ""]), st.floats(0, 1))))
async def test_shares_are_absent_or_add_up_to_one(probabilities):
    choice = await choose(Says("bien", probabilities=tuple(probabilities)), PROMPT, OPTIONS)
    assert not choice.shares or sum(choice.shares) == pytest.approx(1)
