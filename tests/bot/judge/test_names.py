"""The lists of names hold names, and not the words that resemble them."""

import pytest

from bot.judge.checks.terms import GIVEN_NAMES
from bot.judge.rosters.naming import is_known


@pytest.mark.parametrize("word", ["Lucía", "IKER", "youssef", "Muñoz"])
def test_a_pupils_name_is_known(word):
    assert is_known(word)


@pytest.mark.parametrize("word", ["Lucha", "Marte", "Castilla", "Romano"])
def test_a_word_like_a_pupils_name_is_not(word):
    assert not is_known(word)


def test_a_given_name_is_one_that_names_nobody_alone():
    assert {"felipe", "isabel", "charles"} <= GIVEN_NAMES
    assert GIVEN_NAMES.isdisjoint({"napoleon", "galileo", "cervantes"})
