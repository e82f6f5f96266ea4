"""Checks that nothing is lost, doubled or another's, results are right, and no unit is stuck."""

import json
from collections import Counter
from collections.abc import Iterator

from tanteo_device.team_match import TeamMatch, parse_team_match
from tanteo_hub.service.queries.live import logs
from tanteo_hub.service.state.team_scores import team_score
from tanteo_hub.tournament.teams.matches import match_of
from tanteo_rules import Seat

from .oracle import SeatId
from .results_oracle import score_in
from .venue import Venue


def broken_promises(venue: Venue) -> Iterator[str]:
    yield from venue.host.failures
    for drilled in venue.units:
        venue.copy_journal(drilled)
    expected = venue.host.oracle.expected(venue.event, venue.journals)
    yield from expected.failures
    seats: dict[SeatId, Seat] = {}
    for held in logs(venue.host.hub, venue.id)["seats"]:
        id = held["round"], held["table"], held["seat"]
        seats[id], counted = expected.tables[id[:2]].seats[id[2]], expected.counted[id]
        folded = [(entry["unit"], entry["seq"]) for entry in held["log"] if entry["unit"]]
        yield from (f"lost: {key} at {id}" for key in Counter(counted) - Counter(folded))
        yield from (f"doubled: {key} at {id}" for key in Counter(folded) - Counter(counted))
        for ticket in {entry["ticket"] for entry in held["log"] if entry["unit"]}:
            meant = venue.host.meetings[ticket]
            if not venue.host.is_same_game(meant, venue.host.meeting_at(venue.event, id)):
                yield f"person: the game of {meant} counts at {id}"
        if held["state"] != seats[id].state.to_json() or len(held["log"]) != len(seats[id].log):
            yield f"state: the hub's differs from the journal's at {id}"
    yield from _unkept(venue)
    yield from _stuck(venue, seats)
    for (number, at), wanted in expected.tables.items():
        round = venue.event.round(number)
        table = round.tables[round.index_of(at)]
        found = (
            table.status,
            score_in(table.result),
            table.agreement.change_asked,
        )
        if found != (right := (wanted.status, wanted.score, wanted.change_asked)):
            yield f"result: {found} at {number, at}, and not {right}"
        if wanted.overruled:  # the drill's organiser enters only the results that are missing
            yield f"result: the agreed one at {number, at} went missing"
        if not table.done:
            yield f"open: {number, at} ends with no result"


def _unkept(venue: Venue) -> Iterator[str]:
    """Whatever was acknowledged is stored, even if it counts for nothing."""
    rows = venue.host.hub.db.rows("SELECT unit, seq, action FROM entries")
    stored = {(unit, seq): json.loads(action) for unit, seq, action in rows}
    for unit, entries in venue.journals.items():
        for entry in entries[: venue.host.oracle.acked.get(unit, 0)]:
            if stored.get((unit, entry.seq)) != entry.action:
                yield f"lost: {unit, entry.seq} is not stored"


def _team_match(venue: Venue, team: str) -> TeamMatch:
    hub, match = venue.host.hub, match_of(venue.event, venue.event.started, team)
    return parse_team_match(team_score(hub, hub.hosted(venue.id), match.seen_by(team)))


def _stuck(venue: Venue, seats: dict[SeatId, Seat]) -> Iterator[str]:
    for drilled in venue.units:
        stored = drilled.stored
        if not drilled.simulated.unit.link.connected or stored.acked != stored.last_seq:
            yield f"stuck: {stored.unit} is not in step with the hub"
        yield from (f"person: {stored.unit} offers {it}" for it in sorted(drilled.wrong_offers))
        if drilled.overruled:
            yield f"state: {stored.unit} folded its seat otherwise than the hub"
    for holder, drilled in venue.held.items():
        view, table = drilled.stored.view, venue.table_of(holder)
        whose = view.on_table or view.player
        wanted = holder if isinstance(holder, int) else venue.event.player(holder).name
        if whose != wanted or view.round != venue.event.started:
            yield f"stuck: the unit of {holder} does not show their round"
            continue
        for side, seat in zip(view.sides, drilled.stored.ticketed, strict=True):
            if seat.log != seats[view.round, view.table, side].log:
                yield f"state: the unit of {holder} shows another game than its journal's"
        if view.team and drilled.simulated.unit.link.team_match != _team_match(venue, view.team):
            yield f"state: the unit of {holder} shows another team match than the hub"
        timed = table and view.chess_s and not drilled.stored.local
        if timed and drilled.simulated.unit.chess.clock[1:3] != table.live.chess[1:3]:
            yield f"state: the unit of {holder} has another chess clock than the hub"
