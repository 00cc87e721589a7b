"""Tell a request to search from any other message, however a pupil types it."""

import re
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import OSA

from bot.language.spelling import commonness
from bot.language.text import WORD, fold, one_line, sound

WikiName = Literal["wikipedia", "vikidia"]


@dataclass(frozen=True, slots=True)
class SearchRequest:
    query: str
    source: WikiName | None = None


# The message is first rewritten with one known spelling for each of these words.
_KNOWN = (
    "busca buscar buscame buscarme buscalo buscarlo buscas busques internet wikipedia vikidia "
    "google informacion consulta investiga puedes podrias"
).split()
_ALIASES = {
    alias: word
    for word, aliases in {
        "google": "gugel gugle guguel goole",
        "internet": "inet interne intenet",
        "wikipedia": "wiki wikipe",
        "vikidia": "wikidia viquidia",
        "que": "q k ke qe",
    }.items()
    for alias in aliases.split()
}

_CLITIC = r"(?:me|nos)?(?:l[oa]s?)?"
_LOOK = r"(?:busc|mir|consult|investig|averigu|indag|pregunt|chequ?e|rebusc|comprob)"
_VERB = (
    rf"(?:{_LOOK}(?:a|ad|ar|as|ais|es?|arias|aras|ases){_CLITIC}|busqu(?:es?|eis|en|emos){_CLITIC}"
    rf"|(?:encuentra|comprueba|saca)s?{_CLITIC}|(?:encontrar|sacar){_CLITIC}|informa(?:te|me)"
    r"|ha(?:z|cer|ces|gas|rias)(?:me)? una (?:busqueda|consulta)|ech(?:a|as|ar|es)(?:le)? un "
    r"(?:vistazo|ojo)|(?:ve|vete) buscando|search)"
)
_PLACE = r"(?:(?:la |el |san )?(?:internet|web|red|google|wikipedia|vikidia|navegador|linea))"
_WHERE = rf"(?:(?:en|n|por|x|de|desde|on|em|(?<=vistazo )a|(?<=ojo )a) ?{_PLACE}|online)\b"
_ABOUT = (
    r"(?:(?:mas |un poco de |algo de |alguna )?(?:informacion|info|datos|algo|cosas) "
    r"(?:sobre|acerca de|de(?=l? )|a cerca de)|informacion(?! \w)|sobre|acerca de)"
)
_POLITE = (
    r"(?:por ?fa(?:vor|vo|s)?|porfi\w*|x ?fa(?:vor)?|xfi|pl(?:ease|i?[sz])"
    r"|(?:muchas |mil )?gracias|grax|anda|venga|tio|tia|bro|rapido|(?:si|cuando) puedas|si puedes"
    r"|si e(?:s|res) tan amable|vale|ok|bot|pinsapa)"
)
_FORMAL = rf"\b(?:{_POLITE}|usted|amable)\b"
_ORDER = re.compile(
    r"\b"
    rf"(?:(?P<verb>{_VERB})"
    rf"(?: (?:{_POLITE}|tu|esto|eso|me|lo|ahora|ya|otra vez|mejor|un poco|un momento|informacion"
    rf"|info))* ?(?:{_WHERE}|(?:internet|wikipedia|vikidia)\b(?= \w))"
    rf"|(?:googl|gugl)e(?:a|ar|as|es){_CLITIC}\b|que (?:dice|pone|sale|cuenta) (?:en )?{_PLACE}"
    r"(?: (?:de|del|sobre)\b))"
)
_SPLIT_ORDER = re.compile(rf"\b(?P<verb>{_VERB}) (?P<topic>.+) (?P<where>{_WHERE})")
_PLACE_FIRST = re.compile(rf"\b(?P<where>{_WHERE}) (?:me |puedes |podrias )*(?P<verb>{_VERB})\b")
_BARE_VERB = r"(?P<verb>bus(?:ca|car|cas|ques)(?:me)?|ha(?:z|cer|ces)(?:me)? una busqueda(?: de)?)"
_BARE_ORDER = re.compile(
    r"^"
    rf"(?:(?:{_POLITE}|hola|oye|ahora|y|me|puedes|podrias"
    rf"|(?:necesito|quiero) que) )*{_BARE_VERB}\b(?! (?:se|es|lleva|va|y captura|significa|tu)\b"
    r"|.*\b(?:(?:est[ae]|la siguiente|mi) (?:frase|oracion|texto|ejercicio|problema|ecuacion"
    r"|redaccion)))"
)
_BARE_ORDER_LAST = re.compile(
    r"\b(?:busca(?:me)?l[oa]s?|(?:puedes|podrias) buscar(?:me)?(?:l[oa]s?)?|l[oa] buscas)"
    rf"(?: {_POLITE})*$"
)
# What, just before the verb, makes it a refusal or a remark and not an order.
_NOT_AN_ORDER = re.compile(
    r"(?:\b(?:nunca|jamas|sin|ni|se te ocurra|se (?:dice|escribe|traduce|conjuga)|significa"
    r"|tampoco|nada de|dej\w+ de|par[ae] de|prohibid\w+|gracias por"
    r"|no (?:hace falta|quiero|necesito|es necesario|hay que|tienes que|debes|deberias|vayas a"
    r"|vuelvas a|te he \w+|se te ocurra|se|puedo|sabes|me \w+n?)|en (?:vez|lugar) de|prefiero|odio"
    r"|suelo|gusta|encanta|aburre|(?:voy|fui|iba|aprend\w+|ensen\w+) a|(?:tengo|tenemos|tuve) que"
    r"|(?:acabo|harto|harta|cansad[oa]) de|puedo|podemos|dejan?|mand[oa]n?|manda(?:d?o)|sabe[ns]?"
    r"|da (?:pereza|palo|miedo)|(?:dijo|dice|dicho) que|(?:es|esta|parece) (?:muy |mas )?\w+"
    r"|siempre|se(?: puede)?|como|cuando|(?:por|para) que|porque|xq|quien|donde|sabes|sirve para"
    r"|eso de|(?:mi|el|la|su|los|mis) (?:herman|madre|padre|profe|amig|prim|abuel|gente|compa)\w*)"
    r"(?: (?:que|me|te|lo|la|los|las|tu|yo|mas))* $)"
)
_NEGATED = re.compile(r"\bno(?: (?:me|lo|la|los|las))* $")
_REMARK_AFTER = re.compile(
    r"^ ?(?:(?:no )?(?:es (?:muy|un|una|mas|facil|dificil|malo|bueno|aburrido|trampa|peligroso|lo)"
    r"|me (?:gusta|aburre|cuesta|parece)|funciona|sirve|va$|mola)\b|(?:tu|yo|o no|o te|o lo)\b)"
)
_ANY_SOURCE = re.compile(
    r"^(?:(?:y |pero |o |(?:no )?(?:perdon|digo) )?(?P<no>no )?(?:mejor )?en (?:la )?"
    rf"(?P<wiki>wikipedia|vikidia) ?)|^(?:o|y) {_WHERE} ?| (?:en|de) (?:la )?(?P<last>vikidia)$"
    r"| en (?:la )?(?P<end>wikipedia)$"
)
_LEADING = re.compile(
    rf"^(?:(?:{_POLITE}|hola+|oye|buenas(?: tardes| noches)?|buenos dias|a ver|esto|eso|lo de"
    rf"|lo siguiente|y (?:me )?(?:dime|dices|explica\w*|cuenta\w*)|dime|{_ABOUT})(?: |$))+"
)
_TRAILING = re.compile(
    rf"(?:(?:^| )(?:{_POLITE}|(?:que )?(?:es )?(?:pa|para) (?:manana|hoy|clase|el insti\w*"
    r"|(?:un|el|mi|los|una) (?:trabajo|examen|deberes|mural|exposicion)(?: de \w+)?)"
    r"|que (?:tengo|no lo|lo necesito|me muero)\b.*|y (?:me lo \w+|dimelo|explicamelo)))+$"
)
_ASKING = re.compile(
    r"(?:(?:^| )(?:me|lo|la|los|las|nos|no|y|si|que|puedes|podrias|podras|podias|puede|quiero"
    r"|necesito|importa|importaria|gustaria|a ver|asi que|pues|mira|ahora))+$"
)


