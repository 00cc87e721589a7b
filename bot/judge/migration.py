"""Verdicts as version 1 of the database stored them: one call, and a second opinion."""

import json
import re
from typing import Any

from bot.spanish.text import bare

_DISOWNS = re.compile(
    r"\b(?:(?<!no )es(?:ta)? (?:incorrect|errone|equivocad|incomplet)|no es correct)"
)


def _doubt(reading: dict[str, Any], opinion: dict[str, Any]) -> str | None:
    """The warning that the teacher saw."""
    correct, objection = reading.get("correct"), opinion["objection"]
    if correct == "si" and _DISOWNS.search(bare(reading["explanation"])):
        return objection or "la explicación de la IA no casa con su semáforo"
    if correct == "si" or (correct == "parcial" and opinion["is_gaming"]):
        return str(objection) if objection else None
    return "parece coincidir con la solución" if correct and opinion["matches"] else None


def _upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    if stored.get("kind") != "verdict":
        return stored
    opinion, completion = stored.pop("opinion"), stored.pop("completion")
    return stored | {
        "doubt": _doubt(stored["reading"] or {}, opinion),
        "calls": [{"purpose": "all", "completion": completion}] if completion else [],
        "seconds": completion and completion["seconds"],
    }


def with_calls(work: str) -> str:
    """Every verdict in a request's JSON, also inside a class or a repetition."""
    return json.dumps(json.loads(work, object_hook=_upgraded), ensure_ascii=False)
