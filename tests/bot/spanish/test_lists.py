"""Every word list finds its examples, and not its near misses."""

import tomllib

import pytest

from bot.spanish.lists import word_lists
from bot.spanish.text import fold
from tests.school import ROOT

TABLES = [
    pytest.param(word_lists(str(file))[name], table, id=f"{file.parent.name}.{name}")
    for file in sorted(ROOT.glob("bot/**/words.toml"))
    for name, table in tomllib.loads(file.read_text("utf-8")).items()
]


def test_the_lists_are_found():
    assert TABLES


@pytest.mark.parametrize(("listed", "table"), TABLES)
def test_a_list_holds_to_its_examples(listed, table):
    assert all(table[part] for part in ("about", "for", "against"))
    assert not [text for text in table["for"] if not listed.pattern.search(fold(text))]
    assert not [text for text in table["against"] if listed.pattern.search(fold(text))]
