"""Tell a request to search from any other message, however a pupil types it."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz.distance import OSA

from bot.spanish.lists import word_lists
from bot.spanish.spelling import commonness, spellings
from bot.spanish.text import WORD, fold, one_line, sound

# What a pupil may call a source, which is also its id, and the ways to misspell that.
_SOURCE_SPELLINGS = {"wikipedia": ("wiki", "wikipe"), "vikidia": ("wikidia",)}
SOURCE_NAMES = tuple(_SOURCE_SPELLINGS)

MAX_MESSAGE = 2000  # With its greetings and excuses. A longer one is not read for a search.


@dataclass(frozen=True, slots=True)
class SearchRequest:
    query: str
    source: str | None = None


_LISTS = word_lists(__file__)
# The message is first rewritten with one known spelling for each of these words.
_KNOWN = (*_LISTS["respelt"].entries, *SOURCE_NAMES)
_ALIASES = {
    **{alias: name for name, aliases in _SOURCE_SPELLINGS.items() for alias in aliases},
    **spellings("misspelt"),
}
_REACH = 100  # Characters. No phrase is longer, so looking back never rereads the message.
_LAYERS = 8  # Of courtesies and choices of wiki around a topic.

_CLITIC = r"(?:me|nos)?(?:l[oa]s?)?"
_LOOK = f"(?:{'|'.join(verb.removesuffix('ar') for verb in _LISTS['look'].entries)})"
_VERB = (
    rf"(?:{_LOOK}(?:a|ad|ar|as|ais|es?|arias|aras|ases){_CLITIC}|busqu(?:es?|eis|en|emos){_CLITIC}"
    rf"|(?:encuentra|comprueba|saca)s?{_CLITIC}|(?:encontrar|sacar){_CLITIC}"
    rf"|{_LISTS['look_idiom'].either})"
)
_SOURCE = f"(?:{'|'.join(SOURCE_NAMES)})"
_PLACE = rf"(?:la |el )?(?:{_LISTS['place'].either}|{_SOURCE})"
_WHERE = rf"(?:(?:en|n|por|x|de|desde|on|em|(?<=vistazo )a|(?<=ojo )a) ?{_PLACE}|online)\b"
_ABOUT = _LISTS["about"].either
_POLITE = _LISTS["polite"].either
_ORDER = re.compile(
    rf"\b(?:{_VERB}(?: (?:{_POLITE}|{_LISTS['filler'].either}))*"
    rf" ?(?:{_WHERE}|(?:internet|{_SOURCE})\b(?= \w))"
    rf"|(?:googl|gugl)e(?:a|ar|as|es){_CLITIC}\b"
    rf"|que (?:dice|pone|sale|cuenta) (?:en )?{_PLACE} (?:de|del|sobre)\b)"
)
_SPLIT_ORDER = re.compile(rf"(?>.*?\b(?P<verb>{_VERB}) )(?P<topic>.+) (?P<where>{_WHERE})")
_PLACE_FIRST = re.compile(rf"\b{_WHERE} (?:me |puedes |podrias )*{_VERB}\b")
_BARE_ORDER = re.compile(
    rf"(?:(?:{_POLITE}|{_LISTS['before_bare_order'].either}) )*"
    r"(?:bus(?:ca|car|cas|ques)(?:me)?|ha(?:z|cer|ces)(?:me)? una busqueda(?: de)?)\b"
    rf"(?! {_LISTS['after_mention'].either}\b"
    rf"|.*\b(?:est[ae]|la siguiente|mi) {_LISTS['own_work'].either})"
)
_BARE_ORDER_LAST = re.compile(
    r"\b(?:busca(?:me)?l[oa]s?|(?:puedes|podrias) buscar(?:me)?(?:l[oa]s?)?|l[oa] buscas)"
    rf"(?: {_POLITE})*$"
)
# What, just before the verb, makes it a refusal or a remark and not an order.
_NOT_AN_ORDER = re.compile(
    rf"\b(?:{_LISTS['refusal'].either}|{_LISTS['habit'].either}|{_LISTS['hearsay'].either}"
    r"|no(?=(?: me| l[oa]s?){0,4} $))(?: (?:que|me|te|l[oa]s?|tu|yo|mas)){0,4} $"
)
_ASKS = re.compile(rf"\b(?:{_POLITE}|{_LISTS['asks'].either})(?: tu| usted| me| ir)? $")
_WHY_NOT = re.compile(r"\b(?:por ?que|xq|pq) no (?:me |lo ){0,4}$")
_PASSED_ON = re.compile(r"(?:dice|dijo|dicho) que (?:me |lo ){0,4}$")
_REMARK_AFTER = re.compile(rf" ?{_LISTS['remark_after'].either}\b")
_ANY_SOURCE = re.compile(
    r"^(?:y |pero |o |(?:no )?(?:perdon|digo) )?(?P<no>no )?(?:mejor )?en (?:la )?"
    rf"{_SOURCE} ?|^[oy] {_WHERE} ?| en (?:la )?{_SOURCE}$"
)
_COURTESY = re.compile(rf"\b(?:{_POLITE}|{_ABOUT}|est?o)\b")
_LEADING = re.compile(rf"(?:(?:{_POLITE}|{_LISTS['opening'].either}|{_ABOUT})(?: |$))+")
_EXCUSE = re.compile(r"(?:^| )que (?:tengo|no lo|lo necesito|me muero)\b")
_TRAILING = re.compile(rf"\b(?:{_POLITE}|{_LISTS['closing'].either})$")
_ASKING = re.compile(rf"\b{_LISTS['leads_to_order'].either}$")


def _known_spelling(word: str) -> str:
    if word in _ALIASES:
        return _ALIASES[word]
    is_verb = re.match(rf"{_VERB}$|busco$|busqu?e$|g\w+le(?:a|es)", word)
    if is_verb or len(word) < 4 or word in _KNOWN or commonness(word) > 2.8:
        return word
    said = sound(word)
    known = min(_KNOWN, key=lambda known: OSA.distance(said, sound(known)))
    close = min(OSA.distance(said, sound(known)), OSA.distance(word, known)) <= 1 + (len(known) > 7)
    return known if close else word


def _ending(phrases: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    return phrases.search(text, max(end - _REACH, 0), end)


def _without_last(phrases: re.Pattern[str], text: str) -> str:
    """The text less the run of these phrases that closes it."""
    end = len(text.rstrip())
    while found := _ending(phrases, text, end):
        end = max(found.start() - 1, 0)
    return text[:end]


class _Message:
    """A message in plain words, whose spans lead back to what was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = re.sub(r"(?i)\b(busca)(en)(?=\b|internet)", r"\1 \2", typed)
        self._words = list(WORD.finditer(self._typed))
        plain = [_known_spelling(fold(word[0]).replace(" ", "")) for word in self._words]
        self._starts = list(accumulate((len(word) + 1 for word in plain[:-1]), initial=0))
        self.plain = " ".join(plain)
        self.is_formal = bool(re.search(rf"\b(?:{_POLITE}|usted|amable)\b", self.plain))

    def paused_before(self, position: int) -> bool:
        """Whether punctuation parts the word at this position from the one before."""
        index = bisect_left(self._starts, position, hi=len(self._words) - 1)
        gap = self._typed[self._words[index - 1].end() : self._words[index].start()]
        return index > 0 and bool(re.search(r"[,.;:!?\n]", gap))

    def topic(self, start: int, end: int, source: str | None) -> SearchRequest:
        """What lies in this span once courtesies and the choice of wiki are taken off."""
        span = self.plain[start:end]
        start, span = start + len(span) - len(span.lstrip()), span.strip()
        for _ in range(_LAYERS):
            if wiki := _ANY_SOURCE.search(span):
                source = source if wiki["no"] else _source_in(wiki[0]) or source
            if found := wiki or _LEADING.match(span):
                rest = span[: found.start()] or span[found.end() :]
            else:
                rest = _without_last(_TRAILING, _EXCUSE.split(span)[0])
            if rest == span or (not (rest or wiki) and _COURTESY.sub("", span).strip()):
                break  # In "busca hola", the greeting is the topic.
            start, span = start + (found.end() if found and not found.start() else 0), rest
        first, last = (bisect_left(self._starts, at) for at in (start, start + len(span)))
        if not (span and (chosen := self._words[first:last])):
            return SearchRequest("", source)
        stop = len(self._typed) - len(self._typed[chosen[-1].end() :].lstrip("+#)%"))
        return SearchRequest(one_line(self._typed[chosen[0].start() : stop]), source)


