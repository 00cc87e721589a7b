"""The buttons under the school's messages."""

from bot.core.action import Action, Number


class ClassAction(Action):
    class_id: Number


class ShowClass(ClassAction, verb="room"): ...


class InvitePupils(ClassAction, verb="invite"): ...


class ShowTopics(ClassAction, verb="topics"): ...


class LeaveClass(ClassAction, verb="quit"): ...


class LiftOthersPauses(ClassAction, verb="lift"): ...


class RenameClass(ClassAction, verb="rename"):
    name: str


class DeleteClass(ClassAction, verb="disband"):
    is_sure: bool = False


class AddTeacher(ClassAction, verb="share"):
    teacher: Number | None = None


class InviteTeacher(Action, verb="invite_teacher"): ...


class Revoke(Action, verb="revoke"):
    invitation: Number


class SetPause(Action, verb="pause"):
    minutes: Number
    class_id: Number | None = None  # None for all that the presser manages.


class Resume(Action, verb="resume"):
    class_id: Number | None = None


class ShowPeople(Action, verb="people"):
    start: Number = 0
    class_id: Number | None = None


class Remove(Action, verb="remove"):
    person: Number
    sure: str = ""
    class_id: Number | None = None  # None for all that the presser manages.


class ShowAlerts(Action, verb="alerts"): ...


class DealtWith(Action, verb="dealt"):
    alert: str
    messages: Number  # So that one sent since the button was drawn is not erased unseen.
