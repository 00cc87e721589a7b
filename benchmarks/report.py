"""What every measurement shares: the embedded models, and how figures are printed."""

import sys
from collections import defaultdict

from benchmarks.data import share
from bot.core.settings import MODELS_DIR
from bot.models.encoders import Encoders


def encoders():
    loaded = Encoders(MODELS_DIR)
    loaded.prepare()
    if loaded.missing:
        sys.exit("The embedded models could not be installed.")
    return loaded


def report(title, cases, hits, by=None):
    """Print how many of the cases hit, in all and for each value of the field `by`."""
    print(f"{title}: {share(hits)}")
    groups = defaultdict(list)
    for case, hit in zip(cases, hits, strict=True):
        groups[case.get(by)].append(hit)
    for name in sorted(filter(None, groups)):
        print(f"    {name}: {share(groups[name])}")


def report_where(title, pairs, applies, hit, by="kind"):
    chosen = [(case, result) for case, result in pairs if applies(case)]
    report(title, [case for case, _ in chosen], [hit(*pair) for pair in chosen], by)
