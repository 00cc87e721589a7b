"""One request to the page, and who makes it."""

import secrets
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from bot.app.reception import Reception
from bot.core.identity import Login, Person
from bot.core.incoming import Seat
from bot.school.wording import alerts
from handlers.web.render import templates

SESSION_COOKIE, BROWSER_COOKIE = "pinsapa", "pinsapa_navegador"


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.reception: Reception = request.app.state.reception
        self.login = Login("web", request.cookies.get(SESSION_COOKIE) or secrets.token_hex(32))
        address = request.client.host if request.client else ""
        self.seat = Seat(address, request.cookies.get(BROWSER_COOKIE) or self.login.stored)

    async def person(self) -> Person | None:
        return await self.reception.door.person(self.login)

    async def notice(self, person: Person | None) -> str:
        """HTML for every staff screen. It may be projected, so it has no pupil's name."""
        if not (person and person.is_staff):
            return ""
        waiting = len(await self.reception.welfare.waiting())
        return templates.get_template("notice.html").render(
            alerts=waiting and alerts.notice(waiting),
            pinned=self.reception.notices.pinned.get(person.id),
        )

    async def page(
        self, name: str, person: Person | None = None, status: int = 200, /, **context: Any
    ) -> Response:
        context |= {"page": name, "person": person, "notice": await self.notice(person)}
        return templates.TemplateResponse(self.request, f"{name}.html", context, status)


Visitor = Annotated[Visit, Depends(Visit)]


def redirect(path: str) -> Response:
    return RedirectResponse(path, 303)
