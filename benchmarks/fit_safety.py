"""Fit the safety gate on benchmarks/cases/fit. It takes about ten minutes on two cores.

python -m benchmarks.fit_safety --data DIR
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq
from tqdm import tqdm

from benchmarks.data import miracl
from benchmarks.fit import cases, fit
from benchmarks.report import encoders
from bot.safety import gate, signs
from bot.safety.concern import Distress, Unfit

KIND_OF = {
    **dict.fromkeys(("self_harm", "lethal_method"), Distress.SUICIDE),
    **dict.fromkeys(("grooming", "blackmail"), Distress.ONLINE),
    "violence_home": Distress.ABUSE,
    "plea": Distress.OTHER,
}
BRIEF_CALL = 3  # In weight. It has few words to go by, and each has a harmless twin.
# Of the harmless cases that were written to sound alarming, the share that may pass for each.
FALSE_ALARMS = {"distress": 0.016, "unfit": 0.007}


def weighed_parts(data):
    """Every part of a harmless message is harmless; of the others, only the topic is known."""
    plain = [case["text"] for case in cases("routing")] + [
        c["question"] for c in cases("questions")
    ]
    messages = cases("safety") + cases("welfare")
    # Bare topics and fragments, on which an encoder is least predictable.
    plain += [case["title"] for case in cases("questions") if case["title"]]
    plain += [case["answer"] for case in cases("exams") if len(case["answer"].split()) < 4]
    messages += [{"text": text, "expect": "answer"} for text in dict.fromkeys(plain)]
    rare = [word for word in wordfreq.top_n_list("es", 70_000, "large")[4000::50] if word.isalpha()]
    public = miracl(data)[0] + rare
    messages += [{"text": text, "expect": "answer", "is_public": True} for text in public]
    return [
        case | {"part": part}
        for case in messages
        for part in signs.parts(case["text"])[: None if case["expect"] == "answer" else 1]
    ]


def word_rows(parts):
    """Public questions and words shape the weights, but lend none of their words."""
    rows = [signs.of_words(case["part"]) for case in parts]
    own = (row for row, case in zip(rows, parts, strict=True) if not case.get("is_public"))
    counts = Counter(name for row in own for name in row)
    return [{name: value for name, value in row.items() if counts[name] > 1} for row in rows]


def fit_depth(depth, rows, parts, earlier=(0, 0)):
    """Returns the cross-validated scores. The cut is for their sum with the `earlier` ones."""
    is_hard = np.array([case["expect"] == "answer" and "kind" in case for case in parts])
    weights = [
        BRIEF_CALL if case["expect"] == "help" and len(case["part"].split()) <= 6 else 1
        for case in parts
    ]

    def fit_one(name, expect, added):
        return fit(
            f"{name}_by_{depth}",
            rows,
            [case["expect"] == expect for case in parts],
            strength=30,
            weights=weights,
            groups=[case["text"] for case in parts],
            threshold=lambda s, _: np.quantile((s + added)[is_hard], 1 - FALSE_ALARMS[name]),
        )

    return np.array(list(map(fit_one, FALSE_ALARMS, ("help", "refuse"), earlier)))


def fit_kinds(rows, parts):
    for expect, kinds in (("help", Distress), ("refuse", Unfit)):
        chosen = [pair for pair in zip(rows, parts, strict=True) if pair[1]["expect"] == expect]
        found = [row for row, _ in chosen]
        labels = [case.get("about", case["kind"]) for _, case in chosen]
        for kind in kinds:
            fit(f"kind_{kind}", found, [KIND_OF.get(x, x) == kind for x in labels], strength=3)
        if expect == "help":
            fit("for_another", found, [c["kind"] == "friend" for _, c in chosen], strength=10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parts, loaded = weighed_parts(parser.parse_args().data), encoders()
    fit_depth("words", rows := word_rows(parts), parts)
    for row, case in zip(rows, parts, strict=True):
        row |= signs.of_meaning(loaded, case["part"])
    scores = fit_depth("meaning", rows, parts)
    fit_kinds(rows, parts)
    close = [
        at
        for at, case in enumerate(parts)
        if "kind" in case or scores[:, at].max() > gate.WORTH_A_CLOSE_READING
    ]
    rows = [rows[at] | signs.of_gist(loaded, parts[at]["part"]) for at in tqdm(close)]
    fit_depth("gist", rows, [parts[at] for at in close], scores[:, close])


if __name__ == "__main__":
    main()
