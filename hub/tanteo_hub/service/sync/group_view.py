"""What a counter is told of its player's team, or of their draft pod."""

from tanteo_device.protocol import SyncView

from ...tournament.draft_pods import neighbours
from ...tournament.model import Event, Player
from ...tournament.standings import team_standings
from ...tournament.teams.matches import match_of
from ..state.hosted_event import HostedEvent
from ..state.hub import Hub
from ..state.team_scores import team_score


def group_view(hub: Hub, hosted: HostedEvent, player: Player) -> SyncView:
    if hosted.event.has_teams:
        return _of_team(hub, hosted, player)
    return _of_pod(hosted.event, player)


def _of_team(hub: Hub, hosted: HostedEvent, player: Player) -> SyncView:
    event = hosted.event
    team = event.team_of(player.id)
    view: SyncView = {"team": team}
    if event.started and (match := match_of(event, event.started, team)):
        view["team_match"] = team_score(hub, hosted, match.seen_by(team))
        if event.expects(player) and player.id not in event.round(event.started).by_player:
            view["reserve"] = True
    rows = team_standings(event) if hosted.between_rounds else ()
    if row := next((row for row in rows if row.player.id == team), None):
        view["team_rank"] = {"rank": row.rank, "points": row.points, "teams": len(rows)}
    return view


def _of_pod(event: Event, player: Player) -> SyncView:
    if event.started or not (event.settings.draft_pod and event.expects(player)):
        return {}
    if not (player.pod and player.pod_seat):
        return {}
    between = [event.label(other.id) for other in neighbours(event, player) or ()]
    return {"pod": {"pod": player.pod, "seat": player.pod_seat, "between": between}}
