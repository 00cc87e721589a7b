"""Searches as version 1 of the database stored them: what was asked and found, in one."""

import json

_FOUND = (
    "outcome",
    "title",
    "respelt",
    "passages",
    "options",
    "down",
    "lacking",
    "ranking_seconds",
)


def split_answer(work: str) -> str:
    old = json.loads(work)
    is_found = old["outcome"] != "searching"
    was_kept_within = old["is_follow_up"] or old["shown"] or old["outcome"] != "quoted"
    query = {name: old[name] for name in ("question", "shown", "is_follow_up")}
    explanation = {name: old[name] for name in ("place", "claims", "completion")}
    new = {
        "kind": "search",
        "query": query
        | {"source": old["wiki"], "within": old["title"] if was_kept_within else None},
        "found": {name: old[name] for name in _FOUND} | {"source": old["wiki"]}
        if is_found
        else None,
        "explanation": explanation | {"state": old["explaining"], "is_insisted": old["insists"]},
    }
    return json.dumps(new, ensure_ascii=False)
