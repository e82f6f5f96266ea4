"""A team's name, the order of its boards, and its coming and going."""

from collections.abc import Sequence

from ....tournament.formats import check_edit
from ....tournament.model import Event
from ....tournament.teams.rosters import players_of, renamed, with_order
from ....validation import Model, Name, checked
from ...state.hub import ORGANISER, Hub


class _Named(Model):
    name: Name


def rename_team(hub: Hub, id: str, team: str, name: object, by: str = ORGANISER) -> str:
    """Returns the name as it is stored."""
    hosted, new = hub.hosted(id), checked(_Named, {"name": name}).name
    players_of(hosted.event, team)
    if new != team:
        hub.save(hosted, renamed(hosted.event, team, new))
        hub.note(id, by, "team_renamed", team=team, text=new)
    return new


def order_team(hub: Hub, id: str, team: str, players: Sequence[str], by: str = ORGANISER) -> None:
    """It holds from the next pairing on."""
    hosted = hub.hosted(id)
    event = with_order(hosted.event, team, players)
    if event.players != hosted.event.players:
        hub.save(hosted, event)
        hub.note(id, by, "team_ordered", team=team, players=list(players))


def with_all(event: Event, team: str, **changes: bool) -> Event:
    for player in players_of(event, team):
        event = event.with_player(player.but(**changes))
    return event


def drop_team(hub: Hub, id: str, team: str, dropped: bool = True, by: str = ORGANISER) -> None:
    """Each of its players drops, or is back in."""
    hosted = hub.hosted(id)
    event = with_all(hosted.event, team, dropped=dropped)
    if event.players != hosted.event.players:
        hub.save(hosted, event)
        hub.note(id, by, "team_dropped" if dropped else "team_back_in", team=team)


def check_in_team(hub: Hub, id: str, team: str, by: str = ORGANISER) -> None:
    hosted = hub.hosted(id)
    event = with_all(hosted.event, team, checked_in=True)
    if event.players != hosted.event.players:
        hub.save(hosted, event)
        hub.note(id, by, "team_checked_in", team=team)


def change_team(
    hub: Hub,
    id: str,
    team: str,
    name: str | None,
    players: Sequence[str] | None,
    dropped: bool | None,
    by: str = ORGANISER,
) -> str:
    """All of those that are given, or none. Returns the team's name."""
    before = event = hub.hosted(id).event
    players_of(event, team)
    if players is not None:
        event = with_order(event, team, players)
    if dropped is not None:
        event = with_all(event, team, dropped=dropped)
    if name not in (None, team):
        event = renamed(event, team, name or team)
    check_edit(before, event)
    if players is not None:
        order_team(hub, id, team, players, by)
    if dropped is not None:
        drop_team(hub, id, team, dropped, by)
    return rename_team(hub, id, team, name or team, by)
