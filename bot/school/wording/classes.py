"""What a teacher reads about their classes."""

from collections.abc import Callable, Sequence

from bot.core.action import Action
from bot.core.identity import Person
from bot.core.reply import MAX_BUTTONS, Block, Button, Reply, bold, compose, hint, line
from bot.school import actions
from bot.school.classes import SchoolClass
from bot.school.pauses import Pause
from bot.school.topics import DAYS_SHOWN, Topic
from bot.school.wording.pauses import described
from bot.spanish.phrasing import count, joined

MAX_TOPICS = 15


def _taught_by(teachers: Sequence[Person]) -> str:
    names = [teacher.name for teacher in teachers if teacher.name]
    if unnamed := len(teachers) - len(names):
        names.append(count(unnamed, "docente", "docentes") + " más" * bool(names))
    return f"La {'dan' if teachers[1:] else 'da'} {joined(names)}." if names else "No la da nadie."


def which(question: str, classes: Sequence[SchoolClass], action: Callable[[int], Action]) -> Reply:
    return compose(question, *(Button(c.name, action(c.id)) for c in classes[:MAX_BUTTONS]))


def unknown(name: str, classes: Sequence[SchoolClass]) -> str:
    if not classes:
        return "Aún no tienes ninguna clase. Crea una con su nombre. Por ejemplo: /invitar 4.º B"
    return (
        f"No tienes ninguna clase «{name[:60]}». Tienes {joined(f'«{c.name}»' for c in classes)}."
    )


def others_group(teachers: Sequence[Person]) -> str:
    return (
        f"Este grupo es una clase que no das tú. {_taught_by(teachers)} Te pueden añadir desde "
        "/misclases."
    )


def created(made: SchoolClass, *, is_namesake: bool) -> str:
    namesake = (
        " Otra persona tiene una con ese nombre: si es la misma, pídele que te añada a la suya."
    )
    said = f"🏫 He creado la clase «{made.name}». Puedes cambiarle el nombre con /renombrar."
    return said + namesake * is_namesake


def card(
    shown: SchoolClass,
    teachers: Sequence[Person],
    pupils: int,
    pauses: Sequence[Pause],
    reader: Person,
) -> Reply:
    number = shown.id
    may_leave = teachers[1:] and any(teacher.id == reader.id for teacher in teachers)
    return compose(
        line("🏫 ", bold(shown.name)),
        f"{_taught_by(teachers)} Tiene {count(pupils, 'estudiante', 'estudiantes')} con "
        "invitación.",
        *map(described, pauses),
        hint("Para crear otra: /invitar y su nombre. Para cambiar este: /renombrar y el nuevo."),
        [
            Button("🎟 Invitar", actions.InvitePupils(number)),
            Button("▶️ Reanudar", actions.Resume(number))
            if pauses
            else Button("⏸ Pausar una hora", actions.SetPause(60, number)),
        ],
        [
            Button("👥 Personas", actions.ShowPeople(0, number)),
            Button("📈 Temas", actions.ShowTopics(number)),
        ],
        Button("🎓 Añadir docente", actions.AddTeacher(number)),
        Button("🚪 Dejar de darla", actions.LeaveClass(number)) if may_leave else None,
        Button("🗑 Borrar la clase", actions.DeleteClass(number)),
    )


def renamed(old: SchoolClass, name: str) -> Reply:
    return compose(f"🏫 «{old.name}» se llama ahora «{name}».")


def choose_teacher(shared: SchoolClass, others: Sequence[Person]) -> Reply:
    return compose(
        f"¿Quién más da «{shared.name}»? Podrá hacer lo mismo que tú, y leer sus avisos de "
        "bienestar."
        if others
        else "No hay nadie más a quien añadir.",
        "Si falta alguien, tiene que entrar antes en Pinsapa como docente.",
        *(Button(t.name, actions.AddTeacher(shared.id, t.id)) for t in others[:MAX_BUTTONS]),
    )


def added(shared: SchoolClass, by: Person) -> Reply:
    return compose(
        f"🏫 {by.name or 'Otra persona'} te ha añadido como docente de «{shared.name}».",
        Button("Ver la clase", actions.ShowClass(shared.id)),
    )


def left(old: SchoolClass) -> Reply:
    return compose(f"Ya no das «{old.name}».", manner="replace")


def _tally(title: str, some: Sequence[Topic]) -> list[Block]:
    lines = [line(f"• {topic.name}: {topic.times}") for topic in some[:MAX_TOPICS]]
    rest = [line(f"… y {len(some) - MAX_TOPICS} más.")] if some[MAX_TOPICS:] else []
    return [line(), line(bold(title)), *lines, *rest] if some else []


def topics(shown: SchoolClass, asked: Sequence[Topic]) -> Reply:
    searches = count(sum(topic.times for topic in asked), "búsqueda", "búsquedas")
    return compose(
        line("📈 ", bold(shown.name), f": {searches} en los últimos {DAYS_SHOWN} días"),
        *_tally("Lo más buscado", [topic for topic in asked if topic.is_answered]),
        *_tally("Sin respuesta", [topic for topic in asked if not topic.is_answered]),
    )
