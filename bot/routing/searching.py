"""From a pupil's words or buttons to an accepted search."""

import logging
from dataclasses import replace

from bot.language.install import ENTAILER
from bot.language.text import one_line
from bot.reply import Reply
from bot.requests import Request
from bot.routing.turn import Decision, Turn
from bot.safety.concern import Unfit
from bot.search.answer import Answer
from bot.search.follow_up import asks_for_more, follows_up, same_of_another, standalone
from bot.search.question import bare_title
from bot.search.request import SearchRequest, recognise, topic_of
from bot.wording import common, general, search
from bot.wording.safety import refusal

log = logging.getLogger("pinsapa.seguridad")

MAX_QUESTION = 400
_KINDS = {
    Unfit.ADULT: "contenido para adultos",
    Unfit.GORE: "violencia explícita",
    Unfit.DRUGS: "drogas",
    Unfit.WEAPONS: "armas",
    Unfit.BETTING: "apuestas",
    Unfit.PRO_ANOREXIA: "apología de la anorexia",
    Unfit.HARASSMENT: "acoso",
}


def decline(kind: Unfit) -> Reply:
    log.info("petición rechazada: %s", _KINDS[kind])
    return refusal(kind)


def _obstacle(turn: Turn, question: str) -> Reply | None:
    school, person = turn.school, turn.person
    if set(school.models.missing) - {ENTAILER}:
        return search.CLOSED
    if turn.incoming.group and not school.classroom.is_active(turn.incoming.group):
        return general.GROUP_INACTIVE
    if len(question) > MAX_QUESTION:
        return search.too_long(MAX_QUESTION)
    if person.is_staff:
        return None
    if until := school.classroom.paused_until():
        return search.paused(until)
    return None if school.pace.may_search(person, turn.incoming.seat) else search.TOO_FAST


def start(turn: Turn, answer: Answer) -> Reply | Request:
    """The one way to a wiki: every search passes the pause and the limits here."""
    if obstacle := _obstacle(turn, answer.question):
        return obstacle
    return turn.accept(replace(answer, explaining="deferred") if turn.incoming.group else answer)


def asked(turn: Turn, request: SearchRequest) -> Decision:
    wiki = request.source or turn.preferred_wiki
    if request.query:
        return start(turn, Answer(request.query, wiki))
    if turn.incoming.group:  # There the next message may never arrive.
        return search.ASK_TOPIC_IN_GROUP
    turn.school.dialogs.open(turn.person.id, topic_for=wiki)
    return search.ASK_TOPIC


def command(turn: Turn, text: str) -> Decision:
    return asked(turn, topic_of(text))


def example(turn: Turn, number: str) -> Decision:
    examples = {str(position): text for position, text in enumerate(general.EXAMPLES)}
    return command(turn, examples[number]) if number in examples else common.STALE


def plain_message(turn: Turn) -> Decision:
    """A message that is no command, and that the safety gate has passed."""
    text, school = turn.incoming.text, turn.school
    if awaited := not turn.incoming.group and school.dialogs.topic_for(turn.person.id):
        school.dialogs.close(turn.person.id)
    if request := recognise(text):
        return asked(turn, request)
    if awaited:
        request = topic_of(text)
        return asked(turn, replace(request, source=request.source or awaited))
    if reply := general.small_talk(text):
        return reply
    last = school.requests.under_discussion(turn.person.id, turn.incoming.group)
    if last and last.title:
        if asks_for_more(text):
            return pressed(turn, "more", "", last)
        if question := same_of_another(text, last.question, last.title):
            text = question
        elif follows_up(text, last.title):
            return start(turn, Answer(one_line(text), last.wiki, last.title, is_follow_up=True))
    if turn.incoming.is_search:
        return command(turn, text)
    text = one_line(text)
    return _obstacle(turn, text) or search.offer(text, school.offers.make(turn.person.id, text))


def offered(turn: Turn, key: str) -> Decision:
    text = turn.school.offers.text(turn.person.id, key)
    return start(turn, Answer(text, turn.preferred_wiki)) if text else search.OFFER_GONE


def pressed(turn: Turn, verb: str, argument: str, answer: Answer) -> Decision:
    """A button under a search."""
    title = answer.title or ""
    whole = standalone(answer.question, title) if answer.is_follow_up else answer.question
    again = Answer(answer.question, answer.wiki, answer.title, answer.shown, answer.is_follow_up)
    if turn.school.pages.blocks(title) and verb in ("how", "explain"):
        return common.STALE  # Its passages were stored before the school blocked it.
    match verb:
        case "how" if answer.passages:
            return search.evidence(answer, for_staff=turn.person.is_staff)
        case "go":
            return start(turn, Answer(whole, turn.preferred_wiki))
        case "wiki":
            return start(turn, Answer(whole, search.other_wiki(answer)))
        case "retry":
            return start(turn, again)
        case "more" if answer.passages:
            shown = (*answer.shown, *(passage.index for passage in answer.passages))
            return start(
                turn, replace(again, question=answer.respelt or answer.question, shown=shown)
            )
        case "explain" if answer.passages:
            return start(
                turn,
                replace(
                    answer, explaining="wanted", insists=True, place=0, claims=(), completion=None
                ),
            )
        case "pick" if argument.isdecimal() and int(argument) < len(answer.options):
            chosen = answer.options[int(argument)]
            return start(turn, Answer(bare_title(chosen), answer.wiki, chosen))
    return common.STALE
