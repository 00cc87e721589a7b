"""Signs that code can see in an answer, to weigh beside the model's choice."""

from bot.judge.submission import Submission
from bot.models.encoders import Encoders
from bot.models.fitted import Features, log_odds
from bot.spanish.alignment import Alignment
from bot.spanish.spelling import mend, rarity
from bot.spanish.text import alike, content_words, overlap


def lacking(wanted: list[str], present: list[str]) -> list[str]:
    return [word for word in wanted if not any(alike(word, other) for other in present)]


def _share(some: list[str], every: list[str]) -> float:
    return sum(map(rarity, some)) / (sum(map(rarity, every)) or 1)


def to_solution(encoders: Encoders, submission: Submission) -> Features:
    question, answer, reference = submission.question, mend(submission.answer), submission.reference
    asked, said, expected = (content_words(text)[:200] for text in (question, answer, reference))
    key = lacking(expected, asked) or expected
    entailment = encoders.entailment(answer, reference)
    return {
        "entails": log_odds(entailment.entails) / 3,
        "contradicts": log_odds(entailment.contradicts) / 3,
        "similar": 2 * float(encoders.embed(answer) @ encoders.embed(reference)),
        "missed": 2 * _share(lacking(key, said), key),
        "foreign": 2 * _share(lacking(said, expected + asked), said),
        "length": 2 * min(len(answer) / len(reference), 1.3),
        "copies_question": 2 * overlap(question, answer),
        "exchange": Alignment(reference, answer).features()["words_exchanged"],
    }
