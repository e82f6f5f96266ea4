"""From matches between teams to the tables at which their players meet, board against board."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from ..model import Event
from ..table_numbers import fixed_table, free_numbers
from ..tables import Round, Table, bye_for
from .matches import TeamMatch, facing, team_matches
from .rosters import boards_of, present, size_of

LineUp = Sequence[str | None]  # one team's players by board, with None where it has nobody
Laying = tuple[int | None, Sequence[Table]]  # a match's first table, and its boards


def boards_for(event: Event, pairings: Iterable[Table]) -> tuple[Table, ...]:
    """The tables of a new round, from those between its teams."""
    matches = []
    for pairing in pairings:
        line_ups = [boards_of(event, team) for team in pairing.seats]
        matches.append((pairing.number, _boards(pairing, line_ups)))
    return laid_out(event, matches)


def reseated(event: Event, number: int, pairings: Iterable[Table]) -> Round:
    """The round, with these tables between its teams.

    A match of the same two teams stays as it is. A team that has a new opponent keeps its line-up.
    """
    round, before = event.round(number), team_matches(event, number)
    by_team = {team: match for match in before for team in match.teams}
    matches: list[Laying] = []
    kept: set[str] = set()
    for pairing in pairings:
        was = by_team.get(pairing.seats[0])
        if was and was.teams == pairing.seats:
            kept.update(was.teams)
            matches.append((pairing.number, was.boards))
            continue
        line_ups = [
            _line_up(event, by_team[team], team) if team in by_team else boards_of(event, team)
            for team in pairing.seats
        ]
        matches.append((pairing.number, _boards(pairing, line_ups)))
    winners = tuple(team for team in round.team_winners if team in kept)
    return round.but(tables=laid_out(event, matches), team_winners=winners)


def refilled(event: Event, number: int) -> Round:
    """Whoever has left gives up their board, and the next who is here takes any that is empty.

    Every other board stays as the captains paired it, and keeps its match.
    """
    matches: list[Laying] = []
    for match in team_matches(event, number):
        line_ups = [_refilled(event, match, team) for team in match.teams]
        same = {frozenset(board.seats): board for board in match.boards}
        fresh = _boards(match.boards[0], line_ups)
        boards = [same.get(frozenset(board.seats), board) for board in fresh]
        matches.append((min(match.numbers, default=None), boards))
    return event.round(number).but(tables=laid_out(event, matches))


def _line_up(event: Event, match: TeamMatch, team: str) -> list[str | None]:
    own = match.seen_by(team)
    return [facing(event, own, board)[0] for board in match.boards]


def _refilled(event: Event, match: TeamMatch, team: str) -> LineUp:
    here, was = present(event, team), _line_up(event, match, team)
    was += [None] * (size_of(event) - len(was))
    room = size_of(event) - sum(id in here for id in was)
    waiting = islice((id for id in here if id not in was), room)
    return [id if id in here else next(waiting, None) for id in was]


def _boards(like: Table, line_ups: Sequence[LineUp]) -> list[Table]:
    """Those whom nobody faces meet each other if they can, and otherwise have a bye."""
    ours, theirs = (*line_ups, ())[:2]
    pairs = list(zip_longest(ours, theirs))
    alone = [a for a, b in pairs if a and not b], [b for a, b in pairs if b and not a]
    boards = []
    for pair in [*(pair for pair in pairs if all(pair)), *zip_longest(*alone)]:
        seats = tuple(id for id in pair if id)
        if len(seats) == 2:
            boards.append(Table(seats, rematch=like.rematch, branch=like.branch))
        else:
            boards.append(bye_for(seats[0]).but(branch=like.branch))
    return boards


def laid_out(event: Event, matches: Sequence[Laying]) -> tuple[Table, ...]:
    """A board with no number gets the next free one of its match. The byes come last."""
    taken = {board.number for _, boards in matches for board in boards}
    tables, byes = [], []
    for first, boards in matches:
        block = range(first or 1, (first or 1) + size_of(event))
        # Those who are fixed to a table choose first.
        for board in sorted(boards, key=lambda board: not fixed_table(event, board)):
            if board.is_bye:
                continue
            number = board.number or fixed_table(event, board)
            if not board.number and (number not in block or number in taken):
                number = next(free_numbers(taken, block.start))
            taken.add(number)
            tables.append(board if board.number else board.but(number=number))
        byes += [board for board in boards if board.is_bye]
    return (*sorted(tables, key=lambda table: table.number or 0), *byes)
