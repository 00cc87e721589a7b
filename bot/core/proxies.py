"""The school's proxy, as the environment or `.env` names it."""

import os
from urllib.request import getproxies

import httpx

from bot.core.errors import PinsapaError


def check_proxies() -> None:
    """Before any client is built, since each would fail on a bad one with a traceback."""
    for name, value in os.environ.items():
        # GNOME writes it so, and means version 5.
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)
    for scheme in ("http", "https", "all"):
        if url := getproxies().get(scheme):
            try:
                httpx.Proxy(url if "://" in url else f"http://{url}")
            except (ValueError, httpx.InvalidURL):
                # The cause is left out because it quotes the value, which may hold a password.
                raise PinsapaError(
                    f"El proxy de {scheme.upper()}_PROXY no es válido: debe ser como "
                    "http://equipo:puerto o socks5://equipo:puerto."
                ) from None
