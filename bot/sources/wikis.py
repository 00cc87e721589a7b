"""The two wikis that every school has."""

import httpx

from bot.core.settings import Settings
from bot.sources.mediawiki import MediaWiki
from bot.sources.source import About, Source


def _about(name: str, icon: str, strength: str, licence: str) -> About:
    return About(
        name.lower(),
        name,
        icon,
        strength,
        f"CC BY-SA {licence}",
        f"https://creativecommons.org/licenses/by-sa/{licence}/deed.es",
        f"Revisa {name.upper()}_API_URL, la conexión y el proxy del centro (HTTPS_PROXY).",
    )


WIKIPEDIA = _about("Wikipedia", "📚", "tiene muchos más temas", "4.0")
VIKIDIA = _about("Vikidia", "🧒", "es más fácil de leer", "3.0")


def wikis(settings: Settings, http: httpx.AsyncClient, per_minute: int) -> list[Source]:
    return [
        MediaWiki(WIKIPEDIA, settings.wikipedia_api_url, http, per_minute),
        MediaWiki(VIKIDIA, settings.vikidia_api_url, http, per_minute),
    ]
