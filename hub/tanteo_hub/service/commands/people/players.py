"""Entering players, checking them in, changing them and removing them."""

from collections.abc import Sequence
from typing import NamedTuple

from tanteo_rules import Json

from ....names import folded
from ....problems import Conflict
from ....store import event_extras
from ....tournament.club.members import Appearance
from ....tournament.files.event_file import check_field_size
from ....tournament.formats import check_edit
from ....tournament.model import Event, Player
from ....tournament.teams.checks import check_may_change_team
from ....tournament.teams.rosters import spelt_alike
from ....validation import checked
from ...state.hub import ORGANISER, Hub, signature
from ..units import Owner, free_unit, give_unit, other_owner
from .erased_ids import forgive
from .links import revoke_tokens, salt_links
from .records import rename_member, take_new_names


def add_players(
    hub: Hub, id: str, entries: Sequence[Json], by: str | None = ORGANISER
) -> list[Player]:
    """All of them or none. With nobody to do it `by`, the first is entering themselves.

    Those without an id are given a random one, so that none is given twice, even by a hub that a
    restore has made forget it.
    """
    hosted = hub.hosted(id)
    event = hosted.event
    check_field_size(len(event.players) + len(entries))
    taken = {*event.by_id, *event_extras.retired_ids(hub.db, id)}
    # Whoever enters once play has begun is in the hall.
    usual = {"checked_in": event.settings.check_in and bool(event.rounds)}
    players = []
    for position, entry in enumerate(entries, len(event.players)):
        player_id = _new_id(hub, position) if entry.get("id") is None else entry["id"]
        player = checked(Player, {**usual, **entry, "id": player_id})
        if player.id in taken:
            raise Conflict("player_exists", "There is already a player %(id)s.", id=player.id)
        taken.add(player.id)
        players.append(player)
    if not players:
        return []
    if event.has_teams:
        players = list(spelt_alike(players, event.teams))
    with_them = event.but(players=(*event.players, *players))
    check_edit(event, with_them)  # before any record changes
    welcome(hub, players, event.date)
    hub.save(hosted, with_them)
    salt_links(hub, id, (entry["id"] for entry in entries if entry.get("id") is not None))
    ids = [player.id for player in players]
    hub.note(id, by or signature(ids[0]), "players_added", players=ids)
    return [hosted.event.player(each) for each in ids]


def welcome(hub: Hub, players: Sequence[Player], date: str | None) -> None:
    """Call before saving players whose `member` a file or a program may have given."""
    take_new_names(hub, players, date)
    forgive(hub, [player.person for player in players])


def changed_player(player: Player, changes: Json) -> Player:
    """A mark is the member's, and no event can change it."""
    changed = checked(Player, {**player.model_dump(), **changes, "id": player.id})
    if changed.pod != player.pod and "pod_seat" not in changes:  # they take that pod's next seat
        changed = changed.but(pod_seat=None)
    return changed.but(mark=player.mark if changed.member == player.member else None)


def change_player(hub: Hub, id: str, player_id: str, changes: Json, by: str = ORGANISER) -> Player:
    """A member has one name, so a new one here is their name in every event."""
    hosted = hub.hosted(id)
    before = hosted.event.player(player_id)
    player = changed_player(before, changes)
    if hosted.event.has_teams:
        [player] = spelt_alike([player], hosted.event.teams)
        if player.team != before.team:
            check_may_change_team(hosted.event, before)
    changed = {name: value for name, value in player if value != getattr(before, name)}
    changed.pop("mark", None)
    if not changed:
        return before
    hub.save(hosted, hosted.event.with_player(player))
    if "name" in changed and player.member and player.member in hub.club.members:
        rename_member(hub, player.member, player.name)
    if "member" in changed:
        forgive(hub, [player.person])
    if "member" in changed and before.person.has_record:  # whose card has led to this link
        revoke_tokens(hub, [Appearance(id, player_id)])
    if "pod" in changed:  # saving has given them a seat there
        changed["pod_seat"] = hosted.event.player(player_id).pod_seat
    if "bonuses" in changed:  # the log has their sum, and no reason that might name somebody
        changed["bonuses"] = player.bonus
    former = {"name": before.name} if "name" in changed else {}
    hub.note(id, by, "player_changed", player=player_id, changes=changed, **former)
    return hosted.event.player(player_id)


def check_in_all(hub: Hub, id: str, by: str = ORGANISER) -> None:
    hosted = hub.hosted(id)
    if all(player.checked_in for player in hosted.event.players):
        return
    here = (p if p.checked_in else p.but(checked_in=True) for p in hosted.event.players)
    hub.save(hosted, hosted.event.but(players=tuple(here)))
    hub.note(id, by, "all_checked_in")


def paired_ids(event: Event, rounds: int | None = None) -> set[str]:
    """Who has a seat or a bye in the first `rounds`, or in any round."""
    return {id for round in event.rounds[:rounds] for id in round.seated}


def remove_player(hub: Hub, id: str, player_id: str, by: str = ORGANISER) -> Player:
    hosted = hub.hosted(id)
    event, player = hosted.event, hosted.event.player(player_id)
    if player_id in paired_ids(event):
        raise Conflict(
            "player_paired",
            "%(name)s has been paired, so can be dropped but not removed.",
            name=player.name,
        )
    free_unit(hub, id, player_id, by)
    event_extras.retire_id(hub.db, id, player_id)
    event_extras.save_removed_player(hub.db, id, player_id, player.person)
    hub.save(hosted, event.but(players=tuple(p for p in event.players if p is not player)))
    hub.note(id, by, "player_removed", player=player_id)
    return player


def namesakes(event: Event) -> dict[str, list[Player]]:
    """By id, for each player who shares a name: all who have it, in order of entry."""
    groups: dict[str, list[Player]] = {}
    for player in event.players:
        groups.setdefault(folded(player.name), []).append(player)
    return {player.id: group for group in groups.values() if len(group) > 1 for player in group}


class Handout(NamedTuple):
    player: str
    code: str
    taken_from: Owner | None
    outdated: bool  # it cannot play this event's game


def hand_out(hub: Hub, id: str, player_id: str, code: str, by: str = ORGANISER) -> Handout:
    """`give_unit` across the desk, which also checks the player in. A slip of one letter can take
    somebody else's unit, so the answer names them."""
    event, unit = hub.hosted(id).event, hub.units.with_code(code)
    taken_from = other_owner(hub, id, player_id, code)
    give_unit(hub, id, player_id, code, by)
    if event.settings.check_in:
        change_player(hub, id, player_id, {"checked_in": True}, by)
    return Handout(event.label(player_id), unit.code, taken_from, not unit.can_play(event.ruleset))


def _new_id(hub: Hub, position: int) -> str:
    """Lots are drawn in the order of ids. These sort in the order of entry, so players who are
    entered again after a restore are paired as before, though their ids are new."""
    return f"p{position:04}{hub.token(40)}"
