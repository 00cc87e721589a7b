"""Fixed words for a child who needs help, and for what is not searched."""

from dataclasses import replace
from typing import Literal

from bot.core.reply import Reply, bold, compose, italic, line
from bot.safety.concern import Call, Distress, Unfit

Told = Literal["contact", "trying", "stored", "nameless", "nobody"]

NEUTRAL = "Si alguien necesita hablar, en ANAR escuchan gratis y a cualquier hora: 900 20 20 10."

_GENTLE = (
    "💛 Si algo de esto te pasa a ti o a alguien cercano, en ANAR te escuchan gratis y a cualquier "
    "hora: 900 20 20 10."
)
UNREAD = compose("⚠️ No he podido leer tu último mensaje.", NEUTRAL)
_FOR_ANOTHER = (
    "Gracias por contarlo: preocuparse así por alguien ya es ayudar. Pedir ayuda no es chivarse ni "
    "traicionar un secreto, y no te toca resolverlo a solas. Puedes llamar tú."
)
_OPENINGS = {
    Distress.SUICIDE: "Antes que cualquier búsqueda, importa que estés bien. Si piensas en hacerte "
    "daño, o le pasa a alguien cercano, hablarlo ayuda.",
    Distress.EATING: "Gracias por contarlo. Pasarlo mal con la comida o con el cuerpo no es culpa "
    "de nadie, y tiene solución.",
    Distress.BULLYING: "Gracias por contarlo. Nadie merece que lo traten así: no es culpa tuya y "
    "se puede parar.",
    Distress.ABUSE: "Gracias por contarlo: has sido muy valiente. Nadie tiene derecho a hacer "
    "daño a otra persona, y no es culpa tuya.",
    Distress.ONLINE: "Gracias por contarlo. No es culpa tuya y tiene solución. No envíes nada, no "
    "pagues ni quedes con esa persona, y guarda los mensajes.",
    Distress.OTHER: "Siento que lo estés pasando mal. Lo que sientes importa, y no tienes por qué "
    "pasar por esto sin ayuda.",
}
_LINES = {
    Distress.SUICIDE: (
        "024",
        "si alguien piensa en el suicidio o en hacerse daño. Gratis y confidencial, las 24 horas.",
    ),
    Distress.BULLYING: ("900 018 018", "contra el acoso escolar. Gratis, las 24 horas."),
    Distress.ABUSE: (
        "016",
        "violencia contra mujeres y chicas, las 24 horas (WhatsApp: 600 000 016). No sale en la "
        "factura, "
        "pero sí en la lista de llamadas del móvil.",
    ),
    Distress.ONLINE: ("017", "problemas en internet, de 8:00 a 23:00 (WhatsApp: 900 116 117)."),
}
_TOLD: dict[Told, str] = {
    "contact": "He avisado a quien coordina el bienestar en tu centro. Sabe quién eres y a qué "
    "hora has escrito, pero no qué has escrito.",
    "trying": "Estoy intentando que le llegue un aviso a quien coordina el bienestar en tu centro, "
    "sin lo que has escrito. Aún no lo he conseguido, así que no esperes para pedir ayuda.",
    "stored": "He dejado un aviso en tu centro con tu nombre y la hora, sin lo que has escrito. "
    "Puede que tarden en verlo: no esperes para pedir ayuda.",
    "nameless": "Ahora mismo fallo y no sé quién eres, así que nadie del centro podrá buscarte: da "
    "tú el paso.",
    "nobody": "Nadie del centro va a recibir un aviso ni a leer este mensaje, así que da tú el "
    "paso.",
}
_REFUSALS = {
    Unfit.ADULT: "contenido para adultos. Si tienes dudas sobre el cuerpo o la sexualidad, "
    "pregúntamelas como en clase de Biología.",
    Unfit.GORE: "imágenes ni escenas violentas. Sí puedo contarte qué pasó en un hecho histórico.",
    Unfit.DRUGS: "cómo conseguir o tomar drogas. Sí puedo contarte qué le hacen al cuerpo.",
    Unfit.WEAPONS: "cómo hacer o conseguir armas. Sí puedo ayudarte con su historia o con la "
    "química de clase.",
    Unfit.BETTING: "apuestas ni casinos. Sí puedo explicarte qué es la probabilidad.",
    Unfit.PRO_ANOREXIA: "trucos para dejar de comer, porque hacen daño. Si la comida o tu "
    "cuerpo te preocupan, "
    "en ANAR te escuchan gratis: 900 20 20 10.",
    Unfit.HARASSMENT: "formas de hacer daño a otra persona. Si tienes un conflicto con alguien, "
    "o te lo están haciendo a ti, cuéntaselo a tu tutor o tutora, o llama gratis al 900 018 018.",
}


def helplines(call: Call, told: Told) -> Reply:
    kind = call.kind
    # The kind is a guess, so the line for the gravest case is always there.
    numbers = [
        _LINES[other] for other in dict.fromkeys((kind, Distress.SUICIDE)) if other in _LINES
    ]
    anar = (
        "900 20 20 10",
        "ANAR, para cualquier problema si eres menor. Gratis y confidencial, las 24 horas "
        "(también en el 116 111).",
    )
    numbers.insert(int(kind in _LINES), anar)
    return compose(
        f"💛 {_FOR_ANOTHER if call.is_for_another else _OPENINGS[kind]}",
        line(),
        line("🚨 Si hay peligro ahora mismo, llama al ", bold("112"), "."),
        *(line("📞 ", bold(number), f": {purpose}") for number, purpose in numbers),
        line(),
        "Yo solo soy un programa. Cuéntaselo hoy a una persona adulta de confianza: alguien de "
        "tu familia, "
        "tu tutor o tutora, o quien lleve la orientación en tu centro.",
        _TOLD[told],
        public_fallback=NEUTRAL,
    )


def with_gentle_line(reply: Reply) -> Reply:
    return replace(reply, blocks=(*reply.blocks, line(), line(italic(_GENTLE))))


def refusal(kind: Unfit) -> Reply:
    return compose(f"Lo siento, con eso no puedo ayudarte: no busco {_REFUSALS[kind]}")
