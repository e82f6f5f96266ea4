"""Ranking players by the rounds that give points: records, points and tiebreaks."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Mapping
from itertools import compress, count
from typing import NamedTuple

from tanteo_rules import Json
from tanteo_rules.core.seats import SIDES, Side
from tanteo_rules.ranking.records import Column, Field, Placing, Record
from tanteo_rules.ranking.tiebreaks import TIEBREAKS, work_out_tiebreaks

from .model import Event, Player
from .tables import Round, Table, Tally

_READ_AGAIN_AT = 100  # new matches of a league


class Advance(NamedTuple):
    """How far a player has got in a format that ranks by that, ahead of points. More is better."""

    rounds_reached: int = 0
    still_in: bool = False


class Uncounted(NamedTuple):
    """What a format leaves out of everyone's record."""

    struck_out: frozenset[str] = frozenset()  # these players, with all their matches
    byes: frozenset[tuple[int, str]] = frozenset()  # each with its round's number and its player

    def covers(self, number: int, table: Table) -> bool:
        if not self.struck_out.isdisjoint(table.seats):
            return True
        return table.is_bye and (number, table.seats[0]) in self.byes


class Merit(NamedTuple):
    """All that a player is ranked by, in order. Each figure is exact, and more is better."""

    advance: Advance
    points: int
    tiebreaks: tuple[int, ...]


class Standing(NamedTuple):
    player: Player
    rank: int  # 0 for a ringer, an absentee, or one who is struck out
    points: int  # with any bonuses and less any penalty, so it may be negative
    tiebreaks: Mapping[str, float]
    record: Record
    merit: Merit

    def to_json(self, entrant: str = "player") -> Json:
        row: Json = {
            entrant: self.player.id,
            "name": self.player.name,
            "rank": self.rank,
            "points": self.points,
            "tiebreaks": dict(self.tiebreaks),
            "wins": self.record.wins,
            "draws": self.record.draws,
            "losses": self.record.losses,
            "dropped": self.player.dropped,
        }
        if self.player.bonuses:
            row["bonuses"] = [bonus.model_dump() for bonus in self.player.bonuses]
        return row


class Ranking(NamedTuple):
    rows: tuple[Standing, ...]  # best first, the unranked too
    field: Field  # what they were worked out from

    @property
    def ranked(self) -> tuple[Standing, ...]:
        return tuple(row for row in self.rows if row.rank)


def score_of(event: Event, number: int, table: Table, side: Side) -> tuple[int, ...]:
    """A finished table of this round: its figures, this side's first."""
    result = table.result
    if table.is_bye:
        return event.bye_score(number)
    if result.forfeit and not result.places:
        lost = event.forfeit_score(number)
        return lost if result.forfeit in (side, "both") else lost[::-1]
    score, at = result.score or (0,) * len(table.seats), SIDES.index(side)
    return score[at], *score[:at], *score[at + 1 :]


def place_of(table: Table, side: Side) -> int:
    """For a finished table in a game of larger ones. One who did not turn up has the very last."""
    if side in table.result.absent:
        return len(table.seats)
    return table.result.places[SIDES.index(side)] if table.result.places else 1


def lead_of(table: Table, side: Side) -> int:
    """For a finished table: 1 if this side won, 0 if it drew and -1 if it lost."""
    result = table.result
    if table.is_bye or result.won_by == side:
        return 1
    if result.places:
        return 0 if place_of(table, side) == 1 else -1
    if result.won_by or result.score is None:
        return -1
    return 0 if result.score[SIDES.index(side)] == max(result.score) else -1


def rank(
    event: Event, uncounted: Uncounted | None = None, advances: Mapping[str, Advance] | None = None
) -> Ranking:
    """Those who share a rank stand in the order that a lot draws."""
    uncounted = uncounted or Uncounted()
    field = _field(event, uncounted)
    columns = work_out_tiebreaks(field, event.tiebreaks)
    merits = _merits(event, field, columns, advances or {})
    # By id before the draw, so that the lot does not depend on the order of signing up.
    order = sorted(merits)
    event.random("lot").shuffle(order)
    order.sort(key=merits.__getitem__, reverse=True)
    figures = {name: _as_shown(name, column) for name, column in columns.items()}
    unranked = event.absentees | uncounted.struck_out
    rows: list[Standing] = []
    position, shared, above = 0, 0, None
    for id in order:
        player, merit, own_rank = event.by_id[id], merits[id], 0
        if not (player.ringer or id in unranked):
            position += 1
            if merit != above:
                shared, above = position, merit
            own_rank = shared
        tiebreaks = {name: values[id] for name, values in figures.items()}
        rows.append(Standing(player, own_rank, merit.points, tiebreaks, field.records[id], merit))
    return Ranking(tuple(rows), field)


class _Past(NamedTuple):
    """The records after an event's first rounds, with all that they were worked out from."""

    rounds: tuple[Round, ...]
    scores: tuple[object, ...]  # for each of those rounds: a bye's, a forfeit's and each place's
    uncounted: Uncounted
    records: Mapping[str, Record]

    def leads_to(self, other: _Past) -> bool:
        count = len(self.rounds)
        if (self.scores, self.uncounted) != (other.scores[:count], other.uncounted):
            return False
        return all(map(operator.is_, self.rounds, other.rounds))


