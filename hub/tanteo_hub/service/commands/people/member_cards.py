"""What members can do for themselves with their lasting card."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from ....problems import Conflict
from ....store.events import Listing
from ....tournament.club.members import Member
from ....tournament.model import Event, Player
from ...state.hub import Hub, signature
from . import signup
from .links import player_token, token_member
from .members import enter_members
from .players import change_player

_INVITATIONS_AT_A_GLANCE = 2  # more than tonight's, since the hub may have the date wrong


class Entered(NamedTuple):
    """An unfinished event that the member is in."""

    id: str
    listing: Listing
    token: str  # of their own page there
    may_check_in: bool


class Visit(NamedTuple):
    member: Member
    own: dict[str, str]  # their id as a player, by event, oldest first
    entered: list[Entered]
    inviting: dict[str, Listing]  # events that they could sign up for
    past: dict[str, Listing]  # the latest first
    order: list[str]  # of the unfinished events: tonight's first

    @property
    def obvious(self) -> Entered | None:
        """The event that they must have come for, if there is nothing to choose or ask first.

        A league is there for months, so it is a choice only when there is no other.
        """
        choices = [id for id, it in self.within_reach.items() if not it.is_league]
        choices = choices or list(self.within_reach)
        return self.ready_in(choices[0]) if len(choices) == 1 else None

    @property
    def within_reach(self) -> dict[str, Listing]:
        """The events that they are in or could sign up for, in order."""
        listings = {it.id: it.listing for it in self.entered} | self.inviting
        return {id: listings[id] for id in self.order if id in listings}

    @property
    def at_a_glance(self) -> dict[str, Listing]:
        """The same, without the invitations to nights that are further off."""
        nights = [id for id, listing in self.inviting.items() if not listing.is_league]
        far_off = nights[_INVITATIONS_AT_A_GLANCE:]
        return {id: it for id, it in self.within_reach.items() if id not in far_off}

    def entered_in(self, id: str) -> Entered | None:
        return next((entered for entered in self.entered if entered.id == id), None)

    def ready_in(self, id: str) -> Entered | None:
        """If they are in that event, and need not be asked to check in."""
        entered = self.entered_in(id)
        return entered if entered and not entered.may_check_in else None

    def usual_faction(self, id: str) -> str:
        """For an event that they could sign up for."""
        return self.member.factions.get(self.inviting[id].ruleset.id, "")


def _may_check_in(event: Event, player: Player) -> bool:
    allowed = event.settings.check_in and event.settings.card_check_in
    return allowed and not (event.finished or player.checked_in or player.dropped)


def visit(hub: Hub, token: str, today: str) -> Visit:
    member, listings = token_member(hub, token), hub.club.listings()
    own = dict(hub.club.appearances(member.id))
    past = {id: listings[id] for id in reversed(own) if listings[id].finished}
    found = Visit(member, own, [], {}, past, _nearest_first(listings, today))
    for id in found.order:
        event = hub.hosted(id).event
        if id in own:
            may_check_in = _may_check_in(event, event.player(own[id]))
            link = player_token(hub, id, own[id])
            found.entered.append(Entered(id, listings[id], link, may_check_in))
        elif signup.is_open(event):
            found.inviting[id] = listings[id]
    return found


def _nearest_first(listings: Mapping[str, Listing], today: str) -> list[str]:
    """The unfinished events, with leagues last. Of two as near to today, the last made is first."""

    def distance(id: str) -> tuple[bool, int]:
        day = date.fromisoformat(listings[id].date or today)
        return listings[id].is_league, abs((day - date.fromisoformat(today)).days)

    return sorted(
        (id for id in reversed(list(listings)) if not listings[id].finished), key=distance
    )


def _own_player(hub: Hub, member: Member, id: str) -> Player | None:
    return next((it for it in hub.hosted(id).event.players if it.member == member.id), None)


def check_in(hub: Hub, token: str, id: str) -> str:
    """Returns the token of their own page in the event."""
    player = _own_player(hub, token_member(hub, token), id)
    if not (player and (player.checked_in or _may_check_in(hub.hosted(id).event, player))):
        raise Conflict("check_in_at_desk", "Check in at the desk, or you will not be paired.")
    change_player(hub, id, player.id, {"checked_in": True}, by=signature(player.id))
    return player_token(hub, id, player.id)


def sign_up(hub: Hub, token: str, id: str, faction: str | None, team: str | None = None) -> str:
    """Returns the same."""
    member = token_member(hub, token)
    if (player := _own_player(hub, member, id)) is None:
        event = hub.hosted(id).event
        signup.check_open(event)
        team = team if event.has_teams else None
        signup.check_room(event, team)
        details = {"faction": faction, "team": team, "checked_in": False}
        [player] = enter_members(hub, id, [member.id], details, by=None)
    return player_token(hub, id, player.id)
