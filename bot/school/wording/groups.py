"""What a Telegram group reads about itself."""

from bot.core.reply import Reply, compose
from bot.school.classes import SchoolClass

ONLY_IN_GROUPS = compose("Añádeme a un grupo de clase de Telegram y envía ese comando allí.")
DEACTIVATED = compose("Grupo desactivado: aquí ya no se puede buscar.")
INACTIVE = compose(
    "Este grupo no está activado. Un profesor o una profesora puede activarlo con /activar."
)
ANONYMOUS = compose(
    "Escribes de forma anónima, en nombre del grupo o de un canal, y así no puedo saber si eres "
    "docente. Desactiva «Ser anónimo» en tus permisos de administración y envíalo otra vez."
)


def activated(linked: SchoolClass, *, hears_chatter: bool) -> Reply:
    return compose(
        f"✅ Grupo activado como la clase «{linked.name}». Soy una inteligencia artificial (IA): "
        "aquí podéis buscar con /busca y vuestra pregunta.",
        "Si el grupo es de otra clase, envía /activar y su nombre.",
        None
        if hears_chatter
        else "El modo de privacidad de Telegram me oculta los mensajes normales, como «busca en "
        "internet…». Para que me lleguen, hazme administrador del grupo, o desactívalo en "
        "@BotFather (/setprivacy) y vuelve a añadirme.",
    )
