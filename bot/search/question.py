"""What a question is about, and what kind of answer it wants."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.spanish.lists import word_lists
from bot.spanish.spelling import homophones, mend, rarity
from bot.spanish.text import STOP_WORDS, WORD, alike, bare, content_words, fold, names, stem, words

_LONGEST_WORD = 30  # Respelling a word takes its length squared.
_LISTS = word_lists(__file__)
_FRAMING = _LISTS["framing"].words
_DEFINING = re.compile(rf"(?:lo )?{_LISTS['defining'].either}\b")
_WANTS = {
    kind: _LISTS[f"wants_{kind}"].pattern
    for kind in ("date", "number", "person", "place", "reason", "other")
}
_INTERROGATIVES = {
    fold(word): word
    for word in "qué quién quiénes cuál cuáles cómo dónde cuándo cuánto cuánta "
    "cuántos cuántas".split()
} | {"porque": "por qué"}
# What an encyclopedia says where a pupil says the first word.
_ALSO_SAID = {
    stem(word): frozenset(map(stem, words(others)))
    for group, others in (entry.split(")|(") for entry in _LISTS["also_said"].entries)
    for word in words(group)
}


def bare_title(title: str) -> str:
    return title.partition(" (")[0] if title.endswith(")") else title


@dataclass(frozen=True)
class Question:
    text: str

    @classmethod
    def typed(cls, text: str) -> "Question":
        return cls(mend(text))

    @cached_property
    def keywords(self) -> list[str]:
        """The words that carry the topic, accents kept: a plain wiki's search needs them."""
        every = list(dict.fromkeys(WORD.findall(self.text.lower())))
        content = [word for word in every if fold(word) not in STOP_WORDS]
        return ([word for word in content if fold(word) not in _FRAMING] or content or every)[:12]

    @cached_property
    def weights(self) -> dict[str, float]:
        """How telling each folded keyword is."""
        named = names(self.text)
        return {word: rarity(word) + (word in named) for word in map(fold, self.keywords)}

    @cached_property
    def wants(self) -> str:
        plain = bare(self.text)
        return next((kind for kind, cue in _WANTS.items() if cue.search(plain)), "topic")

    @cached_property
    def is_defining(self) -> bool:
        return self.wants == "topic" or bool(_DEFINING.match(bare(self.text)))

    @cached_property
    def written(self) -> str:
        """The question as the ranker met them in training: with its accents and marks."""
        text = self.text.strip(" ¿?¡!.")
        if self.wants == "topic":
            return text
        asking = re.compile(
            rf"\b({'|'.join([*_INTERROGATIVES, *_INTERROGATIVES.values()])})\b", re.I
        )
        text = asking.sub(lambda m: _INTERROGATIVES.get(m[0].lower(), m[0]), text, count=1)
        return f"¿{text[:1].upper()}{text[1:]}?"

    def forms(self, keyword: str) -> frozenset[str]:
        """The stems that would show a keyword in an article."""
        return _ALSO_SAID.get(stem(keyword), frozenset()) | {stem(keyword)}

    def named_in(self, title: str) -> set[str]:
        """The keywords that a title accounts for."""
        parts = content_words(title) or words(title)
        return {word for word in self.weights if any(alike(word, part) for part in parts)}

    def names_share(self, title: str) -> float:
        """How much of a title the question says."""
        parts = content_words(bare_title(title)) or words(title)
        asked = words(self.text)
        said = [part for part in parts if any(alike(word, part) for word in asked)]
        return sum(map(rarity, said)) / (sum(map(rarity, parts)) or 1)

    def share(self, keywords: set[str]) -> float:
        return sum(self.weights[word] for word in keywords) / (sum(self.weights.values()) or 1)

    def likely_titles(self) -> tuple[str, ...]:
        """Stretches of the question that could be an article's title, the most telling first."""
        # A few letters, such as "ﾞ", fold to no word at all.
        typed = list(filter(words, re.findall(r"[^\W_]+(?:-[^\W_]+)*\+*", self.text)))[:30]
        guesses: dict[str, float] = {}
        for start in range(len(typed)):
            for end in range(start + 1, min(start + 6, len(typed)) + 1):
                span = typed[start:end]
                first, last = words(span[0])[0], words(span[-1])[-1]
                if last not in self.weights or first not in {
                    *self.weights,
                    "el",
                    "la",
                    "los",
                    "las",
                }:
                    continue
                weight = sum(self.weights.get(word, -0.5) for word in words(" ".join(span)))
                for title in _spellings(span):
                    guesses[title] = weight / len(span) ** 0.6
        return tuple(sorted(guesses, key=lambda title: -guesses[title]))

    def titles_that_sound_alike(self) -> tuple[str, ...]:
        return tuple(
            title
            for word in sorted(self.keywords, key=lambda word: -self.weights[fold(word)])
            if len(fold(word)) <= _LONGEST_WORD
            for other in sorted(homophones(word))
            for title in Question(re.sub(rf"(?i)\b{word}\b", other, self.text)).likely_titles()
            if other in title.lower() and len(title.split()) <= 3
        )


def _spellings(span: list[str]) -> list[str]:
    def proper(word: str) -> str:
        if re.fullmatch("[ivx]+", word):
            return word.upper()
        return word if fold(word) in STOP_WORDS else word[0].upper() + word[1:]

    singular = [re.sub(r"(?<=\w\w[lrnd])es$|(?<=\w\w[aeo])s$", "", word) for word in span]
    titles = [" ".join(form) for form in (span, map(proper, span), map(mend, singular))]
    if len(span) == 1 and len(span[0]) <= 4:
        titles.append(span[0].upper())
    return [title[0].upper() + title[1:] for title in titles]
