"""The tables of the round in play, without secrets, and the full logs of all seats."""

import json
from collections.abc import Container

from tanteo_rules import Json
from tanteo_rules.core.seats import SIDES, Side

from ...store import entries as store
from ...store.entries import StoredEntry
from ...tournament.files.table_json import write_table
from ...tournament.model import Event
from ...tournament.tables import Table
from ..state.hosted_event import HostedEvent
from ..state.hub import Hub
from ..state.team_scores import team_scores


def live(hub: Hub, id: str, only: Container[int | None] | None = None) -> Json:
    """The latest started round, without secrets. `only` has the numbers of the tables wanted."""
    hosted = hub.hosted(id)
    event, number = hosted.event, hosted.event.started
    setup = event.setup_of(number) if number else None
    floor: Json = {}
    if named := hosted.floor.named_clock:
        floor["named_clock"] = named.to_json(hub.now())
    if event.has_teams and only is None:
        floor["team_matches"] = team_scores(hub, hosted)
    return {
        **floor,
        "round": number or None,
        "clock": hosted.floor.clock.to_json(hub.now()),
        "setup": setup.to_json() if setup else None,
        "announcement": hosted.floor.announcement or None,
        "featured": hosted.floor.featured,
        "tables": [
            live_table(hub, hosted, table)
            for table in hosted.tables
            if not table.is_bye and (only is None or table.number in only)
        ],
        "byes": [_named(event, table.seats[0]) for table in hosted.tables if table.is_bye],
    }


def _named(event: Event, player: str) -> Json:
    return {"player": player, "name": event.by_id[player].name, "label": event.label(player)}


def live_table(hub: Hub, hosted: HostedEvent, table: Table) -> Json:
    event = hosted.event
    match = hub.match(hosted, table)
    seats: Json = {
        side: {
            **_named(event, id),
            "has_unit": hub.tickets.counter_of(hosted, id) is not None and not match.damaged,
            "reported": match.claim(table, side) is not None,
            "state": match.public_state(table, side),
        }
        for side, id in table.lettered()
    }
    for side, reason in match.out.items():
        seats[side]["out"] = reason
    floor: Json = {
        "flags": match.flags,
        "judge_called": table.live.called,
        "outline": match.outline,
        "extra_s": table.judged.extra_s,
        "extra_turn": table.live.extra_turn,
    }
    if match.damaged:
        floor["damaged"] = True
    allowed_s = event.chess_allowed_s(table)
    if chess := hosted.floor.clock.chess_json(table.live.chess, allowed_s, hub.now()):
        floor["chess"] = chess
    if match.turn and match.length and not (match.damaged or match.has_ended):
        floor["turn"] = match.turn
    if match.game_won_by and not match.damaged:
        floor["game_won_by"] = match.game_won_by
    return {**write_table(table), "change_asked": table.agreement.change_asked, **floor, **seats}


def chess_left_s(chess: Json, side: Side) -> float:
    """From a live table's `chess`. It runs on below zero."""
    seat = SIDES.index(side)
    return float(round(chess["allowed_s"][seat] - chess["used_s"][seat], 1))


def logs(hub: Hub, id: str) -> Json:
    """What each seat's state was folded from, and the entries that had no current ticket."""
    hosted = hub.hosted(id)
    seats = []
    for number, round in enumerate(hosted.event.rounds[: hosted.event.started], 1):
        for table in round.tables:
            if table.is_bye:
                continue
            match = hub.match(hosted, table)
            for side, seat in match.seats.items():
                logged: Json = {"round": number, "table": table.number, "seat": side}
                logged["state"] = seat.state.to_json()
                if match.damaged:
                    logged["damaged"] = True
                seats.append({**logged, "log": [_logged(entry) for entry in match.entries[side]]})
    return {"seats": seats, "strays": [_logged(entry) for entry in store.stray_entries(hub.db, id)]}


def _logged(entry: StoredEntry) -> Json:
    origin = {"unit": entry.unit, "seq": entry.seq, "ticket": entry.ticket, "author": entry.author}
    return {**origin, "at": entry.at, "fate": entry.fate, "action": json.loads(entry.action)}
