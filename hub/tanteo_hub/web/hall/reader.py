"""Which player is reading, so that a long list can show their row first. It grants nothing."""

from __future__ import annotations

from datetime import timedelta

from flask import Response, after_this_request, request

from ...tournament.model import Event, Player
from ..cookies import set_cookie

_COOKIE = "reader"


def remember_reader(event_id: str, player_id: str) -> None:
    def remember(response: Response) -> Response:
        set_cookie(response, _COOKIE, f"{event_id}.{player_id}", timedelta(days=30))
        return response

    if reader() != (event_id, player_id):
        after_this_request(remember)


def reader() -> tuple[str, str]:
    """The event and the player whose own page this browser opened last. Both are empty if none."""
    event_id, _, player_id = request.cookies.get(_COOKIE, "").partition(".")
    return event_id, player_id


def reader_in(id: str, event: Event) -> Player | None:
    event_id, player_id = reader()
    return event.by_id.get(player_id) if event_id == id else None
