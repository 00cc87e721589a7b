"""Greetings and the like, which are answered and not searched."""

import re

from bot.spanish.lists import word_lists
from bot.spanish.text import bare

_LISTS = word_lists(__file__)
_REPLIES = {
    r"(?:hoy )?(?:estoy|me siento) (?:un poco |algo |muy )?(?:triste|mal|de bajon|agobiad.)": (
        "Vaya, lo siento. Yo solo sé buscar, pero contárselo a alguien de confianza ayuda. "
        "En ANAR te escuchan gratis y a cualquier hora: 900 20 20 10."
    ),
    r"no (?:lo |me )?(?:entiendo|entero)(?: nada)?|(?:explicamelo |explicalo )?mas facil": (
        "Prueba con el botón 🧒, que lo cuenta más fácil, o pregúntame por la palabra "
        "que no entiendas: «busca en internet qué es…»."
    ),
    r"(?:corrige|corrigeme|juzga)\b.*": "Para corregir respuestas, el profesorado tiene /juzga.",
    r"(?:muchas |mil |vale |ok )?(?:gracias|grax|thanks)(?: \w+){0,5}": (
        "¡De nada! Aquí estoy para la siguiente duda."
    ),
    rf"{_LISTS['farewell'].either}(?: \w+)?": "¡Hasta pronto!",
    rf"(?:{_LISTS['greeting'].either}| )++": (
        "¡Hola! Escribe «busca en internet» y tu duda, y te traigo la respuesta con su fuente."
    ),
    _LISTS["who_are_you"].either: (
        "Soy Pinsapa, un programa con inteligencia artificial: no soy una persona. Busco en "
        "enciclopedias y te digo de dónde sale cada dato."
    ),
    rf"(?:{_LISTS['nod'].either}| )*+": (
        "Cuando tengas una duda, escribe «busca en internet» y tu pregunta. En /ayuda hay ejemplos."
    ),
}


def reply_to(text: str) -> str | None:
    plain = bare(text)[:100]
    return next((reply for said, reply in _REPLIES.items() if re.fullmatch(said, plain)), None)
