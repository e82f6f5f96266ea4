"""How the player's team match stands, with their own team first in every pair.

It changes with each score at any board. So, like the opponent's figure, the link keeps it and the
card never sees it.
"""

from typing import NamedTuple, TypeVar

from tanteo_rules import Json

from .view import field

T = TypeVar("T")


class Board(NamedTuple):
    players: tuple[str, str]  # one is empty where a player has no opponent
    score: tuple[int, int]
    done: bool
    won_by: int | None


class TeamMatch(NamedTuple):
    teams: tuple[str, str]  # the second is empty for a bye
    won: tuple[int, int]
    totals: tuple[int, int]
    done: bool
    won_by: int | None
    awaits_winner: bool
    boards: tuple[Board, ...]

    @property
    def is_bye(self) -> bool:
        return not self.teams[1]

    @property
    def boards_done(self) -> int:
        return len([board for board in self.boards if board.done])


def parse_team_match(sent: Json) -> TeamMatch:
    return TeamMatch(
        _pair(sent, "teams", ""),
        _pair(sent, "won", 0),
        _pair(sent, "totals", 0),
        field(sent, "done", False),
        _winner(sent),
        field(sent, "awaits_winner", False),
        tuple(map(_board, field(sent, "boards", list[Json]()))),
    )


def _board(sent: Json) -> Board:
    players, score = _pair(sent, "players", ""), _pair(sent, "score", 0)
    return Board(players, score, field(sent, "done", False), _winner(sent))


def _pair(sent: Json, key: str, default: T) -> tuple[T, T]:
    first, second, *_ = *field(sent, key, list[object]()), None, None
    return field({key: first}, key, default), field({key: second}, key, default)


def _winner(sent: Json) -> int | None:
    if sent.get("won_by") is None:
        return None
    if (side := field(sent, "won_by", 0)) not in (0, 1):
        raise ValueError("the hub's won_by is neither team")
    return side
