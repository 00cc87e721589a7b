"""What staff read about a call for help."""

from collections.abc import Sequence

from bot.core.reply import Block, Button, Reply, bold, compose, line
from bot.school.actions import DealtWith, ShowAlerts
from bot.school.alerts import Alert, WayIn
from bot.spanish.phrasing import count, date_and_time, joined

MAX_BUTTONS = 40
SEE = Button("💛 Ver avisos", ShowAlerts())
CHANGED = "⚠️ Ese aviso ha cambiado, o ya lo ha atendido otra persona."

_GRAVITY = ("", "⚠️ Urgente. ", "🚨 Muy urgente. ")
_WAYS: dict[WayIn, str] = {
    "invitation": "Entró por Telegram, con invitación{}.",
    "group": "Entró por un grupo de clase de Telegram{}.",
    "page": "Entró en la página del aula con un código{}, y el nombre no está comprobado.",
    "unknown": "La base de datos fallaba y no sé si es del centro{}.",
}
_MEANING = (
    "Un aviso indica que alguien ha escrito algo que sugiere que necesita ayuda. No guardo el "
    "mensaje y puedo equivocarme. Ya tiene los teléfonos de ayuda; conviene hablar pronto y en "
    "privado."
)


def notice(waiting: int) -> str:
    return f"Hay {count(waiting, 'aviso', 'avisos')} de bienestar sin atender."


def nameless(alerts: Sequence[Alert]) -> Reply:
    gravity = _GRAVITY[max(alert.gravity for alert in alerts)]
    return compose(
        f"💛 Hay {count(len(alerts), 'aviso de bienestar nuevo', 'avisos de bienestar nuevos')}.",
        f"{gravity}Toca el botón cuando no haya nadie más delante.",
        SEE,
    )


def _who(alert: Alert) -> str:
    return " / ".join(name or "Sin nombre" for name in alert.names)


def _entry(number: int, alert: Alert) -> Block:
    label = "id" if alert.address.isdecimal() else "equipo"
    facts = [
        f"Escribió el {date_and_time(alert.first)}.",
        alert.messages > 1
        and f"Van {alert.messages} mensajes; el último, el {date_and_time(alert.last)}.",
        alert.is_for_another and "Parece que habla de otra persona.",
        alert.is_dealt_with and "Otra persona ya lo ha marcado como atendido.",
        _WAYS[alert.way_in].format(alert.address and f" ({label} {alert.address})"),
        len(alert.names) > 1 and "Todos esos nombres vienen del mismo navegador.",
    ]
    where = f" ({joined(alert.class_names)})" if alert.class_names else ""
    told = " ".join(fact for fact in facts if fact)
    return line(f"{number}. {_GRAVITY[alert.gravity]}", bold(_who(alert)), f"{where}. {told}")


def named(alerts: Sequence[Alert], *, others: int = 0, preface: str | None = None) -> Reply:
    """`others` are waiting too, but are not this reader's to see."""
    elsewhere = (
        f"{notice(others)} Solo puede ver el nombre el profesorado de su clase, "
        "quien coordina el bienestar o quien administra el bot: díselo cuanto antes."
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
                f"✅ Atendido: {number}. {_who(alert)[:30]}", DealtWith(alert.id, alert.messages)
            )
            for number, alert in enumerate(alerts[:MAX_BUTTONS], 1)
        ),
    )


def dealt_with(alert: Alert) -> str:
    return f"✅ El aviso de {_who(alert)} queda atendido."
