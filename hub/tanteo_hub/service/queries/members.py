"""Finding members: by a few letters, or on the list of the last event."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...names import words
from ...store.events import Listing
from ...tournament.members import Member
from ..state.club import season_with
from ..state.hub import Hub


class Regulars(NamedTuple):
    event: Listing
    members: set[str]


def begun_with(members: Iterable[Member], typed: str) -> list[Member]:
    """Each typed word begins one of their name's. Those who come most often are first."""
    wanted = words(typed)

    def fits(member: Member) -> bool:
        own = words(member.name)
        return all(any(word.startswith(start) for word in own) for start in wanted)

    return sorted(filter(fits, members), key=lambda m: -len(m.appearances)) if wanted else []


def last_regulars(hub: Hub, id: str) -> Regulars | None:
    """From the latest other event that was played: of this one's season, or else of its game."""
    listings, game = hub.club.listings(), hub.hosted(id).event.ruleset.id
    season = season_with(hub.club.seasons, id)

    def kinship(other: str) -> tuple[bool, bool]:
        return bool(season and other in season.events), listings[other].ruleset.id == game

    played = [other for other in reversed(listings) if other != id and listings[other].started]
    if not played:
        return None
    last = max(played, key=kinship)
    came = (m.id for m in hub.club.members.values() if last in dict(m.appearances))
    return Regulars(listings[last], set(came))
