"""Put the best sentences together as a quote that reads by itself."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.search.answer import Passage
from bot.search.article import CUT, Article, Sentence
from bot.search.ranking import Candidate
from bot.spanish.lists import word_lists
from bot.spanish.text import bare

MAX_QUOTE = 700
WORTH_ADDING = 3.5  # How far, in log-odds, a further sentence may fall behind the best.

_LISTS = word_lists(__file__)
_OPENS_LEANING = _LISTS["leans"].pattern
_POINTS_BACK = _LISTS["points_back"].pattern


def leans_back(sentence: str) -> bool:
    """Whether a sentence means something else, or nothing, without the one before it."""
    plain = bare(sentence)
    return bool(_OPENS_LEANING.match(plain) or _POINTS_BACK.search(plain[:70]))


def with_gaps(passages: Sequence[Passage]) -> Iterator[tuple[str, Passage]]:
    """Passages in the article's order, each after its gap: a mark, if something was skipped."""
    previous = None
    for passage in sorted(passages, key=lambda passage: passage.index):
        mark = f" {CUT}" if previous and passage.index != previous.index + 1 else ""
        yield (mark + ("\n" if passage.opens_paragraph else " ") if previous else ""), passage
        previous = passage


def as_text(passages: Sequence[Passage]) -> str:
    return "".join(gap + passage.text for gap, passage in with_gaps(passages))


def _passages(article: Article, chosen: Iterable[Sentence]) -> tuple[Passage, ...]:
    return tuple(
        Passage(s.text, s.index, s.opens_paragraph, s.section, article.link(s.section))
        for s in chosen
    )


def _companions(article: Article, sentence: Sentence) -> list[Sentence]:
    """What a sentence needs beside it: what it refers back to, or the list that it opens."""
    nearby = [other for other in article.sentences if other.headings == sentence.headings]
    if sentence.text.endswith(":"):
        return [
            other for other in nearby if other.index > sentence.index and other.opens_paragraph
        ][:8]
    if leans_back(sentence.text):
        return [other for other in nearby if other.index == sentence.index - 1]
    return []


def choose_passages(
    ranked: Sequence[Candidate], shown: Collection[int] = ()
) -> tuple[Passage, ...]:
    """The passages to quote, best first, all from one article and none already shown."""
    fresh = [candidate for candidate in ranked if candidate.sentence.index not in shown]
    if not fresh:
        return ()
    best = fresh[0]
    article = best.article
    chosen: list[Sentence] = []

    def add(*sentences: Sentence) -> bool:
        more = chosen + [sentence for sentence in sentences if sentence not in chosen]
        if fits := len(as_text(_passages(article, more))) <= MAX_QUOTE:
            chosen[:] = more
        return fits

    add(best.sentence)
    for companion in _companions(article, best.sentence):
        if not add(companion):
            break
    for candidate in fresh[1:]:
        if candidate.article is article and candidate.score > best.score - WORTH_ADDING:
            add(candidate.sentence, *_companions(article, candidate.sentence)[:1])
    # The sentence after the best one often completes it.
    for sentence in article.sentences:
        follows = sentence.index == best.sentence.index + 1 and not sentence.opens_paragraph
        if follows and sentence.index not in shown:
            add(sentence, *_companions(article, sentence)[:1])
    return _passages(article, chosen)