def _source_in(text: str) -> str | None:
    return next((name for name in SOURCE_NAMES if name in text), None)


def _is_order(message: _Message, start: int, end: int) -> bool:
    plain, verb = message.plain, message.plain[start:end].split()[0]
    is_opening = not start or message.paused_before(start)
    # "busqué" is a memory; "busque" is an order only from someone polite.
    is_memory = re.fullmatch(rf"(?:busqu|{_LOOK})e", verb) and not message.is_formal
    if is_memory or _REMARK_AFTER.match(plain, end):
        return False
    # "no lo sé búscalo" and "no, busca…" are orders: a refusal would say "no lo busques".
    if is_opening or re.fullmatch(rf"{_LOOK}a(?:me|l[oa]s?|mel[oa]s?)", verb):
        return True
    if re.search(r"ar(?:me)?(?:l[oa]s?)?$", verb) and not _ending(_ASKS, plain, start):
        return False  # An infinitive asks only after a word of asking.
    if verb.endswith("s") and _ending(_WHY_NOT, plain, start):
        return True  # "¿Por qué no buscas…?" is a suggestion.
    is_passed_on = verb == "busques" and _ending(_PASSED_ON, plain, start)
    return bool(is_passed_on) or not _ending(_NOT_AN_ORDER, plain, start)


