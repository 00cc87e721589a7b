"""The last model that worked at LM Studio's address, kept across restarts."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from pydantic import TypeAdapter

_MODELS_BY_ADDRESS = TypeAdapter(dict[str, str])
# A completion that names no server dates from when there was only LM Studio.
_LAST_MODEL_ON_RECORD = """
    SELECT json_extract(part.value, '$.model') FROM requests, json_tree(work) AS part
    WHERE work NOT LIKE '%"server":%' AND part.key = 'completion' AND part.type = 'object'
    ORDER BY created DESC LIMIT 1
"""


class Memory:
    """It reads and writes the disk, so it is built and told off the event loop."""

    def __init__(self, database: Path, address: str) -> None:
        self._file = database.with_name("lmstudio.json")
        self._address = address
        self.model = self._read().get(address)  # None if the school has not been using it.
        if not self._file.exists() and (model := _last_on_record(database)) is not None:
            self.remember(model)

    def remember(self, model: str) -> None:
        self.model = model
        with suppress(OSError):  # A full disk must not cost a reply.
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = self._file.with_suffix(".partial")
            draft.write_bytes(_MODELS_BY_ADDRESS.dump_json(self._read() | {self._address: model}))
            draft.replace(self._file)

    def _read(self) -> dict[str, str]:
        try:
            return _MODELS_BY_ADDRESS.validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            return {}


def _last_on_record(database: Path) -> str | None:
    """Read-only and apart from the store, which terminal jobs do not open."""
    address = f"{database.absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        for (model,) in connection.execute(_LAST_MODEL_ON_RECORD):
            return model or ""
    return None
