"""A table, and a round of them.

A table is one match: who sits there, and what has come of it. Its seats are lettered in order, from
`a`. Once it is in play it has a `key`, which is its one address. Its number and its place in its
round may change, but tickets, presses and clocks follow the key.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from tanteo_rules.core.seats import SIDES, Side, in_first_place, leader
from tanteo_rules.play.chess_clock import ChessClock

from ..problems import NotFound, Problem
from ..validation import Invalid
from .values import Count, Part

Status = Literal["playing", "disputed", "agreed", "entered"]


def _names_seats(forfeit: str) -> str:
    if not re.fullmatch("both|a?b?c?d?e?f?", forfeit or "?"):
        raise Invalid(Problem("bad_value", "must be the letter of a seat, or both"))
    return forfeit


Place = Annotated[StrictInt, Field(ge=1)]


class Result(Part):
    """How a match ended. In a game of larger tables, `placing` has given it its `places`."""

    score: Annotated[tuple[Count, ...], Field(max_length=len(SIDES))] | None = None  # by seat
    drawn: Count = 0
    forfeit: Annotated[StrictStr, AfterValidator(_names_seats)] | None = None
    winner: Side | None = None  # named by the organiser, whatever the score
    places: Annotated[tuple[Place, ...], Field(max_length=len(SIDES))] | None = None  # by seat

    @property
    def decided(self) -> bool:
        """Whether it says anything. At a larger table a forfeit alone is not yet a result."""
        return not (self.score is None and self.forfeit is None and self.places is None)

    @property
    def absent(self) -> str:
        """The letters of the seats that forfeited."""
        return "ab" if self.forfeit == "both" else self.forfeit or ""

    @property
    def won_by(self) -> Side | None:
        if self.places:
            first, *level = in_first_place(self.places)
            return None if level or first in self.absent else first
        if self.winner:
            return self.winner
        if self.forfeit:
            return _WINNER_BY_FORFEIT.get(self.forfeit)
        return leader(self.score) if self.score else None


_WINNER_BY_FORFEIT: Mapping[str, Side | None] = {"a": "b", "b": "a"}
NO_RESULT = Result()


class Agreement(Part):
    """What has become of the seats' agreement. `result_life` says how it changes."""

    closed: StrictBool = False  # no counter gave the result, so reports cannot change it
    change_asked: StrictBool = False  # a seat no longer stands by the agreed result
    withdrawn: tuple[Side, ...] = ()  # the seats that have taken their report back since agreeing
    reports_from: Count = 0  # a judge reopened it after this many entries; earlier reports are void
    held: Result | None = None  # the agreed result, while its round is a draft again


class Judged(Part):
    """What judges have given a table."""

    extra_s: StrictInt = 0
    chess_given_s: tuple[StrictInt, StrictInt] = (0, 0)  # to seats a and b
    corrected: Count = 0  # how many corrections they have made


class Live(Part):
    """What passes by itself during play. No backup is hurried for it, and no form goes stale."""

    called: StrictBool = False  # a player has called a judge
    call_taken_at: float | None = None  # when a judge took the last call, unless one came since
    extra_turn: Count = 0  # which of the turns after time its players have said they are in
    chess: ChessClock = ChessClock()


class Arranged(Part):
    """How a league's match came about. A paired one has none of this."""

    meeting: Count = 0  # it tells this match from the others of the same players
    proposals: tuple[str, ...] = ()  # the ids of the invitations or reports that led to it
    elsewhere: StrictBool = False  # it was over when the hub heard of it, so it seats no counter
    on_table: int | None = None  # it was begun on the unit that lies there
    left: StrictBool = False  # that unit has gone on without it
    disowned: tuple[Side, ...] = ()  # the seats whose players say that they did not play it


class Tally(NamedTuple):
    """What a team match's finished boards add up to. Each pair is in the order of its teams."""

    boards: tuple[int, int]  # won
    score: tuple[int, int]
    against: tuple[int, int]  # the other's score, but for a bye or a board that both gave up
    drawn: int  # games


