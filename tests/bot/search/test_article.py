from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.search.article import CUT, Article, paragraphs, split
from bot.search.formula import UNREADABLE, plain_formula
from bot.search.quote import MAX_QUOTE, as_text, choose_passages
from bot.search.ranking import Candidate


def texts(html):
    return [sentence.text for sentence in split(paragraphs(html))]


def quote(html, *best):
    article = Article("T", "https://wiki.example/T", split(paragraphs(html)))
    return as_text(choose_passages([Candidate(article, article.sentences[n], {}) for n in best]))


def test_footnotes_go_and_abbreviations_do_not_end_a_sentence():
    html = (
        "<p>Nació en el 63 a. C. en Roma.<sup>[2]</sup>\u200b Vivió en EE. UU.[nota 1] "
        "muchos años.</p>"
    )
    assert texts(html) == ["Nació en el 63 a. C. en Roma.", "Vivió en EE. UU. muchos años."]


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"{\displaystyle E=mc^{2}}", "E=mc²"),
        (r"{\displaystyle {\frac {a+b}{2}}}", "((a+b)/2)"),
        (r"{\displaystyle {\sqrt {b^{2}-4ac}}}", "√(b²-4ac)"),
        (r"{\displaystyle 2\pi r}", "2πr"),
        (r"{\displaystyle \int _{0}^{1}x}", UNREADABLE),
    ],
)
def test_formulas_keep_their_meaning(latex, plain):
    assert plain_formula(latex) == plain


def test_a_sentence_with_an_unreadable_formula_is_skipped():
    html = r'<p>Vale <math alttext="\sum x"><mi>x</mi></math> siempre. Esta otra se lee bien.</p>'
    assert texts(html) == ["Esta otra se lee bien."]


def test_cuts_are_marked_and_a_pronoun_brings_its_referent():
    html = (
        "<p>La primera frase va sola.</p><p>El río nace en la sierra. Este baja deprisa al "
        "valle.</p>"
    )
    assert quote(html, 2) == "El río nace en la sierra. Este baja deprisa al valle."
    html += "<p>La última queda lejos.</p>"
    assert quote(html, 3, 0) == f"La primera frase va sola. {CUT}\nLa última queda lejos."


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["p", "li", "h2"]),
            st.text("abc AB.:,<&", max_size=60),
            st.integers(1, 40),
        )
    )
)
def test_any_quote_fits_and_is_literal(blocks):
    html = "".join(f"<{tag}>{escape(text * times)}</{tag}>" for tag, text, times in blocks)
    if count := len(texts(html)):
        shown, source = (
            quote(html, *range(min(count, 9))),
            "".join(text * times for _, text, times in blocks),
        )
        assert 0 < len(shown) <= MAX_QUOTE
        assert all(word in source for word in shown.split() if word not in (CUT, "•"))


@given(st.text(r"\{}^_ab2 frac", max_size=30))
def test_no_latex_leaks(latex):
    assert not set(plain_formula(latex)) & set("\\{}")


def test_tags_nested_without_end_lose_only_their_sentence():
    html = f"<p>El Sol es una estrella. Brilla {'<b>' * 2000}muchísimo.</p>"
    assert texts(html) == ["El Sol es una estrella."]


def test_an_endless_heading_is_cut():
    (paragraph,) = paragraphs(f"<h2>{'Sol ' * 2000}</h2><p>Es una estrella.</p>")
    assert len(paragraph.headings[0]) <= 300
