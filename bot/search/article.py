"""An article's HTML as sentences that can be quoted."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.search.formula import UNREADABLE, plain_formula, subscript, superscript
from bot.spanish.lists import word_lists
from bot.spanish.text import fold, one_line, sentences, stems, tidy

CUT = "[…]"
BULLET = "• "
MAX_SENTENCE = 680

_FURNITURE = (
    "table, figure, style, script, .reference, .references, .thumb, .toc, .gallery, .noprint, "
    ".mw-editsection, .navbox, .dablink, .rellink, .hatnote, .mw-empty-elt"
)
_BLOCKS = ("h2", "h3", "h4", "h5", "h6", "p", "li", "dd", "dt")
_APPENDIX = word_lists(__file__)["appendix"].pattern
_FOOTNOTE = re.compile(
    r"\[(?:\d+|[a-z]|(?:[Nn]ota|[Nn]\.?|nb|lower-alpha) ?\d+|cita requerida|aclaración requerida"
    r"|editar|actualizar|¿[^\]]{1,20}\?)\]"
)
_POINTER = re.compile(
    r"(Véa(se|nse) también|Artículos? principal(es)?|Esta sección es un extracto)\b|↑"
)
_LATEX = re.compile(r"\{\\(display|text|script)style")
_SHORT_ITEM = 90
_MAX_DEPTH = 50  # Of tags within a paragraph. Anyone can edit a wiki, and the stack is finite.
_MAX_HEADING = 300  # It is read again with each of its paragraphs.


@dataclass(frozen=True, slots=True)
class Paragraph:
    headings: tuple[str, ...]  # From the section down to the subsection; empty in the lead.
    text: str


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    headings: tuple[str, ...]
    paragraph: int
    index: int
    opens_paragraph: bool
    stems: frozenset[str]

    @property
    def section(self) -> str:
        return self.headings[-1] if self.headings else ""


@dataclass(frozen=True, slots=True, eq=False)
class Article:
    title: str
    url: str
    sentences: tuple[Sentence, ...]
    aliases: tuple[str, ...] = ()  # Titles that redirect here.
    is_disambiguation: bool = False

    def link(self, section: str) -> str:
        return f"{self.url}#{quote(section.replace(' ', '_'))}" if section else self.url


def _text(node: LexborNode, depth: int) -> str:
    if node.tag == "-text":
        return node.text_content or ""
    if node.tag == "math":
        return plain_formula(node.attributes.get("alttext") or "\\")
    if node.tag in _BLOCKS or node.tag == "br":
        return " "  # A nested block is a paragraph of its own.
    inner = _inner_text(node, depth + 1) if depth < _MAX_DEPTH else UNREADABLE
    if node.tag == "sup":
        return "" if inner.lstrip().startswith("[") else superscript(inner)
    return subscript(inner) if node.tag == "sub" else inner


def _inner_text(node: LexborNode, depth: int = 0) -> str:
    return "".join(_text(child, depth) for child in node.iter(include_text=True))


def _blocks(html: str) -> Iterator[tuple[str, str]]:
    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(_FURNITURE)):
        node.decompose()
    for node in tree.css(", ".join(_BLOCKS)):
        text = tidy(_inner_text(node))
        if text := one_line(text if _LATEX.match(text) else _FOOTNOTE.sub("", text)):
            yield node.tag or "", text


def _with_formulas_inline(blocks: Iterator[tuple[str, str]]) -> list[tuple[str, str]]:
    """Mend formulas that arrive as a line for each symbol and then one of LaTeX."""
    mended: list[tuple[str, str]] = []
    continues = False
    for tag, text in blocks:
        if _LATEX.match(text):
            while mended and mended[-1][0] == "p" and " " not in mended[-1][1]:
                mended.pop()
            tag, before = mended.pop() if mended and mended[-1][0] == "p" else ("p", "")
            mended.append((tag, f"{before} {plain_formula(text)} ".lstrip()))
            continues = True
            continue
        if continues and tag == "p" and not text[0].isupper():
            before = mended.pop()[1]
            text = (before.rstrip() if text[0] in ",.;:)" else before) + text
        mended.append((tag, text))
        continues = False
    return mended


def paragraphs(html: str) -> list[Paragraph]:
    """The article's own prose and lists, with no footnotes or appendices."""
    found: list[Paragraph] = []
    trail: dict[str, str] = {}
    for tag, text in _with_formulas_inline(_blocks(html)):
        if tag.startswith("h"):
            trail = {level: name for level, name in trail.items() if level < tag}
            trail[tag] = text[:_MAX_HEADING]
            continue
        headings = tuple(trail.values())
        if _POINTER.match(text) or any(_APPENDIX.match(fold(name)) for name in headings):
            continue
        text = BULLET + text.strip() if tag == "li" else text.strip()
        last = found[-1].text if found and found[-1].headings == headings else ""
        in_list = last.endswith(":") or "\n" in last or last.startswith(BULLET)
        # A list of short items answers as a whole, so it stays with the line that opens it.
        fits = len(text) < _SHORT_ITEM and len(last) + len(text) < 2 * MAX_SENTENCE
        if in_list and fits and not text.endswith(":") and len(last.rpartition("\n")[2]) < 400:
            text = f"{found.pop().text}\n{text}"
        found.append(Paragraph(headings, text))
    return found


def _pieces(paragraph: str) -> Iterator[str]:
    opening, _, items = paragraph.partition("\n")
    *earlier, last = sentences(opening) or [""]
    for sentence in (*earlier, f"{last}\n{items}".strip()):
        if len(sentence) <= MAX_SENTENCE:
            yield sentence
        elif "\n" in sentence[:MAX_SENTENCE]:
            kept = sentence[:MAX_SENTENCE].rpartition("\n")[0]
            yield f"{kept}\n{CUT}"
            yield from _pieces(sentence[len(kept) + 1 :])
        else:
            parts = textwrap.wrap(sentence, MAX_SENTENCE - 10)
            yield from f" {CUT}\0{CUT} ".join(parts).split("\0")


def split(prose: list[Paragraph]) -> tuple[Sentence, ...]:
    """Number the sentences. One that cannot be shown leaves a gap, which a quote marks."""
    pieces = (
        (number, paragraph, position, text)
        for number, paragraph in enumerate(prose)
        for position, text in enumerate(_pieces(paragraph.text))
    )
    return tuple(
        Sentence(text, paragraph.headings, number, index, position == 0, frozenset(stems(text)))
        for index, (number, paragraph, position, text) in enumerate(pieces)
        if len(text) > 12 and UNREADABLE not in text and "\\" not in text
    )
