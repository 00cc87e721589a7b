"""Welcome, help, privacy and small talk."""

import re

from bot.language.text import bare
from bot.people import Login, Person, Role
from bot.reply import Button, Reply, Span, bold, compose, hint, line
from bot.settings import Settings

EXAMPLES = ("qué es un algoritmo", "quién fue Marie Curie", "cómo se forma el arcoíris")
JUDGE_EXAMPLE = "Biología | ¿Qué es la mitosis? | Una célula se divide en dos iguales"


EDITED = compose("No leo los mensajes editados. Envíamelo como un mensaje nuevo.")
ONLY_TEXT = compose(
    "Solo entiendo texto: no puedo leer fotos, audios, vídeos ni archivos. Escríbeme tu duda en un "
    "mensaje sin adjuntos, por ejemplo: «busca en internet qué es un volcán»."
)
UNKNOWN_COMMAND = compose("No conozco ese comando. En /ayuda tienes lo que sé hacer.")
BAD_INVITATION = "Esa invitación no vale o ya ha caducado. Pide una nueva a quien te la dio."
GROUP_INACTIVE = compose(
    "Este grupo no está activado. Un profesor o una profesora puede activarlo con /activar."
)
CONFIRM_ERASURE = compose(
    "¿Borro todo lo que guardo de ti? No se puede deshacer, y necesitarás otra invitación "
    "para volver. Si hay un aviso de bienestar sin atender, ese se queda.",
    [Button("🗑 Sí, bórralo todo", "forget"), Button("No", "cancel")],
)
_ERASED = "Hecho: he borrado todos tus datos, salvo algún aviso de bienestar sin atender."
ERASED = compose(_ERASED)
ERASED_IN_TELEGRAM = compose(
    f"{_ERASED} Los mensajes de este chat siguen en Telegram hasta que lo elimines tú."
)
NOTHING_TO_ERASE = compose("No guardo nada de ti, salvo algún aviso de bienestar sin atender.")

_SMALL_TALK = {
    r"(?:hoy )?(?:estoy|me siento) (?:un poco |algo |muy )?(?:triste|mal|de bajon|agobiad.)": (
        "Vaya, lo siento. Yo solo sé buscar, pero contárselo a alguien de confianza ayuda. "
        "En ANAR te escuchan gratis y a cualquier hora: 900 20 20 10."
    ),
    r"no (?:lo |me )?(?:entiendo|entero)(?: nada)?|(?:explicamelo |explicalo )?mas facil": (
        "Prueba con el botón «🧒 Vikidia», que lo cuenta más fácil, o pregúntame por la palabra "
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
        "Wikipedia y Vikidia."
    ),
    r"(?:okey|ok|vale|si|no|ya|guay|genial|perfecto|j[aeij]++|xd+|ayuda| )*+": (
        "Cuando tengas una duda, escribe «busca en internet» y tu pregunta. En /ayuda hay ejemplos."
    ),
}


def small_talk(text: str) -> Reply | None:
    plain = bare(text)[:100]
    return next(
        (compose(reply) for said, reply in _SMALL_TALK.items() if re.fullmatch(said, plain)), None
    )


def only_for(role: Role) -> Reply:
    return compose(
        f"Eso es solo para {'quien administra el bot' if role == Role.ADMIN else 'el profesorado'}."
    )


def stranger(login: Login, preface: str | None = None) -> Reply:
    if login.channel == "web":
        return compose("Tu sesión ha terminado. Recarga la página y entra con un código.")
    return compose(
        preface,
        "Soy Pinsapa, el asistente con inteligencia artificial (IA) de un centro educativo, y "
        "solo funciono con invitación.",
        "Pide el enlace a tu profesor o profesora. Si das clase en el centro, pídeselo a quien "
        "administra el bot.",
        line("Tu identificador es ", Span(login.key, "code"), "."),
    )


def welcome(person: Person, commands: list[tuple[str, str]]) -> Reply:
    staff = [
        line(),
        line("⚖️ ", bold("Para corregir"), ", envía /juzga y te guío, o todo de una vez:"),
        line(f"/juzga {JUDGE_EXAMPLE}"),
    ]
    return compose(
        line("👋 Soy ", bold("Pinsapa"), ", una inteligencia artificial (IA), no una persona."),
        "Escribe «busca en internet» y tu duda. Te enseño lo que dice Wikipedia o Vikidia y te "
        "lo explico en fácil. "
        "Puedo equivocarme, así que mira siempre la cita.",
        *(staff if person.is_staff else ()),
        line(),
        *(f"/{name}: {description}" for name, description in commands),
        line(),
        "Toca un ejemplo para probar:",
        *(Button(f"🔎 {example}", f"example:{number}") for number, example in enumerate(EXAMPLES)),
        Button("⚖️ Corregir un ejemplo", "sample") if person.is_staff else None,
    )


def privacy(settings: Settings, login: Login) -> Reply:
    if login.channel == "web":
        searches = "Las búsquedas del alumnado se borran al acabar su sesión."
        route = (
            "En esta página, tus mensajes van directos al ordenador del centro. (Quien usa el bot "
            "de Telegram los envía por los servidores de Telegram.)"
        )
    else:
        searches = (
            "A la media hora, cada búsqueda deja de estar unida a ti, y a los "
            f"{settings.retention_days} días se borra."
        )
        route = (
            "Tus mensajes y mis respuestas pasan por los servidores de Telegram, que los guarda "
            "según sus propias normas."
        )
    by_telegram = (
        " A quien coordina el bienestar se lo envío por Telegram, e insisto hasta que le llega."
        if settings.welfare_ids
        else ""
    )
    return compose(
        line("🔒 ", bold("Qué pasa con tus datos")),
        f"• {route}",
        "• Wikipedia y Vikidia reciben las palabras que buscas, pero no saben quién eres.",
        "• La IA funciona en un ordenador del centro. En su pantalla se ve qué se busca, pero no "
        "quién lo busca.",
        "• Ahí guardo tu identificador, el nombre con el que entraste, quién te invitó, si eres "
        "estudiante o docente y tu fuente preferida.",
        f"• Solo guardo lo que me pides buscar. {searches}",
        f"• Las correcciones se borran a los {settings.retention_days} días. Al corregir una "
        "clase, borro los nombres del disco en cuanto entrego el archivo.",
        "• Si escribes algo que sugiere que tú u otra persona necesitáis ayuda, no guardo el "
        "texto, pero sí un aviso: tu nombre, cómo y desde dónde entraste, cuándo escribiste, si "
        "parece urgente y si parece que hablas de otra persona. Si vuelves a escribir, lo "
        "actualizo.",
        "• Ese aviso lo pueden leer tu docente (cualquier docente, si no sé quién es el tuyo), "
        "quien coordina el bienestar y quien administra el bot. El resto del profesorado y la "
        f"pantalla del ordenador solo ven que hay uno.{by_telegram}",
        "• El aviso se guarda hasta que alguien lo marca como atendido, aunque borres tus datos o "
        "te quiten del bot.",
        hint("• Con /olvidame borras todo lo demás cuando quieras."),
        f"Contacto del centro: {settings.contact_email}" if settings.contact_email else None,
    )
