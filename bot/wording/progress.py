"""Any request, as it stands, as a reply."""

from dataclasses import replace

from bot.doctor import Checkup
from bot.judge.batch import Batch
from bot.judge.repeats import Repeats
from bot.judge.verdict import Verdict
from bot.reply import Reply
from bot.requests import Request
from bot.search.answer import Answer
from bot.wording import batch, common, judge, search, staff


def render(request: Request) -> Reply:
    match work := request.work:
        case Answer():
            return search.render(request, work)
        case Verdict():
            reply = judge.render(request, work)
        case Repeats():
            reply = judge.render_repeats(request, work)
        case Batch():
            reply = batch.render(request, work)
        case Checkup():
            reply = staff.render_checkup(request, work)
    return replace(reply, public_fallback=common.IN_PRIVATE)
