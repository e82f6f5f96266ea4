"""What a phone's counter is drawn from: whose it is, the seats that it holds, and what it lost."""

import json
from typing import NamedTuple

from tanteo_device.protocol import Outlook, SyncView
from tanteo_rules import Refusal, Ruleset, Seat

from ...store.entries import UncountedEntry, uncounted_entries
from ...tournament.next_step import outlook
from ...tournament.published import published
from ...tournament.standings import FinalRank, final_ranks
from ..commands.people.links import token_owner
from ..commands.people.phones import Holder, Sharer, Tab, holder, sharer
from ..commands.play.held_games import holds_next_round, lost_its_seat
from ..commands.play.late_presses import awaits_its_round
from ..state.hosted_event import HostedEvent
from ..state.hub import Hub
from ..state.ticketing import Sitting
from ..sync.unit_view import current_answer
from .own_team import OwnTeam, has_winning_bye, own_team
from .phone_seat import PhoneSeat, phone_seat

_MOST_LISTED = 2000  # as many as a phone keeps
_MOST_EXPLAINED = 20  # the reason for a refusal costs a fold of its seat


class Uncounted(NamedTuple):
    seq: int
    seat_gone: bool  # it is no longer this unit's
    refusal: Refusal | None = None  # only the latest few have theirs
    round_ended: bool = False  # that is why the seat has gone


class Owner(NamedTuple):
    """The player whose link the page has, or to whom the desk gave its code."""

    name: str
    finished: bool  # their event is
    holder: Holder | None
    sharer: Sharer | None
    outlook: Outlook | None  # unless they are in a match
    final: FinalRank | None
    bye_is_a_win: bool  # if they have one in the round in play
    in_cut: bool  # that round is of the knock-out
    final_team: OwnTeam | None  # once a team event has finished


class Panel(NamedTuple):
    acked: int  # the states hold the entries up to this one
    uncounted: list[Uncounted]
    view: SyncView  # empty if the page has a player's link, and the tab is not their counter
    clock_name: str | None  # of one that runs before round 1. The sync brings its time
    rules: Ruleset | None
    has_chess: bool
    next_is_held: bool  # it has a game of the coming round, from before a restore
    game_is_kept: bool  # it has a game, and a restore took its seat
    owner: Owner | None
    seats: list[PhoneSeat]


def panel(hub: Hub, token: str | None, tab: Tab) -> Panel:
    """With no token, the tab is whatever the desk has made of it."""
    linked = token_owner(hub, token) if token else None
    unit = hub.units.admit(tab.unit, tab.secret)
    id, player = linked if linked and not unit.table else (unit.event, unit.player)
    hosted = hub.hosted(id) if id else None
    counts_here = (unit.event, unit.player) == (id, player)
    sittings = hub.tickets.sittings(unit) if counts_here else []
    entries = uncounted_entries(hub.db, unit.id, tab.told, _MOST_LISTED)
    entries = [it for it in entries if not awaits_its_round(hub, it.event, it.match)]
    explained = entries[-_MOST_EXPLAINED:]
    answer = current_answer(hub, unit) if counts_here else None
    return Panel(
        max(unit.acked, unit.taken),
        [_uncounted(hub, sittings, entry, entry in explained) for entry in entries],
        answer.view if answer else {},
        answer.named_clock.name if answer and answer.named_clock else None,
        hosted.event.ruleset if hosted else None,
        bool(hosted and hosted.event.settings.chess_minutes),
        bool(hosted and holds_next_round(hub, hosted, unit.id)),
        lost_its_seat(hub, unit),
        _owner(hub, hosted, player) if hosted and player else None,
        [phone_seat(hub, unit, sitting) for sitting in sittings],
    )


def _owner(hub: Hub, hosted: HostedEvent, player_id: str) -> Owner:
    event, place = hosted.event, hosted.places.get(player_id)
    player = event.player(player_id)
    playing = place is not None and not hosted.table_at(place).done
    return Owner(
        event.label(player_id),
        event.finished,
        holder(hub, hosted.id, player_id),
        sharer(hub, hosted.id, player_id),
        None if playing else outlook(published(event), player),
        final_ranks(event).get(player_id),
        has_winning_bye(event, player_id),
        bool(event.started) and event.is_cut(event.started),
        own_team(event, player) if event.finished else None,
    )


def _is_of_a_past_round(hub: Hub, entry: UncountedEntry) -> bool:
    hosted = hub.events.at_hand.get(entry.event or "")
    past = hosted.event.rounds[: max(0, hosted.event.started - 1)] if hosted else ()
    return any(entry.match in round.positions for round in past)


def _uncounted(
    hub: Hub, sittings: list[Sitting], entry: UncountedEntry, explained: bool
) -> Uncounted:
    """Reasons are not stored, so the seat is asked again as it stood then."""
    held = {(each.ticket.match, each.ticket.seat): each for each in sittings}
    if not (entry.refused and entry.match and entry.seat and (entry.match, entry.seat) in held):
        return Uncounted(entry.seq, seat_gone=True, round_ended=_is_of_a_past_round(hub, entry))
    if not explained:
        return Uncounted(entry.seq, seat_gone=False)
    ticket, _, place = held[entry.match, entry.seat]
    hosted = hub.hosted(ticket.event)
    match = hub.match(hosted, hosted.table_at(place))
    seat = match.seats[place.side]
    if entry.folded_before < len(seat.log):
        seat = Seat(match.ruleset, match.setup, seat.log[: entry.folded_before])
    return Uncounted(entry.seq, seat_gone=False, refusal=seat.check(json.loads(entry.action)))
