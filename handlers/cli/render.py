"""A reply as terminal text."""

import re
import textwrap

from bot.core.reply import Block

# Outside text must not be able to drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(block: Block) -> str:
    text = _CONTROL.sub(
        "",
        "".join(
            f"{s.text} <{s.url}>" if s.url and s.url != s.text else s.text for s in block.spans
        ),
    )
    return textwrap.indent(text, {"quote": "┃ ", "verbatim": "    "}.get(block.kind, ""))
