"""A team match: the tables between two teams in one round, and what they add up to.

A bye of either team is a board that had no opponent. A team that has nothing but byes has a bye.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..model import Event
from ..ranking import score_of
from ..tables import NO_RESULT, Result, Table, Tally


class TeamMatch(NamedTuple):
    round: int
    teams: tuple[str, ...]  # only one, for a bye
    boards: tuple[Table, ...]  # in the round's order

    @property
    def is_bye(self) -> bool:
        return len(self.teams) == 1

    @property
    def done(self) -> bool:
        return all(board.done for board in self.boards)

    @property
    def numbers(self) -> list[int]:
        """Of its tables, lowest first."""
        return sorted(board.number for board in self.boards if board.number)

    def seen_by(self, team: str) -> "TeamMatch":
        """With that team first."""
        return self if self.teams[0] == team else self._replace(teams=self.teams[::-1])


def grouped(event: Event, number: int, tables: Iterable[Table]) -> list[TeamMatch]:
    """The team matches of these tables, in the order of their first boards, and then the byes."""
    boards: dict[tuple[str, ...], list[Table]] = {}
    meets: dict[str, tuple[str, ...]] = {}
    for table in sorted(tables, key=lambda table: table.is_bye):
        own = tuple([event.team_of(id) for id in table.seats])
        if own[0] not in meets:
            meets.update(dict.fromkeys(own, own))
        boards.setdefault(meets[own[0]], []).append(table)
    return [TeamMatch(number, teams, tuple(each)) for teams, each in boards.items()]


def team_matches(event: Event, number: int) -> list[TeamMatch]:
    return grouped(event, number, event.round(number).tables)


def match_of(event: Event, number: int, team: str) -> TeamMatch | None:
    """It reads only that match, however large the round is."""
    round = event.round(number)

    def positions(team: str) -> set[int]:
        return {at for player in event.teams[team] for at in round.by_player.get(player.id, ())}

    teams = {event.team_of(id) for at in positions(team) for id in round.tables[at].seats}
    found = sorted(set[int]().union(*map(positions, teams)))
    return next(iter(grouped(event, number, (round.tables[at] for at in found))), None)


def facing(event: Event, match: TeamMatch, board: Table) -> tuple[str | None, str | None]:
    """A board's players, in the order of the match's teams."""
    first, second = (*board.seats, None)[:2]
    assert first is not None
    return (first, second) if event.team_of(first) == match.teams[0] else (second, first)


def in_team_order(
    event: Event, match: TeamMatch, board: Table, figures: tuple[int, ...]
) -> tuple[int, int]:
    """From figures that are in the board's seat order."""
    if event.team_of(board.seats[0]) == match.teams[0]:
        return figures[0], figures[1]
    return figures[1], figures[0]


def board_score(event: Event, match: TeamMatch, board: Table) -> tuple[int, int]:
    """Of a finished board, in the order of the match's teams. An empty seat scores nothing."""
    own = [score_of(event, match.round, board, side)[0] for side in board.sides]
    return in_team_order(event, match, board, (*own, 0))


def _board_against(event: Event, match: TeamMatch, board: Table) -> tuple[int, int]:
    """What counts against each player in their own record. An empty seat has lost to the bye."""
    own, against = score_of(event, match.round, board, "a")
    second = own if board.is_bye else score_of(event, match.round, board, "b")[1]
    return in_team_order(event, match, board, (against, second))


def tally_of(event: Event, match: TeamMatch) -> Tally:
    finished = [board for board in match.boards if board.done]
    winners = [event.team_of(id) for board in finished if (id := board.winning_player)]
    won = winners.count(match.teams[0])
    return Tally(
        boards=(won, len(winners) - won),
        score=_summed([board_score(event, match, board) for board in finished]),
        against=_summed([_board_against(event, match, board) for board in finished]),
        drawn=sum(board.result.drawn for board in finished),
    )


def _summed(pairs: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(first for first, _ in pairs), sum(second for _, second in pairs)


def is_level(event: Event, match: TeamMatch) -> bool:
    """Whether it has ended with as many boards won by each team."""
    if match.is_bye or not match.done:
        return False
    first, second = tally_of(event, match).boards
    return first == second


def as_table(event: Event, match: TeamMatch) -> Table:
    """The match as one table between two teams, whose score is the boards that each has won."""
    tally, first = tally_of(event, match), match.boards[0]
    result = _result(event, match, tally)
    return Table(
        seats=match.teams,
        number=min(match.numbers, default=None),
        key=first.key,
        result=result,
        status="entered" if match.is_bye or result.decided else "playing",
        rematch=first.rematch,
        branch=first.branch,
        tally=tally,
    )


def _result(event: Event, match: TeamMatch, tally: Tally) -> Result:
    """In the cut, a level match has none until the organiser names its winner."""
    if match.is_bye or not match.done:
        return NO_RESULT
    round = event.round(match.round)
    if not round.cut or tally.boards[0] != tally.boards[1]:
        return Result(score=tally.boards)
    if match.teams[0] in round.team_winners:
        return Result(score=tally.boards, winner="a")
    if match.teams[1] in round.team_winners:
        return Result(score=tally.boards, winner="b")
    if all(board.result.forfeit == "both" for board in match.boards):
        return Result(forfeit="both")
    return NO_RESULT


def awaits_winner(event: Event, match: TeamMatch) -> bool:
    return not as_table(event, match).done and match.done


def level_matches(event: Event) -> list[TeamMatch]:
    """Those of the cut whose winner the organiser has yet to name."""
    if not event.has_teams:
        return []
    numbers = range(len(event.opening.rounds) + 1, event.started + 1)
    matches = (match for number in numbers for match in team_matches(event, number))
    return [match for match in matches if awaits_winner(event, match)]
