"""The search's commands, buttons and kind of job."""

from functools import partial

from bot.core.identity import Role
from bot.jobs.dialogs import Awaited, Dialogs
from bot.jobs.feature import Command, Conversation, Feature, JobKind, Press
from bot.jobs.stored import Jobs
from bot.safety.pages import PageFilter
from bot.school.people import People
from bot.school.senders import Senders
from bot.search import actions, wording
from bot.search.admission import Admission
from bot.search.answer import Answer
from bot.search.buttons import Buttons
from bot.search.commands import Asking, Preferring
from bot.search.follow_up import FOLLOW_UP_SECONDS
from bot.search.offers import Offers
from bot.search.service import Search
from bot.spanish.phrasing import joined

PUPIL = Role.PUPIL


def feature(
    search: Search,
    admission: Admission,
    jobs: Jobs,
    dialogs: Dialogs,
    people: People,
    senders: Senders,
    pages: PageFilter,
) -> Feature:
    asking = Asking(admission, jobs, Offers(), Awaited(dialogs, "topic_for", str))
    buttons, preferring = Buttons(admission, jobs, pages, senders), Preferring(admission, people)
    names = [about.name for about in admission.sources.values()]
    return Feature(
        commands={
            "busca": Command(
                PUPIL,
                asking.command,
                f"Buscar en {joined(names)}",
                in_groups=True,
                refuses_unfit=True,
            ),
            "fuente": Command(PUPIL, preferring.command, f"Elegir {joined(names, 'o')}"),
        },
        synonyms={"buscar": "busca"},
        presses=[
            Press(actions.TryExample, PUPIL, asking.example),
            Press(actions.AcceptOffer, PUPIL, asking.accept_offer),
            Press(actions.PreferSource, PUPIL, preferring.prefer),
            Press(
                actions.ExplainInPrivate, Role.STRANGER, buttons.explain_in_private, by_link=True
            ),
            Press(actions.ShowEvidence, Role.GUEST, buttons.evidence),
            Press(actions.SearchAfresh, Role.GUEST, buttons.afresh),
            Press(actions.TryOtherSource, Role.GUEST, buttons.other_source),
            Press(actions.ShowMore, Role.GUEST, buttons.more),
            Press(actions.PickMeaning, Role.GUEST, buttons.pick),
            Press(actions.Explain, Role.GUEST, buttons.explain),
        ],
        jobs=[
            JobKind(
                "search",
                Answer,
                search.run,
                partial(wording.render, admission.sources),
                again=buttons.again,
                is_for_staff=False,
                tied_seconds=FOLLOW_UP_SECONDS,
            )
        ],
        conversation=Conversation(asking.message),
        introduction=lambda _: wording.introduction(names),
    )
