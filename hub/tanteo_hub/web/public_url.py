"""The URL by which phones reach the hub, and QR codes to carry it."""

from __future__ import annotations

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, request, url_for
from markupsafe import Markup

from ..service.state.hub import Hub
from .addresses import own_addresses, url_of
from .context import ask

_CHOICE = "address"


def is_local(url: str) -> bool:
    """Whether it means another machine to each one that opens it."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def _is_a_nearby_name(url: str) -> bool:
    """Such as tanteo.local, which some phones cannot look up."""
    host = urlsplit(url).hostname or ""
    return host.endswith(".local") or not ("." in host or ":" in host)


def addresses() -> list[str]:
    """Likeliest first: the one that another machine has just used is known to work."""
    asked_at, arrived_at = request.host_url.rstrip("/"), request.environ["SERVER_NAME"]
    hosts = [] if current_app.config.get("LOOPBACK_ONLY") else own_addresses()
    hosts.sort(key=lambda host: host != arrived_at)
    known = [asked_at, *(url_of(host, int(request.environ["SERVER_PORT"])) for host in hosts)]
    usable = [url for url in dict.fromkeys(known) if not is_local(url)]
    return sorted(usable, key=_is_a_nearby_name) or [asked_at]


def reachable() -> str:
    """Without a closing slash. The organiser's choice stands while the hub has that address."""
    chosen: str | None = ask(lambda hub: hub.db.meta(_CHOICE))
    known = addresses()
    return chosen if chosen in known else known[0]


def judge_link(id: str, secret: str) -> str:
    return reachable() + url_for("access.login", event=id, judge=secret)


def choose_address(hub: Hub, url: str) -> None:
    hub.keep(_CHOICE, url)
    hub.changes.events.update(hub.events.at_hand)


def qr_code(text: str, title: str | None = None) -> Markup:
    """An `<svg>` that takes its size from the page, and stays black on white in a dark one."""
    drawn = io.BytesIO()
    # Left to choose a mask, segno tries all eight, which is most of the time that a card takes.
    # Without the ECI mark a reader guesses the encoding, and may take an ñ for Chinese.
    segno.make_qr(text, error="m", mask=2, encoding="utf-8", eci=not text.isascii()).save(
        drawn, "svg", xmldecl=False, omitsize=True, light="#fff", svgclass="qr", title=title or text
    )
    return Markup(drawn.getvalue().decode())
