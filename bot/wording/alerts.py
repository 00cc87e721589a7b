"""What staff read about a call for help."""

from collections.abc import Sequence

from bot.reply import Block, Button, Reply, bold, compose, line
from bot.safety.alerts import Alert, WayIn
from bot.wording.common import count, date_and_time

MAX_BUTTONS = 40
SEE = Button("💛 Ver avisos", "alerts")
CHANGED = "⚠️ Ese aviso ha cambiado, o ya lo ha atendido otra persona."

_GRAVITY = ("", "⚠️ Urgente. ", "🚨 Muy urgente. ")
_WAYS: dict[WayIn, str] = {
    "invitation": "Entró por Telegram, con invitación{}.",
    "group": "Entró por un grupo de clase de Telegram{}.",
    "page": "Entró en la página del aula con un código{}, y el nombre no está comprobado.",
    "unknown": "La base de datos fallaba y no sé si es del centro{}.",
}
_MEANING = (
    "Algo de lo que han escrito sugiere que pueden necesitar ayuda. No guardo el mensaje y puedo "
    "equivocarme. Les he dado los teléfonos de ayuda; conviene hablar pronto y en privado."
)


def notice(waiting: int) -> str:
    return f"Hay {count(waiting, 'aviso', 'avisos')} de bienestar sin atender."


def nameless(alerts: Sequence[Alert]) -> Reply:
    gravity = _GRAVITY[max(alert.gravity for alert in alerts)]
    return compose(f"💛 {notice(len(alerts))}", f"{gravity}Ábrelo sin nadie más delante.", SEE)


def _who(alert: Alert) -> str:
    return " / ".join(name or "Sin nombre" for name in alert.names)


def _entry(number: int, alert: Alert) -> Block:
    label = "id" if alert.address.isdecimal() else "equipo"
    facts = [
        f"Escribió el {date_and_time(alert.first)}.",
        alert.messages > 1
        and f"Van {alert.messages} mensajes; el último, el {date_and_time(alert.last)}.",
        alert.is_for_another and "Parece que habla de otra persona.",
        _WAYS[alert.way_in].format(alert.address and f" ({label} {alert.address})"),
        len(alert.names) > 1 and "Todos esos nombres vienen del mismo navegador.",
    ]
    told = " ".join(fact for fact in facts if fact)
    return line(f"{number}. {_GRAVITY[alert.gravity]}", bold(_who(alert)), f". {told}")


def named(alerts: Sequence[Alert], *, others: int = 0, preface: str | None = None) -> Reply:
    """`others` are waiting too, but are not this reader's to see."""
    elsewhere = (
        f"{notice(others)} Solo puede abrirlos su docente, quien coordina el bienestar o quien "
        "administra el bot: díselo cuanto antes."
        if others
        else None
    )
    if not alerts:
        return compose(preface, elsewhere or "💛 No hay avisos de bienestar sin atender.")
    return compose(
        preface,
        line("💛 ", bold("Avisos de bienestar")),
        _MEANING,
        *(_entry(number, alert) for number, alert in enumerate(alerts, 1)),
        elsewhere and f"Además: {elsewhere[0].lower()}{elsewhere[1:]}",
        *(
            Button(
                f"✅ Atendido: {number}. {_who(alert)[:30]}", f"dealt:{alert.id}:{alert.messages}"
            )
            for number, alert in enumerate(alerts[:MAX_BUTTONS], 1)
        ),
    )


def dealt_with(alert: Alert) -> str:
    return f"✅ He borrado el aviso de {_who(alert)}, que queda atendido."
