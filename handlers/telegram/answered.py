"""Updates that are answered, but cannot be confirmed while an earlier one is stuck."""

from contextlib import suppress
from pathlib import Path


class Answered:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.before_restart: set[int] = set()
        with suppress(OSError, ValueError):
            self.before_restart = set(map(int, file.read_text().split()))
        self._written = self.before_restart

    def note(self, updates: set[int]) -> None:
        if updates != self._written:
            self._written = updates
            with suppress(OSError):  # They would only be answered twice.
                self._file.write_text(" ".join(map(str, updates)))
