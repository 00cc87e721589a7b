"""Replies as HTML. The templates escape every text."""

from base64 import b64encode
from pathlib import Path

from fastapi.templating import Jinja2Templates

from bot.core.reply import Reply

templates = Jinja2Templates(Path(__file__).with_name("templates"))
templates.env.trim_blocks = templates.env.lstrip_blocks = True


def card(reply: Reply, download: str | None = None) -> str:
    """A file is inline, unless its `download` must be noticed."""
    file = reply.file
    is_picture = bool(file and file.name.endswith(".png"))
    if file and not download:
        kind = "image/png" if is_picture else "application/octet-stream"
        download = f"data:{kind};base64,{b64encode(file.content).decode()}"
    return templates.get_template("reply.html").render(
        reply=reply, download=download, is_picture=is_picture
    )
