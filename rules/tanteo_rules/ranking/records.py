"""Players' records, and the exact figures that tiebreaks work out from them.

Ranks must not depend on rounding, so no figure is a float. A `Column` has a whole number for each
player over one denominator for them all, which compares many times quicker than `Fraction` does.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import lcm
from typing import NamedTuple

Ratio = tuple[int, int]  # a numerator and a denominator
ZERO: Ratio = (0, 1)


class Placing(NamedTuple):
    """A match whose points came from a place."""

    round: int
    points: int
    opponents: Sequence[str]


class Record:
    """One player's matches in the rounds that give points. A bye is a win with no opponent."""

    __slots__ = (
        *("against", "boards", "byes", "drawn", "drawn_in", "leads"),
        *("lost_in", "met", "own", "placings", "won_in"),
    )

    def __init__(self) -> None:
        self.won_in: list[int] = []  # the numbers of those rounds
        self.drawn_in: list[int] = []
        self.lost_in: list[int] = []
        self.met: list[str] = []  # each opponent, once for each meeting
        self.leads: list[int] = []  # how each of those meetings ended, as `add` has it
        self.byes = 0
        self.own = 0  # games or victory points
        self.against = 0
        self.drawn = 0  # games
        self.boards: int | None = None  # those that a team has won
        self.placings: tuple[Placing, ...] = ()  # only where a larger table's places give points

    def copy(self) -> Record:
        new = Record.__new__(Record)
        new.won_in, new.drawn_in, new.lost_in = self.won_in[:], self.drawn_in[:], self.lost_in[:]
        new.met, new.leads, new.byes = self.met[:], self.leads[:], self.byes
        new.own, new.against, new.drawn = self.own, self.against, self.drawn
        new.placings, new.boards = self.placings, self.boards
        return new

    def add(
        self, round: int, opponent: str | None, own: int, against: int, drawn: int, lead: int
    ) -> None:
        """One match, or a bye. `lead` is above 0 for a win, and below for a loss."""
        self.own += own
        self.against += against
        self.drawn += drawn
        if lead > 0:
            self.won_in.append(round)
        elif lead < 0:
            self.lost_in.append(round)
        else:
            self.drawn_in.append(round)
        if opponent is None:
            self.byes += 1
        else:
            self.met.append(opponent)
            self.leads.append(lead)

    def add_further(self, opponents: Sequence[str]) -> None:
        """The rest of those who sat at the last match's table."""
        self.met += opponents
        self.leads += self.leads[-1:] * len(opponents)

    def add_boards(self, won: int) -> None:
        self.boards = (self.boards or 0) + won

    @property
    def boards_won(self) -> int:
        """A player is a team of one."""
        return self.wins if self.boards is None else self.boards

    @property
    def wins(self) -> int:
        return len(self.won_in)

    @property
    def draws(self) -> int:
        return len(self.drawn_in)

    @property
    def losses(self) -> int:
        return len(self.lost_in)

    @property
    def matches(self) -> int:
        return len(self.won_in) + len(self.drawn_in) + len(self.lost_in)

    @property
    def games(self) -> int:
        return self.own + self.against + self.drawn


class Column(NamedTuple):
    """A figure for each player: `parts[id] / whole`."""

    parts: Mapping[str, int]
    whole: int = 1

    def of(self, id: str) -> float:
        return self.parts[id] / self.whole


class Field:
    """Everyone's records, and the ways in which a tiebreak can make a `Column` of them.

    It knows nothing of penalties, which must not lower the tiebreaks of those who met a player.
    """

    def __init__(
        self,
        records: Mapping[str, Record],
        rounds: int,
        worth: tuple[int, int, int],
        floor: Ratio,
        seats: int = 2,
    ) -> None:
        """`rounds` have started. `worth` is the points for a win, a draw and a loss."""
        self.records = records
        self.rounds = rounds
        self.win, self.draw, self.loss = worth
        self.floor = floor
        self.seats = seats
        self.points = {id: self._points_of(record) for id, record in records.items()}
        self.earlier: list[Column] = []  # the tiebreaks that come before the one being worked out
        self._known: dict[Callable[[Field], Column], Column] = {}

    def _points_of(self, record: Record) -> int:
        if record.placings:
            return sum(placing.points for placing in record.placings)
        return record.wins * self.win + record.draws * self.draw + record.losses * self.loss

    def column(self, work_out: Callable[[Field], Column]) -> Column:
        """Worked out only once, since one tiebreak is often the opponents' mean of another."""
        if work_out not in self._known:
            self._known[work_out] = work_out(self)
        return self._known[work_out]

    def counts(self, count: Callable[[Record], int]) -> Column:
        return Column({id: count(record) for id, record in self.records.items()})

    def shares(self, share: Callable[[str, Record], Ratio], least: Ratio) -> Column:
        """None is below `least`, which also stands for one with nothing to divide by."""
        ratios = {id: share(id, record) for id, record in self.records.items()}
        whole = lcm(least[1], *{divisor for _, divisor in ratios.values() if divisor})
        lowest = least[0] * whole // least[1]
        parts = dict.fromkeys(ratios, lowest)
        for id, (part, divisor) in ratios.items():
            if divisor:
                parts[id] = max(lowest, part * whole // divisor)
        return Column(parts, whole)

    def opponents_mean(self, of: Callable[[Field], Column], of_nobody: Ratio) -> Column:
        """Over each player's meetings, so an opponent who was met twice counts twice."""
        theirs = self.column(of)
        meetings = {len(record.met) for record in self.records.values() if record.met}
        scale = lcm(of_nobody[1], *meetings)
        whole = theirs.whole * scale
        parts = dict.fromkeys(self.records, of_nobody[0] * whole // of_nobody[1])
        for id, record in self.records.items():
            if record.met:
                total = sum(map(theirs.parts.__getitem__, record.met))
                parts[id] = total * (scale // len(record.met))
        return Column(parts, whole)
