"""Each player's private link, `/p/<token>`, and each member's lasting one, `/m/<token>`.

A token is the event's id and a keyed digest of the player's. The key stays in the database, so
links outlive a restart or a restore, and no export can give one away.
"""

from __future__ import annotations

import hmac
from base64 import b32encode
from collections.abc import Iterable
from functools import lru_cache

from ...problems import NotFound
from ...store.database import encode
from ...tournament.members import Member
from ..state.hub import Hub

_DIGEST_BYTES = 10
_DIGEST_CHARS = 16
_MEMBERS = "m"  # stands for the event in a member's token. No event has so short an id


def player_token(hub: Hub, event_id: str, player_id: str) -> str:
    hub.hosted(event_id).event.player(player_id)
    edition = _editions(hub, event_id).get(player_id, 0)
    return _token(_key(hub), event_id, player_id, edition)


def player_tokens(hub: Hub, event_id: str) -> dict[str, str]:
    """By player."""
    return {player: token for token, player in _owners(hub, event_id).items()}


def token_owner(hub: Hub, token: str) -> tuple[str, str]:
    """The ids of the event and the player."""
    event_id = token[:-_DIGEST_CHARS]
    if event_id in hub.events and (player_id := _owners(hub, event_id).get(token)):
        return event_id, player_id
    raise NotFound("no_link", "This link belongs to no player. Ask the organiser for yours.")


def revoke_token(hub: Hub, event_id: str, player_id: str) -> None:
    """For a lost card. The player has a new link at once."""
    _next_edition(hub, hub.hosted(event_id).id, player_id)


def member_tokens(hub: Hub) -> dict[str, str]:
    """By member."""
    return {member: token for token, member in _index_of(hub, _MEMBERS, hub.club.members).items()}


def token_member(hub: Hub, token: str) -> Member:
    if member := _index_of(hub, _MEMBERS, hub.club.members).get(token):
        return hub.club.member(member)
    raise NotFound("no_link", "This link belongs to no player. Ask the organiser for yours.")


def revoke_member_token(hub: Hub, member: str) -> None:
    """Their links in events still to end go too, since the lost card has led to those."""
    appearances, listings = hub.club.member(member).appearances, hub.club.listings()
    _next_edition(hub, _MEMBERS, member)
    for event_id, player_id in appearances:
        if not listings[event_id].finished:
            revoke_token(hub, event_id, player_id)


def _next_edition(hub: Hub, event_id: str, id: str) -> None:
    editions = _editions(hub, event_id)
    hub.keep(f"links:{event_id}", {**editions, id: editions.get(id, 0) + 1})


def _editions(hub: Hub, event_id: str) -> dict[str, int]:
    return hub.db.meta(f"links:{event_id}") or {}


def _key(hub: Hub) -> str:
    key: str | None = hub.db.meta("links")
    if key is None:
        key = hub.token(256)
        hub.keep("links", key)
    return key


def _token(key: str, event_id: str, player_id: str, edition: int) -> str:
    digest = hmac.digest(key.encode(), encode([event_id, player_id, edition]).encode(), "sha256")
    return event_id + b32encode(digest[:_DIGEST_BYTES]).decode().lower()


def _owners(hub: Hub, event_id: str) -> dict[str, str]:
    return _index_of(hub, event_id, hub.hosted(event_id).event.by_id)


def _index_of(hub: Hub, event_id: str, ids: Iterable[str]) -> dict[str, str]:
    editions = _editions(hub, event_id)
    return _index(_key(hub), event_id, tuple((id, editions.get(id, 0)) for id in ids))


@lru_cache(maxsize=16)
def _index(key: str, event_id: str, editions: tuple[tuple[str, int], ...]) -> dict[str, str]:
    return {_token(key, event_id, id, edition): id for id, edition in editions}
