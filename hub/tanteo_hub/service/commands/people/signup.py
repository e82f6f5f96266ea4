"""Players entering themselves."""

from tanteo_rules import Json

from ....names import folded
from ....problems import Conflict
from ....store.members import unconfirmed
from ....tournament.model import Event, Player
from ....tournament.next_step import admits_players
from ....tournament.people import UNCONFIRMED, unconfirmed_mark
from ....tournament.published import published
from ....tournament.teams.entrants import entrants
from ....tournament.teams.rosters import size_of, spelt_alike
from ....validation import checked
from ...state.hub import Hub
from .links import first_token, player_token
from .members import new_member_id
from .players import add_players

# Everyone in a queue may share one address or one phone, so the limit is the event's. It is far
# above what a hall types, and leaves an organiser time to see a script at work and close the door.
MOST_A_MINUTE = 60


def is_open(event: Event) -> bool:
    """Nobody can join a knock-out. Its draft is still private, and closes nothing."""
    return event.settings.sign_up and not event.finished and admits_players(published(event))


def check_open(event: Event) -> None:
    if not is_open(event):
        raise Conflict("sign_up_closed", "Sign-up is closed. Ask at the desk.")


def teams_with_room(event: Event) -> list[str]:
    """Those that are not full and have not played. Only the desk can add to any other."""
    played = entrants(published(event)).rounds
    return [
        team
        for team, players in event.teams.items()
        if 0 < sum(not player.dropped for player in players) < size_of(event)
        and not any(team in round.by_player for round in played)
    ]


def check_room(event: Event, team: object) -> None:
    """For the team that somebody types on signing up, which may be a new one."""
    [wanted] = spelt_alike([checked(Player, {"id": "new", "name": "?", "team": team})], event.teams)
    if wanted.team in event.teams and wanted.team not in teams_with_room(event):
        raise Conflict(
            "team_full",
            "The team %(team)s takes no more sign-ups. To join it, ask at the desk.",
            team=wanted.team,
        )


def sign_up(hub: Hub, id: str, details: Json, visitor: str) -> str:
    """Returns the private link's token. `visitor` is a secret that one browser holds.

    The same browser sending the same name again gets the same link, unless that has been revoked.
    Anyone else is refused, since the answer would hand them that player's link.
    """
    event = hub.hosted(id).event
    check_open(event)
    own = {name: details.get(name) for name in ("name", "club", "faction")}
    own["team"] = details.get("team") if event.has_teams else None
    wanted = checked(Player, {**own, "id": "new"})
    visitors: dict[str, tuple[str, float]] = hub.db.meta(f"sign_ups:{id}") or {}
    name = folded(wanted.name)
    if same := [player for player in event.players if folded(player.name) == name]:
        for player in same:
            is_theirs = player.id in visitors and visitors[player.id][0] == visitor
            if is_theirs and (token := first_token(hub, id, player.id)):
                return token
        raise Conflict(
            "namesake",
            "%(name)s has already signed up. If that is you, ask at the desk for your link. If"
            " not, add a second surname or a nickname.",
            name=same[0].name,
        )
    check_room(event, wanted.team)
    now = hub.now()
    if sum(0 <= now - at < 60 for _, at in visitors.values()) >= MOST_A_MINUTE:
        raise Conflict("sign_up_busy", "Too many are signing up at once. Try again in a minute.")
    # Checking in is the desk's word that somebody is in the hall.
    entry = {**own, **_identity_for(hub, wanted.name), "checked_in": False}
    [player] = add_players(hub, id, [entry], by=None)
    hub.keep(f"sign_ups:{id}", {**visitors, player.id: (visitor, now)})
    return player_token(hub, id, player.id)


def _identity_for(hub: Hub, name: str) -> Json:
    """A name alone claims nobody. Only a member's card, or the desk, can say that it is them."""
    if not hub.club.register.called(name):
        return {"member": new_member_id(hub)}
    earlier = (entry.player for entry in unconfirmed(hub.db))
    taken = {player.mark for player in earlier if folded(player.name) == folded(name)}
    return {"member": UNCONFIRMED + new_member_id(hub), "mark": unconfirmed_mark(taken)}