# Most tables never change these, and share them.
UNCONTESTED, UNJUDGED, AT_REST, PAIRED = Agreement(), Judged(), Live(), Arranged()


class Table(NamedTuple):
    """One match, or a bye if it has one seat."""

    seats: tuple[str, ...]  # the players' ids
    number: int | None = None
    key: str = ""  # new whenever other people sit down
    result: Result = NO_RESULT
    status: Status = "playing"
    rematch: bool = False
    branch: int | None = None  # its place in its level of the bracket
    date: str | None = None  # the day on which a league's match was played
    # The hub's own, which no event file carries in or out.
    agreement: Agreement = UNCONTESTED
    judged: Judged = UNJUDGED
    live: Live = AT_REST
    arranged: Arranged = PAIRED
    tally: Tally | None = None  # only where it stands for a whole team match, so never stored

    @property
    def is_bye(self) -> bool:
        return len(self.seats) == 1

    @property
    def decided(self) -> bool:
        if len(self.seats) > 2:
            return self.result.places is not None
        return self.result.decided

    @property
    def done(self) -> bool:
        return self.is_bye or self.decided

    @property
    def absent(self) -> str:
        """The letters of the seats that did not turn up, at a table that plays on without them."""
        return self.result.absent if len(self.seats) > 2 else ""

    @property
    def open_result(self) -> Result:
        """What is left of its result while it is being played: who did not turn up."""
        return Result(forfeit=self.absent) if self.absent else NO_RESULT

    @property
    def winning_player(self) -> str | None:
        """A player who has a bye counts as its winner."""
        if self.is_bye:
            return self.seats[0]
        winner = self.result.won_by if self.decided else None
        return self.player(winner) if winner else None

    @property
    def sides(self) -> tuple[Side, ...]:
        return SIDES[: len(self.seats)]

    def lettered(self) -> Iterator[tuple[Side, str]]:
        """Each seat's letter, with its player."""
        return zip(SIDES, self.seats, strict=False)

    def player(self, side: Side) -> str:
        return self.seats[SIDES.index(side)]

    def side_of(self, player: str) -> Side:
        return SIDES[self.seats.index(player)]

    def others(self, side: Side) -> tuple[Side, ...]:
        at = SIDES.index(side)
        return SIDES[:at] + SIDES[at + 1 : len(self.seats)]

    def opponents(self, side: Side) -> tuple[str, ...]:
        at = SIDES.index(side)
        return self.seats[:at] + self.seats[at + 1 :]

    def but(self, **changes: Any) -> Table:
        return self._replace(**changes)

    def with_agreement(self, **changes: object) -> Table:
        return self.but(agreement=self.agreement.but(**changes))

    def with_judged(self, **changes: object) -> Table:
        """A judge who has done something at the table is no longer on their way to it."""
        return self.but(judged=self.judged.but(**changes)).with_live(call_taken_at=None)

    def with_live(self, **changes: object) -> Table:
        return self.but(live=self.live.but(**changes))

    def with_arranged(self, **changes: object) -> Table:
        return self.but(arranged=self.arranged.but(**changes))

    def with_result(self, result: Result, status: Status) -> Table:
        table = self.but(result=result, status=status)
        if status == "entered" and self.arranged.disowned:  # the desk has had the last word
            table = table.with_arranged(disowned=())
        if self.agreement.change_asked or self.agreement.withdrawn:
            return table.with_agreement(change_asked=False, withdrawn=())
        return table

    def replacing(self, players: Mapping[str, str]) -> Table:
        """With each of these players' stand-in. If anyone is new, nothing of the match is left."""
        seats = tuple(players.get(id, id) for id in self.seats)
        if seats == self.seats:
            return self
        return self.but(seats=seats).unplayed()

    def unplayed(self) -> Table:
        """The same players at the same table, with nothing counted or decided."""
        if self.is_bye:
            return bye_for(self.seats[0]).but(branch=self.branch)
        return Table(self.seats, self.number, branch=self.branch, rematch=self.rematch)


