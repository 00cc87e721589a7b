"""Outside text stays text in every front end."""

from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from bot.core.reply import Span, bold, compose, line, quote, verbatim
from handlers.cli.render import plain
from handlers.telegram.render import messages
from handlers.web.render import card
from tests.stand_ins.telegram import visible

TEXTS = st.tuples(st.text("<>&\"'/ab;😀\n ", min_size=1, max_size=12), st.integers(1, 900)).map(
    lambda t: "x" + t[0] * t[1]
)


def reply_with(text):
    return compose(
        line(bold(text), Span("x", url=f"https://wiki.example/{text[:20]}")),
        quote(text),
        verbatim(text),
    )


@given(TEXTS)
def test_telegram_takes_any_text_whole(text):
    reply = reply_with(text)
    assert "".join("".join(map(visible, messages(reply))).split()) == "".join(reply.text.split())


@given(TEXTS)
def test_the_page_shows_any_text_as_text(text):
    page = LexborHTMLParser(card(reply_with(text)))
    assert page.css_first("blockquote").text() == text
    assert {node.tag for node in page.css("body *")} == {"p", "span", "a", "blockquote", "pre"}


def test_the_terminal_gets_no_escape_codes():
    assert plain(quote("a\x1b[2J\nb")) == "┃ a[2J\n┃ b"
