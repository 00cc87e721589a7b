"""What is said when people are listed or taken out."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.identity import Person
from bot.core.reply import Button, Reply, bold, compose, line
from bot.jobs.dialogs import Leave
from bot.school.actions import DeleteClass, Remove, ShowPeople
from bot.school.classes import SchoolClass
from bot.spanish.phrasing import count
from bot.spanish.text import shorten

Member = tuple[Person, SchoolClass | None]  # A teacher belongs to the whole school.

PAGE = 20
WAS_REMOVED = (
    "Te han quitado del bot y he borrado tus datos. Si crees que es un error, habla con tu "
    "profesor o profesora."
)


def _place(where: SchoolClass | None) -> str:
    return f"de «{where.name}»" if where else "del profesorado"


def listed(members: Sequence[Member], asked: ShowPeople) -> Reply:
    if not members:
        return compose("Todavía no ha entrado nadie en tus clases con una invitación.")
    shown, after = members[asked.start :][:PAGE], asked.start + PAGE
    people = count(len({person.id for person, _ in members}), "persona ha", "personas han")
    return compose(
        line(bold(f"{people} entrado con invitación")),
        *(f"• {p.name} ({where.name if where else 'profesorado'})" for p, where in shown),
        *(
            Button(
                f"Quitar a {shorten(p.name, 30)} {_place(where)}",
                Remove(p.id, "", where.id if where else None),
            )
            for p, where in shown
        ),
        Button("Ver más", replace(asked, start=after)) if members[after:] else None,
    )


def confirm_removal(member: Member, asked: Remove) -> Reply:
    person, where = member
    return compose(
        f"¿Quito a {person.name} {_place(where)}? Se lo diré.",
        "No podrá volver con las invitaciones de ahora. Si no está en otra clase, borro sus datos, "
        "salvo un aviso de bienestar sin atender."
        if where
        else "Borro sus datos. Sus clases siguen, con sus códigos y sus pausas.",
        [Button("🗑 Sí, quitar", replace(asked, sure="sure")), Button("No", Leave())],
    )


def removed(member: Member, *, is_erased: bool) -> Reply:
    erased = " y he borrado sus datos" * is_erased
    return compose(f"He quitado a {member[0].name} {_place(member[1])}{erased}.", manner="replace")


def taken_out(where: SchoolClass | None) -> Reply:
    whom = "tu profesor o profesora" if where else "quien administra el bot"
    return compose(f"Te han quitado {_place(where)}. Si crees que es un error, habla con {whom}.")


def confirm_deletion(doomed: SchoolClass, pupils: int) -> Reply:
    return compose(
        f"¿Borro «{doomed.name}»? Quito a su alumnado ({pupils}) y anulo sus invitaciones y sus "
        "grupos. No se puede deshacer.",
        [Button("🗑 Sí, borrarla", DeleteClass(doomed.id, is_sure=True)), Button("No", Leave())],
    )


def deleted(old: SchoolClass, by: Person | None = None) -> Reply:
    if by:
        return compose(f"{by.name or 'Otra persona'} ha borrado la clase «{old.name}».")
    return compose(f"He borrado la clase «{old.name}».", manner="replace")
