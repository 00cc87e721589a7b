"""Whether an answer can be followed, however wrong or misspelt it is."""

from itertools import groupby

from bot.judge.checks.blank import is_unreadable
from bot.judge.checks.finding import Light
from bot.judge.weighing import weigh, weigh_alone
from bot.models.chat.choice import Choice
from bot.models.fitted import Features, log_odds
from bot.spanish.spelling import commonness, mend, rarity
from bot.spanish.text import STOP_WORDS, words

BRIEF_WORDS = 5
PLAIN = 0.95  # With this chance from its wording alone, the model is not asked.
CLEAR = 0.6  # Few answers are unclear, so the likeliest light would nearly always be green.
EVERYDAY = 1.6  # In rarity. Such words show how a sentence is built, and not its subject.


def signs(answer: str) -> Features:
    """A muddled answer piles up small words; a senseless one has none, or unknown ones."""
    spelt = words(mend(answer))[:200] or [""]
    runs = [len(list(run)) for small, run in groupby(spelt, STOP_WORDS.__contains__) if small]
    return {
        "small_words": 8 * sum(runs) / len(spelt),
        "no_small_words": 2 * (sum(runs) < len(spelt) / 10),
        "longest_run": max(runs, default=0) / 3,
        "unknown_words": 4 * sum(w.isalpha() and not commonness(w) for w in spelt) / len(spelt),
        "rarity": 2 * sum(map(rarity, spelt)) / len(spelt),
        "repeats": 4 * (1 - len(set(spelt)) / len(spelt)),
        "ends_in_the_air": spelt[-1] in STOP_WORDS,
        "length": min(len(spelt), 30) / 10,
        "pauses": min(answer.count(",") * 10 / len(spelt), 3),
        **{f"«{word}»": 1 for word in spelt if rarity(word) < EVERYDAY},
    }


def plainness(answer: str) -> float:
    return weigh_alone("clear", signs(answer))[0]


def summed_up(chance_of_clear: float) -> Features:
    return {"plain": log_odds(chance_of_clear)}


def by_code(answer: str) -> Light | None:
    """None if the model should be asked."""
    if is_unreadable(answer):
        return "no"
    return "si" if len(words(answer)) <= BRIEF_WORDS or plainness(answer) >= PLAIN else None


def by_model(choice: Choice, answer: str) -> Light | None:
    if choice.option is None:
        return None
    clear, _, senseless = weigh("clear", choice, summed_up(plainness(answer)))
    return "si" if clear >= CLEAR else "no" if senseless > 0.5 else "parcial"
