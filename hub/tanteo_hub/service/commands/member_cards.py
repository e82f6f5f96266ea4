"""What members can do for themselves with their lasting card."""

from __future__ import annotations

from typing import NamedTuple

from ...problems import Conflict
from ...store.events import Listing
from ...tournament.members import Member
from ...tournament.model import Event, Player
from ..state.hub import Hub, signature
from . import signup
from .links import player_token, token_member
from .members import enter_members
from .players import change_player


class Entered(NamedTuple):
    """An unfinished event that the member is in."""

    id: str
    listing: Listing
    token: str  # of their own page there
    may_check_in: bool


class Visit(NamedTuple):
    member: Member
    entered: list[Entered]
    inviting: dict[str, Listing]  # events that they could sign up for
    past: dict[str, Listing]  # the latest first

    @property
    def obvious(self) -> Entered | None:
        """The event that they must have come for, if there is nothing to ask first."""
        playing = [each for each in self.entered if each.listing.started]
        choices = playing or self.entered
        is_only = len(choices) == 1 and (playing or not self.inviting)
        return choices[0] if is_only and not choices[0].may_check_in else None


def _may_check_in(event: Event, player: Player) -> bool:
    allowed = event.settings.check_in and event.settings.card_check_in
    return allowed and not (event.finished or player.checked_in or player.dropped)


def visit(hub: Hub, token: str) -> Visit:
    member, listings = token_member(hub, token), hub.club.listings()
    own = dict(member.appearances)
    found = Visit(
        member, [], {}, {id: listings[id] for id in reversed(own) if listings[id].finished}
    )
    for id, listing in listings.items():
        if listing.finished:
            continue
        event = hub.hosted(id).event
        if id in own:
            may_check_in = _may_check_in(event, event.player(own[id]))
            found.entered.append(Entered(id, listing, player_token(hub, id, own[id]), may_check_in))
        elif signup.is_open(event):
            found.inviting[id] = listing
    return found


def check_in(hub: Hub, token: str, id: str) -> str:
    """Returns the token of their own page in the event."""
    member, event = token_member(hub, token), hub.hosted(id).event
    player = event.by_id.get(dict(member.appearances).get(id, ""))
    if not (player and (player.checked_in or _may_check_in(event, player))):
        raise Conflict("check_in_at_desk", "Check in at the desk, or you will not be paired.")
    change_player(hub, id, player.id, {"checked_in": True}, by=signature(player.name))
    return player_token(hub, id, player.id)


def sign_up(hub: Hub, token: str, id: str, faction: str | None) -> str:
    """Returns the same."""
    member = token_member(hub, token)
    if id not in dict(member.appearances):
        signup.check_open(hub.hosted(id).event)
        details = {"faction": faction, "checked_in": False}
        enter_members(hub, id, [member.id], details, by=signature(member.name))
    return player_token(hub, id, dict(hub.club.member(member.id).appearances)[id])