def recognise(text: str) -> SearchRequest | None:
    """The search that a message asks for. Its query is empty if it names no topic."""
    if command := re.match(r"\s*/buscar?(?:@\w+)?\b", text, re.IGNORECASE):
        return topic_of(text[command.end() :])
    message = _Message(text)
    plain = message.plain
    orders = [*_ORDER.finditer(plain), *_PLACE_FIRST.finditer(plain)]
    for order in orders:
        if not _is_order(message, *order.span()):
            continue
        after = message.topic(order.end(), len(plain), _source_in(order[0]))
        if after.query:
            return after
        before = _without_last(_ASKING, plain[: order.start()])
        if before == "tu":  # "¿Tú puedes buscar…?" asks what the bot can do.
            return None
        return message.topic(0, len(before), after.source)
    if orders:
        return None
    split = _SPLIT_ORDER.match(plain)
    if split and _is_order(message, split.start("verb"), split.end()):
        topic = message.topic(*split.span("topic"), _source_in(split["where"]))
        rest = message.topic(split.end(), len(plain), topic.source)
        return SearchRequest(f"{topic.query} {rest.query}".strip(), rest.source)
    if not split and (bare := _BARE_ORDER.match(plain)):
        return message.topic(bare.end(), len(plain), None)
    if (last := _BARE_ORDER_LAST.search(plain)) and _is_order(message, *last.span()):
        return message.topic(0, len(_without_last(_ASKING, plain[: last.start()])), None)
    return None


def is_request(text: str) -> bool:
    return len(text) <= MAX_MESSAGE and recognise(text) is not None


def topic_of(text: str) -> SearchRequest:
    """Read text that is already known to be a search, such as what follows /busca."""
    message = _Message(text)
    if _ORDER.match(message.plain) and (request := recognise(text)):
        return request
    where = re.match(_WHERE, message.plain)
    start, source = (where.end(), _source_in(where[0])) if where else (0, None)
    return message.topic(start, len(message.plain), source)
