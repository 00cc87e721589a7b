"""Have the model pick one of a few words, and learn how sure it was if the server tells."""

import re
from dataclasses import dataclass, replace

from bot.core.errors import ChatModelAwayError, ChatModelError
from bot.models.chat.client import ChatModel
from bot.models.chat.completion import Completion, Message, Prompt
from bot.spanish.text import fold

Options = tuple[tuple[str, ...], ...]  # Each is its own word, then others that mean the same.

WORD_TOKENS = 3  # A line break may come first, and a word may be two tokens.
SCHEMA_TOKENS = 40  # Room to see what a server that ignores the schema says instead.
MIN_MASS = 0.5  # With less on the options, the model meant to say something else.

# A slash or a question mark after the word is the list of options, echoed.
_OPENING_WORD = re.compile(r"[\W_]*([a-z]+)\b(?!\s*[/|?])")


@dataclass(frozen=True, slots=True)
class Choice:
    option: int | None  # Its position among the options.
    completions: tuple[Completion, ...]
    shares: tuple[float, ...] = ()  # Of each option, adding up to one.


def _named(start: str, options: Options) -> int | None:
    """The only option that begins so."""
    matching = [at for at, words in enumerate(options) if any(w.startswith(start) for w in words)]
    return matching[0] if len(matching) == 1 else None


def _option(completion: Completion, options: Options) -> int | None:
    # Under a schema, a thinking model's reply may land among its reasoning.
    said = fold(completion.said or (completion.reasoning if completion.prompt.only else ""))
    if not (opening := _OPENING_WORD.match(said)):
        return None
    is_cut = not completion.is_whole and opening.end() == len(said)
    is_option = any(opening[1] in words for words in options)
    return _named(opening[1], options) if is_cut or is_option else None


def _shares(completion: Completion, options: Options) -> tuple[float, ...]:
    masses = [0.0] * len(options)
    for token, probability in completion.probabilities:
        if (option := _named(fold(token).strip(), options)) is not None:
            masses[option] += probability
    return tuple(mass / sum(masses) for mass in masses) if sum(masses) >= MIN_MASS else ()


def own_words(options: Options) -> tuple[str, ...]:
    return tuple(words[0] for words in options)


def choice_prompt(messages: tuple[Message, ...], temperature: float = 0) -> Prompt:
    return Prompt(messages, temperature, WORD_TOKENS, wants_probabilities=True)


async def choose(chat: ChatModel, prompt: Prompt, options: Options) -> Choice:
    """Freely first, which is quickest and keeps the probabilities; then bound by a schema."""
    free = await chat.complete(prompt)
    if (option := _option(free, options)) is not None:
        return Choice(option, (free,), _shares(free, options))
    try:
        bound = await chat.complete(
            replace(
                prompt, max_tokens=SCHEMA_TOKENS, wants_probabilities=False, only=own_words(options)
            )
        )
    except ChatModelAwayError:
        raise
    except ChatModelError:  # The server may not take schemas.
        return Choice(None, (free,))
    return Choice(_option(bound, options), (free, bound))
