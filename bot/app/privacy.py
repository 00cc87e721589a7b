"""The privacy notice."""

from bot.core.identity import Login
from bot.core.reply import Reply, bold, compose, hint, line
from bot.core.settings import Settings


def notice(settings: Settings, login: Login) -> Reply:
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
        " Además se lo envío por Telegram a quien coordina el bienestar, hasta que le llega."
        if settings.welfare_ids
        else ""
    )
    return compose(
        line("🔒 ", bold("Qué pasa con tus datos")),
        f"• {route}",
        "• Las enciclopedias reciben las palabras que buscas, pero no saben quién eres.",
        "• Tu profesorado ve qué temas busca tu clase y cuántas veces, pero no quién los busca.",
        "• La IA funciona en un ordenador del centro. En su pantalla se ve qué se busca, pero no "
        "quién lo busca.",
        "• Ahí guardo tu identificador, el nombre con el que entraste, tus clases, si eres "
        "estudiante o docente y tu fuente preferida.",
        f"• Solo guardo lo que me pides buscar. {searches}",
        f"• Las correcciones se borran a los {settings.retention_days} días. Al corregir una "
        "clase, borro los nombres del disco en cuanto entrego el archivo.",
        "• Si escribes algo que sugiere que tú u otra persona necesitáis ayuda, no guardo el "
        "texto, pero sí un aviso: tu nombre, cómo y desde dónde entraste, cuándo escribiste, si "
        "parece urgente y si parece que hablas de otra persona. Si vuelves a escribir, lo "
        "actualizo.",
        "• Ese aviso lo pueden leer el profesorado de tus clases "
        "y quien administra el bot. El resto del profesorado y la "
        f"pantalla del ordenador solo ven que hay uno.{by_telegram}",
        "• El aviso se guarda hasta que alguien lo marca como atendido, aunque borres tus datos o "
        "te quiten del bot.",
        "• Si te quitan de una clase, lo recuerdo siete días, sin tu nombre.",
        hint("• Con /olvidame borras todo lo demás cuando quieras."),
        f"Contacto del centro: {settings.contact_email}" if settings.contact_email else None,
    )
