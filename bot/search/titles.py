"""What a wiki's search results say about which articles to read."""

import re

from bot.search.question import Question, bare_title
from bot.sources.source import Hits
from bot.spanish.spelling import is_slip
from bot.spanish.text import WORD, fold, sound, words


def is_topic(question: Question, title: str) -> bool:
    return question.names_share(title) == 1 and question.share(question.named_in(title)) == 1


def names_a_title(question: Question, hits: Hits) -> bool:
    """Whether some title holds the question's most telling word, and little else."""
    rarest = max(question.weights, key=lambda word: question.weights[word])
    return any(
        question.names_share(title) == 1 and (rarest in named or question.share(named) >= 0.4)
        for title in (*hits.ranked, *hits.named)
        if (named := question.named_in(title))
    )


def likeliest_keywords(question: Question, most: int) -> list[str]:
    """The likeliest name in the question: rare words count, and so does coming last."""

    def promise(position: int) -> float:
        word = question.keywords[position]
        is_verb = re.search(r"(ó|aron|ieron|aba|aban|ían|ar|er|ir)$", word)
        return question.weights[fold(word)] + position / len(question.keywords) - 2 * bool(is_verb)

    best = sorted(range(len(question.keywords)), key=promise, reverse=True)
    return [
        question.keywords[position] for position in sorted(best[: most if len(best) > 3 else 1])
    ]


def respelt(question: Question, hits: Hits) -> Question:
    """Take the spelling of a title that sounds the same, or the wiki's suggestion for a slip."""
    titled = WORD.findall(" ".join(hits.named).lower())
    known = {word for title in (*hits.ranked, *hits.named) for word in words(title)}

    def respell(match: re.Match[str]) -> str:
        typed = match[0].lower()
        if typed not in question.keywords or fold(typed) in known:
            return match[0]
        options = [word for word in titled if sound(fold(word)) == sound(fold(typed))]
        options += [word for word in WORD.findall(hits.suggestion.lower()) if is_slip(typed, word)]
        return options[0] if options else match[0]

    return Question(WORD.sub(respell, question.text))


def best_titles(question: Question, searches: list[Hits]) -> list[str]:
    def fit(name: str) -> float:
        named = question.named_in(name)
        said = question.names_share(name)
        to_the_letter = set(words(bare_title(name))) <= set(words(question.text))
        return (
            said**2
            + (3 * said + 1) * question.share(named)
            + 0.6 * to_the_letter
            - 0.1 * ("(" in name)
        )

    scores: dict[str, float] = {}
    for hits in searches:
        for name, title in (*hits.named.items(), *zip(hits.ranked, hits.ranked, strict=True)):
            scores[title] = max(scores.get(title, 0), fit(name))
    for hits in searches:
        for position, title in enumerate(hits.ranked):
            scores[title] += 1 / (1 + position) / len(searches) ** 0.5
    return sorted(scores, key=lambda title: -scores[title])
