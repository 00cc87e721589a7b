"""Greetings and the like, which are answered and not searched."""

import re

from bot.spanish.text import bare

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
    r"(?:adios|chao|hasta (?:luego|manana|pronto)|bye)(?: \w+)?": "¡Hasta pronto!",
    r"(?:h?ola+|holi+|hey|ey|buen[oa]s(?: dias| tardes| noches)?|que tal|como estas"
    r"|pinsapa|bot| )++": (
        "¡Hola! Escribe «busca en internet» y tu duda, y te traigo la respuesta con su fuente."
    ),
    r"(?:y )?(?:quien|que) eres(?: tu)?|como te llamas|eres (?:un|una|humano|real)\b.*": (
        "Soy Pinsapa, un programa con inteligencia artificial: no soy una persona. Busco en "
        "enciclopedias y te digo de dónde sale cada dato."
    ),
    r"(?:okey|ok|vale|si|no|ya|guay|genial|perfecto|j[aeij]++|xd+|ayuda| )*+": (
        "Cuando tengas una duda, escribe «busca en internet» y tu pregunta. En /ayuda hay ejemplos."
    ),
}


def reply_to(text: str) -> str | None:
    plain = bare(text)[:100]
    return next((reply for said, reply in _REPLIES.items() if re.fullmatch(said, plain)), None)