def _known_spelling(word: str) -> str:
    if word in _ALIASES:
        return _ALIASES[word]
    if (
        len(word) < 4
        or word in _KNOWN
        or commonness(word) > 2.8
        or re.fullmatch(rf"{_VERB}|g\w+le(?:a|es).*", word)
    ):
        return word
    said = sound(word)
    known = min(_KNOWN, key=lambda known: OSA.distance(said, sound(known)))
    close = min(OSA.distance(said, sound(known)), OSA.distance(word, known)) <= 1 + (len(known) > 7)
    return known if close and not re.fullmatch("busqu?e|busco", word) else word


class _Message:
    """A message in plain words, whose spans lead back to what was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = re.sub(r"(?i)\b(busca)(en)(?=\b|internet)", r"\1 \2", typed)
        self._words = list(WORD.finditer(self._typed))
        self.plain = " ".join(_known_spelling(fold(w[0]).replace(" ", "")) for w in self._words)

    def _count(self, position: int) -> int:
        return len(self.plain[:position].split())

    def paused_before(self, position: int) -> bool:
        """Whether punctuation parts the word at this position from the one before."""
        index = self._count(position)
        gap = self._typed[self._words[index - 1].end() : self._words[index].start()]
        return index > 0 and bool(re.search(r"[,.;:!?\n]", gap))

    def topic(self, start: int, end: int, source: WikiName | None) -> SearchRequest:
        """What lies in this span once courtesies and the choice of wiki are taken off."""
        while True:
            span = self.plain[start:end]
            start, end = start + len(span) - len(span.lstrip()), start + len(span.rstrip())
            span = span.strip()
            if found := _ANY_SOURCE.search(span):
                if not found["no"]:
                    source = _wiki_in(found[0]) or source
            elif not (found := _LEADING.search(span) or _TRAILING.search(span)) or (
                found[0] == span
                and not re.fullmatch(rf"(?: ?(?:{_POLITE}|{_ABOUT}|es[t]?o))+", span)
            ):
                break
            if found.start() == 0:
                start += found.end()
            else:
                end = start + found.start()
        chosen = self._words[self._count(start) : self._count(end)] if span else []
        if not chosen:
            return SearchRequest("", source)
        tail = re.match(r"[+#)%]*", self._typed[chosen[-1].end() :])
        stop = chosen[-1].end() + (tail.end() if tail else 0)
        return SearchRequest(one_line(self._typed[chosen[0].start() : stop]), source)


def _wiki_in(text: str) -> WikiName | None:
    return "vikidia" if "vikidia" in text else "wikipedia" if "wikipedia" in text else None


def _is_order(message: _Message, start: int, end: int) -> bool:
    before, verb = message.plain[:start], message.plain[start:end].split()[0]
    if _REMARK_AFTER.search(message.plain[end:]):
        return False
    # An infinitive asks only when it opens the message or follows a word of asking.
    if re.search(r"ar(?:me)?(?:l[oa]s?)?$", verb) and before and not message.paused_before(start):
        asks = re.search(
            rf"\b(?:{_POLITE}|pued\w+|pod\w+|qui[es]\w+|necesit\w+|importa\w*|gustaria"
            r"|(?:favor|amable|capaz) de|posible|a|hola|oye|que|intenta|prueba|y|ahora|toca)"
            r"(?: tu| usted| me| ir)? $",
            before,
        )
        if not asks:
            return False
    # "busqué" is a memory; "busque" is an order only from someone polite.
    if re.fullmatch(rf"(?:busqu|{_LOOK})e", verb) and not re.search(_FORMAL, message.plain):
        return False
    if message.paused_before(start):
        return True
    if re.search(r"\b(?:por ?que|xq|pq) no (?:me |lo )*$", before) and verb.endswith("s"):
        return True  # "¿Por qué no buscas…?" is a suggestion.
    # "no lo sé búscalo" and "no, busca…" are orders: a refusal would say "no lo busques".
    if re.fullmatch(rf"{_LOOK}a(?:me|l[oa]s?|mel[oa]s?)", verb):
        return True
    if verb == "busques" and re.search(r"(?:dice|dijo|dicho) que (?:me |lo )*$", before):
        return True
    return not (_NOT_AN_ORDER.search(before) or _NEGATED.search(before))


def recognise(text: str) -> SearchRequest | None:
    """The search that a message asks for. Its query is empty if it names no topic."""
    if command := re.match(r"\s*/buscar?(?:@\w+)?\b", text, re.IGNORECASE):
        return topic_of(text[command.end() :])
    message = _Message(text)
    plain = message.plain
    orders = [*_ORDER.finditer(plain), *_PLACE_FIRST.finditer(plain)]
    split = _SPLIT_ORDER.search(plain)
    for order in orders:
        if not _is_order(message, *order.span()):
            continue
        after = message.topic(order.end(), len(plain), _wiki_in(order[0]))
        if after.query:
            return after
        before = _ASKING.sub("", plain[: order.start()].rstrip())
        if before == "tu":  # "¿Tú puedes buscar…?" asks what the bot can do.
            return None
        return message.topic(0, len(before), after.source)
    if orders:
        return None
    if split and _is_order(message, split.start(), split.end()):
        topic = message.topic(*split.span("topic"), _wiki_in(split["where"]))
        rest = message.topic(split.end(), len(plain), topic.source)
        return SearchRequest(f"{topic.query} {rest.query}".strip(), rest.source)
    if not split and (bare := _BARE_ORDER.search(plain)):
        return message.topic(bare.end(), len(plain), None)
    if (last := _BARE_ORDER_LAST.search(plain)) and _is_order(message, *last.span()):
        return message.topic(0, len(_ASKING.sub("", plain[: last.start()].rstrip())), None)
    return None


def topic_of(text: str) -> SearchRequest:
    """Read text that is already known to be a search, such as what follows /busca."""
    message = _Message(text)
    if _ORDER.match(message.plain) and (request := recognise(text)):
        return request
    where = re.match(_WHERE, message.plain)
    start, source = (where.end(), _wiki_in(where[0])) if where else (0, None)
    return message.topic(start, len(message.plain), source)
