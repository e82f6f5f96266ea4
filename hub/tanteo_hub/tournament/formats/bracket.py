"""The knock-out's bracket, as data.

A bracket is a list of levels, and a level is a list of matches. Each of a match's slots names
where its player comes from: a seed, or the winner of a match in the level before. A paired table
keeps its place in its level as `branch`. So a swap only changes who sits at a table, and whoever
wins there goes on from that place, whichever half of the bracket they began in.

In a game of larger tables there are at most two levels: the final, and one match for each of its
seats. A player who goes straight to the final has a match of one slot, which is a bye.
"""

from collections.abc import Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

from ..model import Event
from ..tables import Round, Table
from ..teams.entrants import entrants


class Seed(NamedTuple):
    number: int  # 1 is the best


class WinnerOf(NamedTuple):
    place: int  # of a match in the level before, from 0


Slot = Seed | WinnerOf


class Match(NamedTuple):
    slots: tuple[Slot, ...]
    table: Table | None = None  # None until it is paired, or if nobody came through to it

    @property
    def winner(self) -> str | None:
        return self.table.winning_player if self.table else None


class Level(NamedTuple):
    matches: list[Match]
    number: int | None = None  # of its round, once that is paired

    @property
    def size(self) -> int:
        """How many players it has room for."""
        return sum(len(match.slots) for match in self.matches)


def first_level(size: int, seats: int = 2) -> Level:
    """Eight meet 1–8, 4–5, 2–7 and 3–6, so that the best seeds meet last."""
    if seats > 2:
        return _dealt_level(size, seats)
    seeds = [1]
    while len(seeds) < size:
        total = 2 * len(seeds) + 1
        seeds = [each for seed in seeds for each in (seed, total - seed)]
    return Level([Match((Seed(a), Seed(b))) for a, b in zip(seeds[::2], seeds[1::2], strict=True)])


def _dealt_level(size: int, seats: int) -> Level:
    """The best go straight to the final, and the rest are dealt to their tables like a snake."""
    tables = (size - seats) // (seats - 1)
    if not tables:
        return Level([Match(tuple(Seed(number) for number in range(1, size + 1)))])
    resting = seats - tables
    dealt: list[list[Slot]] = [[] for _ in range(tables)]
    snake = cycle([*dealt, *reversed(dealt)])
    for number in range(resting + 1, size + 1):
        next(snake).append(Seed(number))
    byes = [Match((Seed(number),)) for number in range(1, resting + 1)]
    return Level([*byes, *(Match(tuple(slots)) for slots in dealt)])


def _final_after(level: Level) -> Level:
    return Level([Match(tuple(WinnerOf(at) for at in range(len(level.matches))))])


def _larger_level(number: int, round: Round, before: Level | None) -> Level:
    """With no halves to keep apart, a level is just its tables, and the byes before them."""
    if before and len(round.tables) == 1:
        return Level([_final_after(before).matches[0]._replace(table=round.tables[0])], number)
    tables = sorted(round.tables, key=lambda it: (not it.is_bye, it.branch or it.number or 0))
    seeds = map(Seed, count(1))
    return Level([Match(tuple(islice(seeds, len(it.seats))), it) for it in tables], number)


def _later_level(width: int) -> Level:
    return Level([Match((WinnerOf(2 * at), WinnerOf(2 * at + 1))) for at in range(width)])


def bracket_of(event: Event, drafts: bool = True) -> list[Level]:
    """From the first level to the final. Empty until the cut's first round is paired."""
    event = entrants(event)
    levels: list[Level] = []
    is_larger = event.ruleset.has_larger_tables
    paired = _larger_level if is_larger else _paired_level
    for number, round in enumerate(event.cut_rounds, len(event.opening.rounds) + 1):
        if drafts or not round.draft:
            levels.append(paired(number, round, levels[-1] if levels else None))
    while levels and len(levels[-1].matches) > 1:
        last = levels[-1]
        levels.append(_final_after(last) if is_larger else _later_level(len(last.matches) // 2))
    return levels


def winners_for(match: Match, before: Level) -> list[str]:
    """Those who have come through to a match of a later level, so far."""
    places = [slot.place for slot in match.slots if isinstance(slot, WinnerOf)]
    winners = (before.matches[place].winner for place in places)
    return [id for id in winners if id]


def _paired_level(number: int, round: Round, before: Level | None) -> Level:
    """A file may have a round with more tables than the bracket has room for. It is made wider."""
    width = max(1, len(before.matches) // 2) if before else 1
    while width < len(round.tables):
        width *= 2
    empty = _later_level(width) if before else first_level(2 * width)
    tables = _by_place(round.tables, empty, before)
    matches = [match._replace(table=tables.get(at)) for at, match in enumerate(empty.matches)]
    return Level(matches, number)


def _by_place(tables: Sequence[Table], level: Level, before: Level | None) -> dict[int, Table]:
    """Tables that came with a file, or from before they all had a `branch`, may not say."""
    places = range(len(level.matches))
    by_branch = {table.branch - 1: table for table in tables if table.branch}
    if len(by_branch) == len(tables) and all(place in places for place in by_branch):
        return by_branch
    if not any(table.is_bye for table in tables):
        tables = sorted(tables, key=lambda table: table.branch or table.number or 0)
    if before is None:
        return dict(enumerate(tables))
    # Each goes where its players were due. Those of a swap were due at two places, so come last.
    due = {match.winner: at // 2 for at, match in enumerate(before.matches)}
    wishes = [(sorted({due[id] for id in it.seats if id in due}), it) for it in tables]
    placed: dict[int, Table] = {}
    for wished, table in sorted(wishes, key=lambda wish: len(wish[0]) != 1):
        placed[next(place for place in (*wished, *places) if place not in placed)] = table
    return placed
