"""A round's team matches for the desk: how each stands, and the boards that latecomers can take."""

from typing import NamedTuple

from tanteo_device.protocol import TeamMatchView

from ...tournament.formats import format_of
from ...tournament.model import Event
from ...tournament.next_step import left_out
from ...tournament.teams.matches import TeamMatch, is_level, match_of, team_matches
from ..state.hosted_event import HostedEvent
from ..state.hub import Hub
from ..state.team_scores import team_score


class Scored(NamedTuple):
    match: TeamMatch
    score: TeamMatchView
    takes_winner: bool  # it is level in the cut, whether or not a winner has been named


def scored(hub: Hub, hosted: HostedEvent, match: TeamMatch) -> Scored:
    event = hosted.event
    takes_winner = event.is_cut(match.round) and is_level(event, match)
    return Scored(match, team_score(hub, hosted, match), takes_winner)


def scored_matches(hub: Hub, hosted: HostedEvent, number: int) -> list[Scored]:
    """None unless the event has teams, and that round has started."""
    event = hosted.event
    if not (event.has_teams and 1 <= number <= event.started):
        return []
    return [scored(hub, hosted, match) for match in team_matches(event, number)]


def scored_round(hub: Hub, id: str, number: int) -> tuple[Event, list[Scored]]:
    hosted = hub.hosted(id)
    return hosted.event, scored_matches(hub, hosted, number)


def late_boards(event: Event) -> list[tuple[str, ...]]:
    """The boards that could be added to the last round's matches, with their seats in team order.

    A latecomer meets an opponent who has a bye or is late too, and otherwise has a bye.
    """
    number = len(event.rounds)
    if not format_of(event, number).seats_freely:
        return []
    late: dict[str, list[str]] = {}
    for player in left_out(event):
        late.setdefault(event.team_of(player.id), []).append(player.id)
    boards: list[tuple[str, ...]] = []
    for team, ids in late.items():
        if (match := match_of(event, number, team)) is None:
            continue
        resting = [board.seats[0] for board in match.boards if board.is_bye]
        waiting = [id for each in match.teams for id in late.get(each, ())]
        opponents = [id for id in (*resting, *waiting) if event.team_of(id) != team]
        if not opponents:
            boards += [(id,) for id in ids]
        elif team == match.teams[0]:
            boards += [(id, opponent) for id in ids for opponent in opponents]
        else:
            boards += [(opponent, id) for id in ids for opponent in opponents]
    return list(dict.fromkeys(boards))
