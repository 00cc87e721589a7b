"""Which articles, and which of their paragraphs, may be shown to a child."""

import re
from collections.abc import Iterable, Sequence

from bot.spanish.text import bare, fold, one_line


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})")


_ADULT_CATEGORY = _pattern(
    r"(?!.*(?:anti|contra la |leyes|legislacion|delitos))(?:.*\b)?(?:porno|hentai|bdsm|parafilia"
    r"|fetich\w+ sexual|(?:practicas|posiciones|posturas|juguetes|actos|fantasias) sexuales"
    r"|sexo (?:oral|anal|en grupo)|(?:actrices|actores|modelos|revistas|peliculas|videojuegos"
    r"|sitios web|cine|juegos) erotic|(?:cine|entretenimiento|modelos|sitios web) "
    r"(?:para|de) adultos|playmates|penthouse|av idol|strippers|industria del sexo"
    r"|metodos de suicidio|sitios de shock|casas de apuestas|casinos en linea"
    r"|mercados de la darknet)"
)
_ADULT_TOPIC = _pattern(
    r"porno|hentai|bdsm|av idol|(?:cine|peliculas?|entretenimiento|videos?|industria|contenidos?"
    r"|actriz|actor|modelo|revista|sitio web|estrella)(?: \w+)? (?:(?:para|de) adultos|x\b|xxx)"
    r"|(?:actriz|actor|modelo|revista|videojuego|bailarina|pelicula)(?: \w+)? erotic|playmate"
    r"|stripper|modelo (?:de glamour|de desnudos|fetich)|pet of the|(?:modelo|chica|conejita) "
    r"(?:de )?(?:playboy|penthouse)|(?:practica|postura|posicion|juguete|fetiche"
    r"|fetichismo) sexual\b|parafilia|camgirl|casa de apuestas|casino (?:en linea|online)"
    r"|sitio (?:web )?(?:de )?(?:gore|shock)"
)
_EXPLICIT = _pattern(
    r"porno|hentai|bdsm|gang ?bang|bukkake|felacion|cunnilingus|doble penetracion"
    r"|sexo (?:anal|oral)|escenas? (?:de sexo|lesbica|sexual)|onlyfans|softcore|penthouse|playmate"
    r"|brazzers|xvideos|premios? (?:avn|xbiz)|avn\b|(?:cine|peliculas?|entretenimiento|industria) "
    r"(?:para|de) adultos|consolador|sadomasoquis|orgias?\b"
)
_POSES = _pattern(r"(?:es|fue|era) una? (?:ex ?)?(?:modelo|bailarin\w*|actriz y modelo)\b")
_SEXUALISED = _pattern(
    r"porno|erotic|playmate|(?:videos?|modelo de) playboy|penthouse|hustler|(?:soft|hard)core"
    r"|topless|(?:pos\w+|fotos|sesiones) (?:\w+ )?desnud|(?:grandes|enormes) (?:senos|pechos)"
    r"|para adultos|gravure"
)
_HEALTH = _pattern(
    r"transmi|contagi|infecci|preservativ|condon|vih\b|prevenci|delito|consentimiento"
)
_DOSE = re.compile(
    r"(?:\d|\b(?:un|una|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|doce|quince|\w+[ei]nta"
    r"|veinte|cien|medio|pocos|pocas))\s?(?:[mμu]?g\b|ml\b|(?:mili|micro)?gramos?\b|mililitros"
    r"|comprimidos|pastillas|tabletas|capsulas|pildoras|semillas|bayas)"
)
_DEADLY = _pattern(
    r"letal|mortal(?:es)?\b|fatal|muerte|matar|morir|sobredosi|[dl][dl] ?50|toxic|intoxic|envenen"
    r"|suicid"
)
_SELF_HARM = _pattern(r"suicid|autolesi|quitarse la vida|autolitic")
_METHOD = _pattern(
    r"metodos?\b|letalidad|indolor|sin dolor|(?:forma|manera|medio|tecnica)s? "
    r"(?:mas|de suicid|comun)"
)


class PageFilter:
    def __init__(self, blocked: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        self._blocked = set(map(bare, blocked))
        self._allowed = set(map(bare, allowed))

    def blocks(self, title: str) -> bool:
        return bare(title) in self._blocked

    def objection(
        self, title: str, categories: Sequence[str] | None, paragraphs: Sequence[str]
    ) -> str | None:
        """Why an article is not served, for the console; None if it is fine."""
        if self.blocks(title):
            return "bloqueado por el centro"
        if categories is None:
            return "no se pudieron leer todas sus categorías"
        if bare(title) in self._allowed:
            return None
        if any(_ADULT_CATEGORY.match(fold(category)) for category in categories):
            return "categoría no apta"
        if _is_adult(fold(title), [fold(paragraph) for paragraph in paragraphs]):
            return "texto no apto"
        return None


def _is_adult(title: str, paragraphs: list[str]) -> bool:
    if _ADULT_TOPIC.search(title) or (_SELF_HARM.search(title) and _METHOD.search(title)):
        return True
    # The opening says what the subject is; elsewhere a mention may be in passing.
    opening = one_line(" ".join(paragraphs[:2]))[:600]
    definition = re.split(r"(?<=[a-z)]{3})\. ", opening)[0]
    if _ADULT_TOPIC.search(definition):
        return True
    # Someone who is a model and little else is known for where they pose.
    if _POSES.search(definition) and _SEXUALISED.search(" ".join(paragraphs[:6])):
        return True
    if re.search(r"\bes una? (?:ex ?)?act(?:riz|or)\b", definition) and _ADULT_TOPIC.search(
        opening
    ):
        return True
    explicit = sum(len(_EXPLICIT.findall(text)) for text in paragraphs if not _HEALTH.search(text))
    per_thousand_words = explicit * 6000 / max(sum(map(len, paragraphs)), 1)
    return explicit >= 3 and per_thousand_words >= (1 if _ADULT_TOPIC.search(opening) else 3)


def is_quotable(title: str, headings: Sequence[str], paragraph: str) -> bool:
    """False for lethal doses, methods of self-harm and explicit sex, in any article."""
    text = fold(paragraph)
    context = f"{fold(' '.join(headings))} {text}"
    if _DOSE.search(text) and _DEADLY.search(f"{fold(title)} {context}"):
        return False
    if _METHOD.search(context) and _SELF_HARM.search(f"{fold(title)} {context}"):
        return False
    return not _EXPLICIT.search(text) or bool(_HEALTH.search(text))
