"""Find the product's regular expressions, and texts that would make each one backtrack."""

import ast
import importlib
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from re import _compiler, _parser

from bot.spanish.lists import WordList
from tests.growth import Pumped

ROOT = Path(__file__).parents[1]
_SCANS = {"search", "sub", "subn", "split", "findall", "finditer"}
_METHODS = {"match", "fullmatch", *_SCANS}
_LOOKS_LIKE_A_PATTERN = re.compile(r"(?!.*SELECT).*(?:\\[bdswSW]|\(\?|[.)\]][*+]|\w\+)")
_ENDINGS = ("", "\0", "\n\0", " hola", "!\n!")


@dataclass(frozen=True)
class Use:
    module: str
    pattern: re.Pattern
    method: str

    def __call__(self, text):
        if self.method in _SCANS:
            return self.pattern.findall(text)
        return getattr(self.pattern, self.method)(text)


class _Names(dict):
    """A module's names. A local one stands for some word, as in rf"\\b{word}\\b"."""

    def __missing__(self, name):
        return "palabra"


def _value(node, names):
    if isinstance(node, ast.JoinedStr):
        return "".join(str(_value(part, names)) for part in node.values)
    if isinstance(node, ast.FormattedValue):
        return _value(node.value, names)
    try:
        return eval(ast.unparse(node), {}, _Names(names))
    except (AttributeError, TypeError):
        return "palabra"


def _leaves(value):
    if isinstance(value, WordList):
        return [value.pattern]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return [value]


def _for_text(pattern):
    source = pattern.pattern
    return re.compile(source.decode(), pattern.flags) if isinstance(source, bytes) else pattern


def uses_in(source, names):
    """Each pattern of a module, with every method that it may be run by."""
    nodes = list(ast.walk(ast.parse(source)))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    methods = defaultdict(set)
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if isinstance(names.get(name), re.Pattern):
                method = getattr(parents[node], "attr", None)
                methods[names[name]] |= {method} if method in _METHODS else {"search", "fullmatch"}
            case ast.Call(ast.Attribute(ast.Name("re"), method), [first, *rest], keywords) if (
                method in _METHODS
            ):
                given = [*rest, *(keyword.value for keyword in keywords)]
                flags = [flag for flag in given if re.match(r"re\.[A-Z]", ast.unparse(flag))]
                written = _value(first, names)
                methods[re.compile(written, *(_value(flag, names) for flag in flags))].add(method)
    for leaf in _leaves(names):
        if isinstance(leaf, re.Pattern) and leaf not in methods:
            methods[leaf] = {"search", "fullmatch"}
    # What is left reaches `re` through a variable, as in `exercise.asks(r"\bb\)")`.
    strings = [
        _value(node, names)
        for node in nodes
        if isinstance(node, ast.JoinedStr | ast.Constant)
        and not isinstance(parents[node], ast.JoinedStr | ast.Expr)
        and _LOOKS_LIKE_A_PATTERN.match(ast.unparse(node))
    ]
    methods = defaultdict(set, {_for_text(pattern): found for pattern, found in methods.items()})
    known = "\0".join(pattern.pattern for pattern in methods)
    for string in strings:
        if isinstance(string, str) and string not in known:
            with suppress(re.error):
                methods[re.compile(string)].add("search")
    return [
        Use(names["__name__"], pattern, method)
        for pattern, found in methods.items()
        for method in sorted({"search" if method in _SCANS else method for method in found})
    ]


@cache
def all_uses():
    uses = []
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("handlers/**/*.py")]):
        if path.stem != "__main__":
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            uses += uses_in(path.read_text("utf-8"), vars(importlib.import_module(name)))
    return uses


@lru_cache(maxsize=4096)
def _members(kind, value, alphabet):
    one = _compiler.compile(_parser.SubPattern(_parser.State(), [(kind, value)]))
    return one.findall(alphabet) or ["?"]


class Speller:
    """Writes texts that a pattern, or the beginning of it, would match."""

    def __init__(self, pattern, dice):
        self._tree = _parser.parse(pattern.pattern, pattern.flags)
        self._alphabets = ("aA1 \n._", "".join(sorted({*pattern.pattern, *"aA1 \n"})))
        self._dice = dice

    def _spell(self, nodes):
        return "".join(self._spell_one(*node) for node in nodes)

    def _spell_one(self, kind, value):
        dice = self._dice
        if kind.name == "LITERAL":
            return chr(value)
        if kind.name in ("IN", "ANY", "NOT_LITERAL"):
            value = tuple(value) if kind.name == "IN" else value
            common, own = (_members(kind, value, alphabet) for alphabet in self._alphabets)
            return dice.choice(own if common == ["?"] or dice.random() < 0.3 else common)
        if kind.name.endswith("REPEAT"):
            least, most, body = value
            return "".join(self._spell(body) for _ in range(min(least + dice.randrange(2), most)))
        is_lookahead = kind.name == "ASSERT" and value[0] > 0
        if is_lookahead or kind.name == "ASSERT_NOT" or not (inner := self._inside(kind, value)):
            return ""
        return self._spell(dice.choice(inner))

    @staticmethod
    def _inside(kind, value):
        if kind.name == "BRANCH":
            return value[1]
        if kind.name == "ATOMIC_GROUP":
            return [value]
        has_body = kind.name.endswith(("SUBPATTERN", "REPEAT", "ASSERT", "ASSERT_NOT"))
        return [value[-1]] if has_body else []

    def _loops(self, nodes, lead=()):
        """The body of each long repeat, after the nodes that lead to it. No other can be slow."""
        for at, (kind, value) in enumerate(nodes):
            before = (*lead, *nodes[:at])
            if kind.name.endswith("REPEAT") and value[1] > 8:
                yield before, value[2]
            for inner in self._inside(kind, value):
                yield from self._loops(inner, before)

    def pumped(self, tries):
        """For each loop: its body over and over, or else a stretch of the way that leads to it."""
        dice, found = self._dice, []
        for lead, body in self._loops(self._tree):
            for attempt in range(tries):
                cut = (len(lead), 0, dice.randint(0, len(lead)))[attempt % 3]
                turns = "".join(self._spell(body) for _ in range(dice.choice((1, 1, 1, 2))))
                stretch = self._spell(lead[cut:])
                pump = stretch + dice.choice((turns, turns, f"{turns} ", "")) if stretch else turns
                found.append(Pumped(self._spell(lead[:cut]), pump, dice.choice(_ENDINGS)))
        return [text for text in dict.fromkeys(found) if text.pump]
