"""Formulas, superscripts and subscripts as plain text that means the same."""

import re
from html.entities import html5

UNREADABLE = "\ufffc"  # Stands for a formula that has no safe plain form.
MAX_LENGTH = 1000  # Of LaTeX. Each pair of braces costs a pass over all of it.

_RAISED = dict(zip("0123456789+-−=()niao", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱªº", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeonxik", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₙₓᵢₖ", strict=True))
_SYMBOLS = {
    "cdot": "·",
    "infty": "∞",
    "neq": "≠",
    "to": "→",
    "dots": "…",
    "ldots": "…",
    "cdots": "…",
}
_STYLE = re.compile(
    r"\\(?:(?:display|text|script)style|left|right|math(?:rm|bf|it)|text|operatorname|boldsymbol"
    r"|q?quad)(?![a-zA-Z])|\\[ ,;:!]|~"
)
_FUNCTION = re.compile(r"\\(sin|cos|tan|log|ln|exp)\b")
_GROUP = r"\s*\{([^{}]*)\}"


def _shifted(text: str, table: dict[str, str], sign: str) -> str:
    text = text.strip()
    if all(character in table for character in text):
        return "".join(table[character] for character in text)
    return f"{sign}{text}" if len(text) == 1 else f"{sign}({text})"


def superscript(text: str) -> str:
    return text if text in ("er", "os", "as") else _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[^\W\d][²³]?|\d+", text) else f"({text})"


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    return _SYMBOLS.get(name) or html5.get(f"{name};") or command[0]


def plain_formula(latex: str) -> str:
    """Simple LaTeX in one line; anything else is `UNREADABLE`."""
    if len(latex) > MAX_LENGTH:
        return UNREADABLE
    text = _FUNCTION.sub(r"\1", _STYLE.sub(" ", latex))
    text = re.sub(r"\\(?![dt]?frac|sqrt|sum|int|prod|dot\b)([a-zA-Z]+) ?", _symbol, text)
    text = re.sub(r"([\^_])(\w)", r"\1{\2}", text)
    before = None
    while text != before:
        before = text
        text = re.sub(rf"\^{_GROUP}", lambda m: superscript(m[1]), text)
        text = re.sub(rf"_{_GROUP}", lambda m: subscript(m[1]), text)
        text = re.sub(rf"\\sqrt{_GROUP}", lambda m: f"√{_grouped(m[1])}", text)
        text = re.sub(
            rf"\\[dt]?frac{_GROUP}{_GROUP}", lambda m: f"({_grouped(m[1])}/{_grouped(m[2])})", text
        )
        if text == before:  # Only plain braces are left innermost: they just group.
            text = re.sub(r"(?<!frac)(?<!sqrt)(?<![\^_])\{([^{}]*)\}", r"\1", text, count=1)
    return UNREADABLE if re.search(r"[\\{}&]", text) else " ".join(text.split())