def bye_for(player: str) -> Table:
    return Table((player,), status="entered")


@dataclass(frozen=True)
class Round:
    """A group of tables that share a setup and their terms.

    What is worked out from its tables is kept, so a past round is read only once.
    """

    tables: tuple[Table, ...]
    setup: dict[str, Any] | None = None
    cut: bool = False  # as its file says. Ask `Event.stages` which rounds belong together
    draft: bool = False
    # As it was started, so that a later change of the settings leaves it alone.
    best_of: int | None = None
    minutes: int | None = None
    seeds: tuple[str, ...] = ()  # of a cut's first round, as it was paired
    paired_on: str = ""  # a digest of what it was paired from
    last_table: int = 0  # in a league: the highest number that a match has had, even a removed one
    team_winners: tuple[str, ...] = ()  # in a cut: the teams that were given a level match

    @property
    def seated(self) -> set[str]:
        return {id for table in self.tables for id in table.seats}

    @property
    def meetings(self) -> set[frozenset[str]]:
        """Who meets whom, whatever their tables and seats."""
        return {frozenset(table.seats) for table in self.tables}

    @cached_property
    def pairs(self) -> Mapping[tuple[str, str], int]:
        """Each two players who sit together, in order of their ids, with their table's position."""
        return {
            pair: at
            for at, table in enumerate(self.tables)
            for pair in combinations(sorted(table.seats), 2)
        }

    @cached_property
    def is_done(self) -> bool:
        return all(table.done for table in self.tables)

    @cached_property
    def outline(self) -> list[tuple[object, ...]]:
        """Its seats and results. Stored drafts hold a digest of this, so it must not change."""
        rows: list[tuple[object, ...]] = []
        for table in self.tables:
            seats, result = (*table.seats, None) if table.is_bye else table.seats, table.result
            row = (*seats, result.score, result.drawn, result.forfeit, result.winner)
            if table.tally:
                rows.append((*row, *table.tally))
            else:
                rows.append((*row, result.places) if result.places else row)
        return rows

    @cached_property
    def positions(self) -> Mapping[str, int]:
        """Where each key is in `tables`."""
        return {table.key: at for at, table in enumerate(self.tables) if table.key}

    @cached_property
    def by_player(self) -> Mapping[str, tuple[int, ...]]:
        """Where each player's tables are in `tables`. Only in a league can one have several."""
        found: dict[str, list[int]] = {}
        for at, table in enumerate(self.tables):
            for id in table.seats:
                found.setdefault(id, []).append(at)
        return {id: tuple(positions) for id, positions in found.items()}

    def tables_of(self, player: str) -> list[Table]:
        return [self.tables[at] for at in self.by_player.get(player, ())]

    def index_of(self, number: int) -> int:
        for index in reversed(range(len(self.tables))):  # a league is asked for its latest
            if self.tables[index].number == number:
                return index
        raise NotFound("no_table", "This round has no table %(table)s.", table=number)

    def table(self, number: int) -> Table:
        return self.tables[self.index_of(number)]

    def but(self, **changes: Any) -> Round:
        return replace(self, **changes)

    def with_table(self, index: int, table: Table) -> Round:
        tables, was = list(self.tables), self.tables[index]
        tables[index] = table
        round = self.but(tables=tuple(tables))
        if table.key == was.key:
            round.__dict__["positions"] = self.positions  # a result then costs no new index
        if table.seats == was.seats and "by_player" in self.__dict__:
            round.__dict__["by_player"] = self.by_player
        return round

    def with_added(self, table: Table) -> Round:
        """With one more match, which has its key and the next number."""
        at = len(self.tables)
        round = self.but(tables=(*self.tables, table), last_table=table.number)
        own = {id: (*self.by_player.get(id, ()), at) for id in table.seats}
        round.__dict__["positions"] = {**self.positions, table.key: at}
        round.__dict__["by_player"] = {**self.by_player, **own}
        return round
