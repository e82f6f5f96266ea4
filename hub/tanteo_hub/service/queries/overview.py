"""The floor for the desk: each table with its alerts, one table in full, and the log."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from tanteo_rules import Json, State
from tanteo_rules.core.seats import Side

from ...fast_json import json_bytes
from ...store import entries as store
from ...store.entries import StoredEntry
from ...store.notes import load_notes
from ...tournament.files.table_json import stored_round_head, stored_table
from ...tournament.formats import format_of
from ...tournament.model import Event
from ...tournament.tables import AT_REST, Result, Round, Table
from ...tournament.teams.matches import match_of
from ..commands.play.held_games import (
    HeldGame,
    held_games,
    held_without_seat,
    holds_next_round,
    with_lost_matches,
)
from ..commands.play.results import find_table
from ..commands.units import Owner
from ..state.hosted_event import Floor, HostedEvent
from ..state.hub import Hub
from ..state.pace import pace_of, round_ends_in_s
from ..state.unit_registry import Unit
from .live import chess_left_s, live_table
from .table_units import SeatCounter, bare_tables, seat_counters
from .team_floor import Scored, scored, scored_matches
from .unit_health import UnitHealth, health_of

# Most urgent first.
ALERTS = (
    "damaged",
    "held",
    "disputed",
    "disowned",
    "change_asked",
    "left",
    "once_agreed",
    "called",
    "flagged",
    "out_of_time",
    "barred",
    "silent",
    "low_voltage",
    "card_failing",
    "overtime",
    "slow",
)
_NOTES_WATCHED = 100


class Alert(NamedTuple):
    kind: str
    name: str = ""  # whose seat or unit it is about; none for the table's own unit
    side: Side | None = None  # where it is about a seat


class Watched(NamedTuple):
    table: Table
    live: Json
    alerts: list[Alert]
    clock: Json | None  # None in a round with no time limit
    claims: dict[Side, Result]  # the reports that count, with their figures in seat order
    shared: list[Side]  # those whose word came from a shared counter, so perhaps from the other
    once_agreed: Result | None  # in an open table: what both seats have reported at some time
    counters: dict[Side, SeatCounter]  # empty once its round is over
    held: dict[Side, State]  # the games that a restore took, and that can be had back
    turn_at_time: int | None  # where it is too slow to reach its last

    @property
    def group(self) -> str:
        if self.alerts:
            return "attention"
        return "finished" if self.table.done else "playing"

    @property
    def order(self) -> tuple[int, bool, int]:
        urgency = ALERTS.index(self.alerts[0].kind) if self.alerts else len(ALERTS)
        return urgency, not self.alerts and self.table.done, self.table.number or 0


class Overview(NamedTuple):
    event: Event
    floor: Floor
    clock: Json | None  # None in a round with no time limit
    tables: list[Watched]  # those that need attention, those playing, those finished
    restarted: list[Owner]  # their unit had to take a new id, and is still to be replaced
    outdated: list[Owner]  # their unit cannot play this game
    bare: list[int]  # tables that lack a unit, in an event that has units on tables
    next_is_held: bool  # counters have games of the coming round, from before a restore
    seatless_hold: bool  # counters that are nobody's have games of this round
    asked_earlier: list[tuple[int, Watched]]  # tables that ask for a change, with their rounds
    ends_in_s: float | None  # at its tables' pace
    lost_matches: list[Owner]  # their counter has a league's match that a restore took
    named_clock: Json | None
    scores: list[Scored]  # of the team matches, where there are teams


class Sheet(NamedTuple):
    """All that is known of one table, in any started round."""

    event: Event
    floor: Floor
    watched: Watched
    entries: dict[Side, tuple[StoredEntry, ...]]
    lying: UnitHealth | None  # the unit that is left on its number
    has_table_units: bool  # whether any table of the event has one
    strays: list[StoredEntry]
    team_match: Scored | None  # the one that it is a board of


def stamp(*parts: Table | Round) -> str:
    """Changes whenever these do. A form carries it, so that an edit from a stale page is known."""
    return f"{zlib.crc32(json_bytes([_lasting(part) for part in parts])):08x}"


def _lasting(part: Table | Round) -> Json:
    if isinstance(part, Table):
        return stored_table(part.but(live=AT_REST))
    return {**stored_round_head(part), "tables": [_lasting(table) for table in part.tables]}


def overview(hub: Hub, id: str) -> Overview:
    hosted = hub.hosted(id)
    event, number = hosted.event, hosted.event.started
    held = held_games(hub, hosted)
    watched = [_watch(hub, hosted, table, held) for table in hosted.tables if not table.is_bye]
    clashed = {n.author for n in load_notes(hub.db, id, _NOTES_WATCHED) if n.kind == "seq_conflict"}
    units, named = hub.units.in_event(id), hosted.floor.named_clock
    return Overview(
        event,
        hosted.floor,
        hosted.floor.clock.to_json(hub.now()),
        sorted(watched, key=lambda table: table.order),
        [_owner(event, unit) for unit in units if unit.code in clashed],
        [_owner(event, unit) for unit in units if not unit.can_play(event.ruleset)],
        bare_tables(hub, id) if hub.units.on_tables(id) else [],
        holds_next_round(hub, hosted),
        held_without_seat(hub, hosted),
        [
            (earlier, _watch(hub, hosted, table, {}))
            for earlier in range(1, number)
            for table in event.round(earlier).tables
            if table.agreement.change_asked
        ],
        round_ends_in_s(hub, hosted),
        [_owner(event, unit) for unit in with_lost_matches(hub, hosted)],
        named.to_json(hub.now()) if named else None,
        scored_matches(hub, hosted, number),
    )


def sheet(hub: Hub, id: str, number: int, table_number: int) -> Sheet:
    hosted, table = find_table(hub, id, number, table_number)
    match = hub.match(hosted, table)
    lying, spot = hub.units.on_tables(id), hosted.spot_of(table) or 0
    return Sheet(
        hosted.event,
        hosted.floor,
        _watch(hub, hosted, table, held_games(hub, hosted)),
        {side: tuple(entries) for side, entries in match.entries.items()},
        health_of(hub, hosted, lying[spot]) if spot in lying else None,
        bool(lying),
        [entry for entry in store.stray_entries(hub.db, id) if entry.match == table.key],
        _team_match(hub, hosted, number, table),
    )


def _team_match(hub: Hub, hosted: HostedEvent, number: int, table: Table) -> Scored | None:
    event = hosted.event
    if event.has_teams and (match := match_of(event, number, event.team_of(table.seats[0]))):
        return scored(hub, hosted, match)
    return None


def _owner(event: Event, unit: Unit) -> Owner:
    return Owner(event.label(unit.player) if unit.player else str(unit.table), not unit.player)


def _seat_alerts(live: Json, counters: dict[Side, SeatCounter]) -> Iterator[Alert]:
    for side, seat in counters.items():
        if "chess" in live and chess_left_s(live["chess"], side) <= 0:
            yield Alert("out_of_time", live[side]["label"], side)
        # To report, hand a unit back and leave is usual, and the opponent's own needs no more.
        if seat.standby and seat.barred_by and (seat.standby.table or seat.barred_by == "secret"):
            yield Alert("barred", live[side]["label"], side)


def _unit_alerts(event: Event, counters: dict[Side, SeatCounter]) -> Iterator[Alert]:
    """Once for a counter that holds both seats."""
    for unit in {seat.unit.code: seat.unit for seat in counters.values() if seat.unit}.values():
        health, name = unit._asdict(), event.label(unit.player) if unit.player else ""
        yield from (Alert(kind, name) for kind in ALERTS if health.get(kind))


def _watch(
    hub: Hub, hosted: HostedEvent, table: Table, held_at: dict[str, dict[Side, HeldGame]]
) -> Watched:
    event = hosted.event
    number, live = event.round_of(table.key), live_table(hub, hosted, table)
    clock = hosted.floor.clock.to_json(hub.now(), table.judged.extra_s)
    current = number == event.started and not event.finished
    playing = current and not table.decided
    match = hub.match(hosted, table)
    claims = {side: claim.result for side, claim in match.claims(table).items()}
    once_agreed = None if table.decided else match.once_agreed(table)
    if once_agreed and not (once_agreed.won_by or format_of(event, number).may_draw):
        once_agreed = None
    held = {side: game.state for side, game in held_at.get(table.key, {}).items() if current}
    pace = pace_of(hub, hosted, table) if playing else None
    turn_at_time = pace.turn_at_time(hub.now()) if pace and pace.is_slow(hub.now()) else None
    facts = {
        "damaged": match.damaged,
        "held": held,
        "disputed": table.status == "disputed",
        "disowned": table.arranged.disowned,
        "change_asked": table.agreement.change_asked,
        "left": table.arranged.left and playing,
        "once_agreed": once_agreed,
        "called": current and table.live.called,
        "flagged": live["flags"] and table.status != "entered",
        "overtime": playing and clock and not clock["remaining_s"],
        "slow": turn_at_time,
    }
    alerts = [Alert(kind) for kind, holds in facts.items() if holds]
    counters = seat_counters(hub, hosted, table) if current else {}
    if playing:
        alerts += [*_seat_alerts(live, counters), *_unit_alerts(event, counters)]
    alerts.sort(key=lambda alert: ALERTS.index(alert.kind))
    shared = [side for side in table.sides if match.spoke_shared(table, side)]
    return Watched(
        table, live, alerts, clock, claims, shared, once_agreed, counters, held, turn_at_time
    )