def _field(event: Event, uncounted: Uncounted) -> Field:
    """A result nearly always changes the last round alone, so the earlier ones are read once."""
    rounds, started = event.opening.rounds, len(event.opening.started)
    if event.is_league and started:
        records = _league_records(event, rounds[0].tables)
    else:
        past = _past(event, uncounted, rounds[: max(0, started - 1)])
        records = _continued(past, event, rounds)
    rules = event.ruleset.tournament
    by_player = {player.id: records[player.id] for player in event.players}
    return Field(by_player, started, (rules.win, rules.draw, rules.loss), rules.floor, rules.seats)


def _past(event: Event, uncounted: Uncounted, rounds: tuple[Round, ...]) -> _Past:
    numbers = range(1, len(rounds) + 1)
    places = event.ruleset.tournament.places
    scores = tuple((event.bye_score(it), event.forfeit_score(it), places) for it in numbers)
    wanted = _Past(rounds, scores, uncounted, {})
    known: _Past | None = event.memo.get("past")
    if known is None or not known.leads_to(wanted):
        known = _Past((), (), uncounted, {})
    if len(known.rounds) < len(rounds):
        known = event.memo["past"] = wanted._replace(records=_continued(known, event, rounds))
    return known


def _continued(past: _Past, event: Event, rounds: tuple[Round, ...]) -> dict[str, Record]:
    """New records, so those of the past stay as they are for every other thread."""
    records = _copied(past.records)
    for number in range(len(past.rounds) + 1, len(rounds) + 1):
        tables = rounds[number - 1].tables
        if rounds[number - 1].draft:  # its byes are not won yet, but a file may give it results
            tables = tuple(table for table in tables if not table.is_bye)
        if past.uncounted.struck_out or past.uncounted.byes:
            tables = tuple(table for table in tables if not past.uncounted.covers(number, table))
        _add_round(records, event, number, tables)
    return records


def _copied(records: Mapping[str, Record]) -> dict[str, Record]:
    return defaultdict(Record, {id: record.copy() for id, record in records.items()})


class _Settled(NamedTuple):
    """A league's matches as they were when it was last read whole, and the records from them."""

    tables: tuple[Table, ...]
    scores: object
    records: Mapping[str, Record]


def _league_records(event: Event, tables: tuple[Table, ...]) -> dict[str, Record]:
    """A league has one long round, so only what is new in it is read. Order means nothing there."""
    scores = event.forfeit_score(1), event.ruleset.tournament.places
    known: _Settled | None = event.memo.get("settled")
    if known and known.scores == scores and len(known.tables) <= len(tables):
        changed = list(compress(count(), map(operator.is_not, known.tables, tables)))
        new = (*(tables[at] for at in changed), *tables[len(known.tables) :])
        if len(new) < _READ_AGAIN_AT and not any(known.tables[at].done for at in changed):
            records = _copied(known.records)
            _add_round(records, event, 1, new)
            return records
    records = _copied({})
    _add_round(records, event, 1, tables)
    event.memo["settled"] = _Settled(tables, scores, _copied(records))
    return records


def _add_round(
    records: Mapping[str, Record], event: Event, number: int, tables: tuple[Table, ...]
) -> None:
    by_place = event.ruleset.tournament.places if event.ruleset.has_larger_tables else ()
    for table in tables:
        result = table.result
        if table.tally:
            _add_team_match(records, number, table, table.tally)
        elif len(table.seats) == 2 and result.score and not (result.winner or result.places):
            # Nearly every table is this, and a large event has tens of thousands.
            (a, b), (of_a, of_b) = table.seats, result.score
            records[a].add(number, b, of_a, of_b, result.drawn, of_a - of_b)
            records[b].add(number, a, of_b, of_a, result.drawn, of_b - of_a)
        elif table.done:
            for side, id in table.lettered():
                own, *others = score_of(event, number, table, side)
                met, lead = table.opponents(side), lead_of(table, side)
                opponent = met[0] if met else None
                records[id].add(number, opponent, own, max(others), result.drawn, lead)
                records[id].add_further(met[1:])
                if by_place:
                    place = place_of(table, side)
                    points = by_place[place - 1] if place <= len(by_place) else 0
                    records[id].placings += (Placing(number, points, met),)


def _add_team_match(records: Mapping[str, Record], number: int, table: Table, tally: Tally) -> None:
    """It is won by boards, but its score is the sum of theirs."""
    for at, (side, team) in enumerate(table.lettered() if table.done else ()):
        opponent = next(iter(table.opponents(side)), None)
        own, against = tally.score[at], tally.against[at]
        records[team].add(number, opponent, own, against, tally.drawn, lead_of(table, side))
        records[team].add_boards(tally.boards[at])


def _merits(
    event: Event, field: Field, columns: Mapping[str, Column], advances: Mapping[str, Advance]
) -> dict[str, Merit]:
    more_is_better = []
    for name, (parts, _) in columns.items():
        if TIEBREAKS[name].lower_is_better:
            parts = {id: -part for id, part in parts.items()}
        more_is_better.append(parts)
    merits, nowhere = {}, Advance()
    for player in event.players:
        id = player.id
        tiebreaks = tuple([parts[id] for parts in more_is_better])
        points = field.points[id] + player.points_given
        merits[id] = Merit(advances.get(id, nowhere), points, tiebreaks)
    return merits


def _as_shown(name: str, column: Column) -> Mapping[str, float]:
    parts, whole = column
    if TIEBREAKS[name].shown_as == "whole":
        return parts
    return {id: part / whole for id, part in parts.items()}
