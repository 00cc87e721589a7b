"""What teachers and pupils read about a pause."""

from collections.abc import Sequence

from bot.core.identity import Person
from bot.core.reply import MAX_BUTTONS, Button, Reply, compose
from bot.school.actions import LiftOthersPauses, Resume, SetPause
from bot.school.classes import SchoolClass
from bot.school.pauses import Pause
from bot.spanish.phrasing import clock, date_and_time, joined

NOT_PAUSED = compose("▶️ No hay ninguna pausa: tu alumnado ya puede buscar.")


def described(pause: Pause) -> str:
    return (
        f"⏸ {pause.author_name or 'El profesorado'} ha pausado las búsquedas de "
        f"«{pause.class_name}» hasta las {clock(pause.until)}."
    )


def usage(max_minutes: int, classes: Sequence[SchoolClass]) -> Reply:
    return compose(
        f"Indica los minutos, de 1 a {max_minutes}. Por ejemplo: /pausa 50",
        f"Puedes añadir la clase: {joined((f'«{c.name}»' for c in classes), 'o')}."
        if classes
        else None,
    )


def which(classes: Sequence[SchoolClass], minutes: int) -> Reply:
    return compose(
        f"Aún no he pausado nada. ¿Qué clase pauso {minutes} min?",
        *(Button(f"⏸ {each.name}", SetPause(minutes, each.id)) for each in classes[:MAX_BUTTONS]),
        Button("⏸ Todas", SetPause(minutes)),
    )


def paused(classes: Sequence[SchoolClass], until: float, longer: Sequence[Pause]) -> Reply:
    return compose(
        f"⏸ Búsquedas de {joined(f'«{c.name}»' for c in classes)} en pausa hasta las "
        f"{clock(until)}. Los teléfonos de ayuda siguen funcionando.",
        *(f"{described(pause)} Esa pausa sigue." for pause in longer),
        Button("▶️ Reanudar ya", Resume(None if classes[1:] else classes[0].id)),
    )


def which_to_resume(classes: Sequence[SchoolClass]) -> Reply:
    return compose(
        "¿Qué clase reanudo?",
        *(Button(f"▶️ {each.name}", Resume(each.id)) for each in classes[:MAX_BUTTONS]),
        Button("▶️ Todas", Resume()),
    )


def resumed(classes: Sequence[SchoolClass], others: Sequence[Pause]) -> Reply:
    held = {pause.class_id: pause.class_name for pause in others}
    free = [f"«{each.name}»" for each in classes if each.id not in held]
    return compose(
        f"▶️ El alumnado de {joined(free)} ya puede buscar." if free else None,
        *(f"{described(pause)} No es tu pausa, así que sigue." for pause in others),
        *(
            Button(f"▶️ Reanudar {name} de todos modos", LiftOthersPauses(class_id))
            for class_id, name in held.items()
        ),
    )


def lifted_by(colleague: Person, chosen: SchoolClass) -> Reply:
    return compose(f"▶️ {colleague.name or 'Otra persona'} ha quitado tu pausa de «{chosen.name}».")


def too_late(sent_at: float) -> Reply:
    return compose(
        f"Enviaste esa orden el {date_and_time(sent_at)} y me llega tarde, así que no la aplico. "
        "Si aún la quieres, envíala otra vez."
    )
