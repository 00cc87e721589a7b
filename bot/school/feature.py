"""The school's commands and buttons."""

from bot.core.identity import Role
from bot.core.notices import Notices
from bot.jobs.feature import Command, Feature, Press
from bot.school import actions
from bot.school.classes import Classes
from bot.school.commands.alerts import AlertReading
from bot.school.commands.groups import Groups
from bot.school.commands.inviting import Inviting
from bot.school.commands.members import Members
from bot.school.commands.overview import Overview
from bot.school.commands.pausing import Pausing
from bot.school.invitations import Invitations
from bot.school.pauses import Pauses
from bot.school.people import People
from bot.school.removals import Removals
from bot.school.topics import Topics
from bot.school.welfare import Welfare

TEACHER = Role.TEACHER


def feature(
    people: People,
    classes: Classes,
    invitations: Invitations,
    removals: Removals,
    pauses: Pauses,
    topics: Topics,
    welfare: Welfare,
    notices: Notices,
) -> Feature:
    inviting, groups = Inviting(classes, invitations), Groups(classes, pauses)
    members = Members(classes, people, removals, notices)
    overview = Overview(classes, people, pauses, topics, notices)
    pausing, alerts = Pausing(classes, pauses, people, notices), AlertReading(classes, welfare)
    return Feature(
        commands={
            "invitar": Command(TEACHER, inviting.command, "Crear una clase, o invitar a una"),
            "misclases": Command(TEACHER, overview.command, "Ver y organizar tus clases"),
            "temas": Command(TEACHER, overview.asked_about, "Qué busca tu clase"),
            "personas": Command(TEACHER, members.command, "Ver y quitar personas"),
            "invitaciones": Command(TEACHER, inviting.listed, "Ver y anular invitaciones"),
            "renombrar": Command(TEACHER, overview.rename, "Cambiar el nombre de una clase"),
            "pausa": Command(TEACHER, pausing.pause, "Pausar las búsquedas", in_groups=True),
            "reanudar": Command(TEACHER, pausing.resume, "Quitar la pausa", in_groups=True),
            "activar": Command(TEACHER, groups.activate, "Activar un grupo", in_groups=True),
            "desactivar": Command(
                TEACHER, groups.deactivate, "Desactivar un grupo", in_groups=True
            ),
            "avisos": Command(
                TEACHER, alerts.command, "Ver los avisos de bienestar", is_for_coordinator=True
            ),
        },
        presses=[
            Press(actions.InvitePupils, TEACHER, inviting.pupils),
            Press(actions.InviteTeacher, Role.ADMIN, inviting.teacher),
            Press(actions.Revoke, TEACHER, inviting.revoke),
            Press(actions.ShowClass, TEACHER, overview.card),
            Press(actions.RenameClass, TEACHER, overview.rename_pressed),
            Press(actions.AddTeacher, TEACHER, overview.add_teacher),
            Press(actions.LeaveClass, TEACHER, overview.leave),
            Press(actions.ShowTopics, TEACHER, overview.topics_pressed),
            Press(actions.ShowPeople, TEACHER, members.listed),
            Press(actions.Remove, TEACHER, members.remove),
            Press(actions.DeleteClass, TEACHER, members.delete_class),
            Press(actions.SetPause, TEACHER, pausing.pause_pressed),
            Press(actions.Resume, TEACHER, pausing.resume_pressed),
            Press(actions.LiftOthersPauses, TEACHER, pausing.lift_others),
            # The welfare coordinator may have no other role.
            Press(actions.ShowAlerts, Role.GUEST, alerts.show),
            Press(actions.DealtWith, Role.GUEST, alerts.dealt_with),
        ],
    )
