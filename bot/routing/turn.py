"""One message being handled: who sent it, and what can come of it."""

from dataclasses import dataclass

from bot.classroom import Classroom, PupilPace
from bot.dialogs import Dialogs
from bot.incoming import Incoming
from bot.invitations import Invitations
from bot.language.models import Models
from bot.people import People, Person
from bot.reply import Reply
from bot.requests import Request, Requests, Work
from bot.safety.alerts import Alerts
from bot.safety.pages import PageFilter
from bot.search.offers import Offers
from bot.search.request import WikiName
from bot.settings import Settings


@dataclass(frozen=True, slots=True)
class School:
    """Everything that a decision may consult or change."""

    settings: Settings
    models: Models
    pages: PageFilter
    people: People
    invitations: Invitations
    classroom: Classroom
    pace: PupilPace
    dialogs: Dialogs
    requests: Requests
    offers: Offers
    alerts: Alerts


@dataclass(frozen=True, slots=True)
class Stop:
    """Cancel a request, or all of a person's, and then say this."""

    reply: Reply | None
    request_id: str | None = None
    person: int | None = None


Decision = Reply | Request | Stop | None


@dataclass(frozen=True, slots=True)
class Turn:
    school: School
    incoming: Incoming
    person: Person

    @property
    def preferred_wiki(self) -> WikiName:
        return self.person.wiki or self.school.settings.preferred_wiki

    def accept(self, work: Work) -> Request:
        incoming = self.incoming
        request = Request(
            self.person.id, incoming.login.channel, incoming.group, work, incoming.location
        )
        return self.school.requests.add(request, incoming.origin)
