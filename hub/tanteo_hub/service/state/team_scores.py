"""How a team match stands, with the figures of the boards that are still being played."""

from tanteo_device.protocol import BoardView, TeamMatchView

from ...tournament.tables import Table
from ...tournament.teams.matches import (
    TeamMatch,
    as_table,
    board_score,
    facing,
    in_team_order,
    team_matches,
)
from .hosted_event import HostedEvent
from .hub import Hub


def team_scores(hub: Hub, hosted: HostedEvent) -> list[TeamMatchView]:
    """Those of the latest started round, with the byes last."""
    event = hosted.event
    if not (event.has_teams and event.started):
        return []
    return [team_score(hub, hosted, match) for match in team_matches(event, event.started)]


def team_score(hub: Hub, hosted: HostedEvent, match: TeamMatch) -> TeamMatchView:
    whole = as_table(hosted.event, match)
    assert whole.tally is not None
    boards = [_board(hub, hosted, match, board) for board in match.boards]
    winner = whole.winning_player
    return {
        "teams": list(match.teams),
        "won": list(whole.tally.boards),
        "totals": [sum(board["score"][at] for board in boards) for at in (0, 1)],
        "done": match.done,
        "won_by": match.teams.index(winner) if winner else None,
        "awaits_winner": match.done and not whole.done,
        "boards": boards,
    }


def _board(hub: Hub, hosted: HostedEvent, match: TeamMatch, board: Table) -> BoardView:
    event = hosted.event
    players, winner = facing(event, match, board), board.winning_player
    if board.done:
        score = board_score(event, match, board)
    else:
        so_far = hub.match(hosted, board).score_so_far(event.best_of_in(match.round))
        score = in_team_order(event, match, board, so_far)
    return {
        "table": board.number,
        "players": [id and event.label(id) for id in players],
        "score": list(score),
        "done": board.done,
        "won_by": players.index(winner) if winner else None,
    }
