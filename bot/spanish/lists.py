"""Word lists are data: each folder's `words.toml`, with examples that a test holds them to.

[greeting]
about = "Opens a message, and is no part of its topic."
entries = ["hola+", "buenos dias"]  # Folded. An entry may be a small pattern.
for = ["¡Holaaa!"]
against = ["Holanda"]
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path


@dataclass(frozen=True)
class WordList:
    entries: tuple[str, ...]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.entries)

    @property
    def either(self) -> str:
        """Any entry, as part of a larger pattern."""
        return f"(?:{'|'.join(self.entries)})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Any entry as whole words, in folded text."""
        return re.compile(rf"\b{self.either}\b")


@cache
def _read(file: Path) -> dict[str, WordList]:
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    return {name: WordList(tuple(table["entries"])) for name, table in tables.items()}


def word_lists(module_file: str) -> dict[str, WordList]:
    return _read(Path(module_file).with_name("words.toml"))
