"""The addresses by which people reach the page."""

import logging
from ipaddress import ip_address

import ifaddr
from starlette.datastructures import URL

from bot.core.settings import Settings
from bot.school.door import Door

log = logging.getLogger("pinsapa.web")

_VIRTUAL = ("virtual", "vethernet", "vmware", "vpn", "docker", "veth", "br-", "virbr", "tun", "tap")


async def announce(door: Door, url: str) -> None:
    if code := await door.console_code("web"):
        log.info("página del aula, enlace de administración: %sentrar/%s", url, code)
    else:
        log.info("página del aula, solo con los teléfonos de ayuda: %s", url)


def shared_url(own: URL, settings: Settings) -> URL:
    """The address to give a class: the teacher's own, unless that only works on this computer."""
    if own.hostname not in ("localhost", "127.0.0.1") or settings.web_host != "0.0.0.0":  # noqa: S104
        return own
    cards = sorted(
        ifaddr.get_adapters(), key=lambda card: any(w in card.nice_name.lower() for w in _VIRTUAL)
    )
    addresses = (ip_address(ip.ip) for card in cards for ip in card.ips if isinstance(ip.ip, str))
    found = next((a for a in addresses if not (a.is_loopback or a.is_link_local)), None)
    return own.replace(hostname=str(found)) if found else own
