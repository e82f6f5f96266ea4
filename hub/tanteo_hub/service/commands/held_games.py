"""Games that a restore took from the hub, and that the counters have sent it again.

They come under tickets that the hub has forgotten, so they count for nothing until the organiser or
the seat's own player asks for them back.
"""

from __future__ import annotations

import json
from itertools import groupby
from typing import NamedTuple

from tanteo_rules import Seat, State

from ...problems import Conflict
from ...store import entries as store
from ...store.entries import StoredEntry
from ...tournament.model import SIDES, Side, Table
from ..state.hosted_event import HostedEvent, Place
from ..state.hub import ORGANISER, Hub
from ..state.ticket_names import base_of, seat_prefix
from .playing import play_entry
from .results import find_table


class HeldGame(NamedTuple):
    """One seat's."""

    state: State  # as its counter had it
    entries: list[StoredEntry]  # only the report, if the seat has been played on since


def held_game(hub: Hub, hosted: HostedEvent, table: Table, side: Side) -> HeldGame | None:
    """For a table of the round in play."""
    if table.done:
        return None
    counters = {unit.id for unit in hub.tickets.at(hosted, table)}
    sent = store.unplaced_strays(hub.db, hosted.id, seat_prefix(hosted, table, side))
    if not (own := [entry for entry in sent if entry.unit in counters]):
        return None
    present = hub.match(hosted, hosted.event.started, table).seats[side]
    held, taken = _folded(present, own)
    if taken and len(held.log) == len(present.log) + len(taken):
        return HeldGame(held.state, taken)
    if held.state.report and not present.state.report:
        standing = next(s.action for s in reversed(held.steps) if s.action["do"] == "report")
        report = [entry for entry in taken if json.loads(entry.action) == standing][-1:]
        return HeldGame(held.state, report) if report else None
    return None


def _folded(present: Seat, sent: list[StoredEntry]) -> tuple[Seat, list[StoredEntry]]:
    """The seat as its tickets leave it, one after another, and the entries that it accepted."""
    based = [(base, entry) for entry in sent if (base := base_of(entry.ticket or "")) is not None]
    based.sort(key=lambda pair: (pair[0], pair[1].ticket))
    start = present.log[: based[0][0]] if based else []
    seat, taken = Seat(present.ruleset, present.setup, start), []
    for (base, _), run in groupby(based, lambda pair: (pair[0], pair[1].ticket)):
        if base == len(seat.log):
            taken += [entry for _, entry in run if not seat.apply(json.loads(entry.action))]
    return seat, taken


def held_games(hub: Hub, hosted: HostedEvent) -> dict[int, dict[Side, HeldGame]]:
    """By position."""
    if not (hosted.places and store.has_unplaced_strays(hub.db, hosted.id)):
        return {}
    found = (
        (position, {side: game for side in SIDES if (game := held_game(hub, hosted, table, side))})
        for position, table in enumerate(hosted.tables)
    )
    return {position: games for position, games in found if games}


def bring_back_seat(hub: Hub, hosted: HostedEvent, place: Place, by: str) -> None:
    table = hosted.table_at(place)
    if (game := held_game(hub, hosted, table, place.side)) is None:
        return
    name = hosted.event.player(table.player(place.side) or "").name
    hub.note(hosted.id, by, "game_brought_back", round=hosted.event.started, name=name)
    for entry in game.entries:
        store.remove_entry(hub.db, entry)
        shared = hub.units.by_id[entry.unit or ""].is_shared
        placed = entry._replace(match=table.key, seat=place.side, shared=shared)
        play_entry(hub, hosted, place, placed, json.loads(entry.action), by)
    hub.tickets.renew(hosted, table, place.side)
    hub.changes.events.add(hosted.id)


def bring_back(hub: Hub, id: str, number: int, table: int | None, by: str = ORGANISER) -> int:
    """One table's, or with none every table's. Returns how many tables that was."""
    hosted = hub.hosted(id)
    found = held_games(hub, hosted) if number == hosted.event.started else {}
    if table is not None:
        wanted = find_table(hub, id, number, table)[1]
        found = {position: games for position, games in found.items() if position == wanted}
    if not found:
        raise Conflict("nothing_held", "There is no game left to bring back.")
    for position, games in found.items():
        for side in games:
            bring_back_seat(hub, hosted, Place(position, side), by)
    return len(found)
