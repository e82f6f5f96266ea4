"""A player's team as their own page shows it: who is in it, its rank, and what a drop would do."""

from typing import Literal, NamedTuple

from ...tournament.formats.struck_out import bye_is_a_win, would_be_struck_out
from ...tournament.model import Event, Player
from ...tournament.standings import FinalRank, team_standings
from ...tournament.teams.entrants import entrants
from ...tournament.teams.rosters import boards_of, present, size_of

DropEffect = Literal["struck_out", "team_leaves", "team_short", "reserve_plays", "none"]


class OwnTeam(NamedTuple):
    name: str
    rank: FinalRank | None  # among the teams, once a round has started
    is_waiting: bool  # the player is here, and past the team's boards in its order
    drop_effect: DropEffect


def own_team(event: Event, player: Player) -> OwnTeam | None:
    if not event.has_teams:
        return None
    team = event.team_of(player.id)
    is_waiting = event.expects(player) and player.id not in boards_of(event, team)
    return OwnTeam(team, _rank(event, team), is_waiting, _drop_effect(event, player))


def has_winning_bye(event: Event, player_id: str) -> bool:
    """Whether a bye in the round in play is a win, for the player or else for their team."""
    entrant = event.team_of(player_id) if event.has_teams else player_id
    return bye_is_a_win(entrants(event), event.started, entrant)


def _rank(event: Event, team: str) -> FinalRank | None:
    rows = team_standings(event) if event.started else ()
    for row in rows:
        if row.player.id == team:
            return FinalRank(row.rank, len(rows), row.points)
    return None


def _drop_effect(event: Event, player: Player) -> DropEffect:
    team = event.team_of(player.id)
    if all(other.dropped for other in event.teams[team] if other.id != player.id):
        return "struck_out" if would_be_struck_out(entrants(event), team) else "team_leaves"
    if player.id not in boards_of(event, team):
        return "none"
    return "reserve_plays" if len(present(event, team)) > size_of(event) else "team_short"
