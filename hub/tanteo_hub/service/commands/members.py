"""Entering members in an event, and keeping their records straight."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tanteo_rules import Json

from ...names import folded
from ...problems import Conflict, WhichOne
from ...tournament.members import Appearance, Guess, Member, recognise, with_known_club
from ...tournament.model import Player
from ...validation import checked
from ..state.hub import ORGANISER, Hub
from .players import add_players, change_player


class Adoption(NamedTuple):
    """One person's appearances in events where they are no member."""

    player: Player  # as they first appear
    guess: Guess
    appearances: list[Appearance]

    @property
    def key(self) -> str:
        return ":".join(self.appearances[0])


class Sighting(NamedTuple):
    name: str
    event: str


def _new_id(hub: Hub) -> str:
    return hub.token(48)


def _present(hub: Hub, id: str) -> set[str | None]:
    return {player.member for player in hub.hosted(id).event.players}


def as_members(
    hub: Hub, players: Sequence[Player], present: Collection[str | None]
) -> list[Player]:
    """Each becomes the member of their name, or a new one. Where that is in doubt, neither."""
    strangers = [player for player in players if not player.member]
    taken = {*present, *(player.member for player in players)}
    guesses = iter(recognise(hub.club.members.values(), strangers, taken))

    def known_as(player: Player, guess: Guess) -> Player:
        if member := guess.member:
            return player.but(member=member.id, name=member.name, club=member.club or player.club)
        return player if guess.unsure else player.but(member=_new_id(hub))

    return [player if player.member else known_as(player, next(guesses)) for player in players]


def enter_by_name(hub: Hub, id: str, entries: Sequence[Json], by: str = ORGANISER) -> list[Player]:
    """`add_players`, for people whom the hub is to know in later events."""
    wanted = [checked(Player, {**entry, "id": "new"}) for entry in entries]
    known = (
        {**entry, **player.model_dump(include={"name", "club", "member"})}
        for entry, player in zip(entries, as_members(hub, wanted, _present(hub, id)), strict=True)
    )
    return add_players(hub, id, list(known), by)


def enter_typed(hub: Hub, id: str, entry: Json, by: str = ORGANISER) -> Player:
    """The same for one at the desk, who can be asked which of two namesakes they are."""
    wanted = checked(Player, {**entry, "id": "new"})
    [guess] = recognise(hub.club.members.values(), [wanted], _present(hub, id))
    if guess.unsure:
        raise WhichOne(
            "which_member",
            "Several members have that name: %(names)s. Pick one. For a newcomer, add a second"
            " surname or a nickname.",
            answer="member",
            choices={member.id: member.label for member in guess.candidates},
            names=", ".join(member.label for member in guess.candidates),
        )
    if guess.member:
        details = {**entry, "club": guess.member.club or wanted.club}
        return enter_members(hub, id, [guess.member.id], details, by)[0]
    return enter_by_name(hub, id, [entry], by)[0]


def enter_members(
    hub: Hub, id: str, members: Sequence[str], details: Json, by: str = ORGANISER
) -> list[Player]:
    """Those who are not in the event yet. `details` are further fields, the same for each.

    Each brings their club and their usual faction in this game, unless those name another or none.
    """
    present, game = _present(hub, id), hub.hosted(id).event.ruleset.id
    wanted = [hub.club.member(member) for member in dict.fromkeys(members) if member not in present]
    entries = [
        {"club": m.club, "faction": m.factions.get(game), **details, "name": m.name, "member": m.id}
        for m in wanted
    ]
    return add_players(hub, id, entries, by)


def absent_members(hub: Hub, id: str) -> list[Member]:
    present = _present(hub, id)
    return [member for member in hub.club.members.values() if member.id not in present]


def could_be(hub: Hub, id: str, player_id: str) -> list[Member]:
    """The members of a player's name who are not in the event."""
    name = folded(hub.hosted(id).event.player(player_id).name)
    return [member for member in absent_members(hub, id) if folded(member.name) == name]


def unidentified(hub: Hub, id: str) -> set[str]:
    """The players who are no member, and have the name of one who is not in the event."""
    strangers = [player for player in hub.hosted(id).event.players if not player.member]
    names = {folded(member.name) for member in absent_members(hub, id)} if strangers else ()
    return {player.id for player in strangers if folded(player.name) in names}


def seen_before(hub: Hub, id: str, player_id: str) -> Sighting | None:
    """The latest other event of the member that a player is."""
    member = hub.club.members.get(hub.hosted(id).event.player(player_id).member or "")
    others = [event for event, _ in member.appearances if event != id] if member else []
    return (
        Sighting(member.label, hub.club.listings()[others[-1]].name) if member and others else None
    )


def identify(hub: Hub, id: str, player_id: str, member: str | None, by: str = ORGANISER) -> None:
    """Say which member a player is. With none they become a new one."""
    if member and member in _present(hub, id):
        name = hub.club.member(member).label
        raise Conflict("member_present", "%(name)s is already in this event.", name=name)
    chosen = hub.club.member(member) if member else None
    club = with_known_club(hub.hosted(id).event.player(player_id), chosen).club
    changes = {"member": chosen.id if chosen else _new_id(hub), "club": club}
    change_player(hub, id, player_id, changes, by)


def rename_member(hub: Hub, member: str, name: str, by: str = ORGANISER) -> None:
    """In every event that they are in."""
    for event, player in hub.club.member(member).appearances:
        change_player(hub, event, player, {"name": name}, by)


def leave_club(hub: Hub, member: str, by: str = ORGANISER) -> None:
    """In every event, or the club of an earlier one would be theirs again."""
    for event, player in hub.club.member(member).appearances:
        change_player(hub, event, player, {"club": None}, by)


def check_merge(hub: Hub, staying: str, going: str) -> None:
    kept, lost = hub.club.member(staying), hub.club.member(going)
    if kept is lost:
        raise Conflict("same_member", "Choose another member to merge with.")
    events = {event for event, _ in kept.appearances}
    if both := [event for event, _ in lost.appearances if event in events]:
        raise Conflict(
            "played_together",
            "%(one)s and %(other)s were both in %(event)s, so they are two people."
            " Nothing was changed.",
            one=kept.label,
            other=lost.label,
            event=hub.club.listings()[both[0]].name,
        )


def merge_members(hub: Hub, staying: str, going: str, by: str = ORGANISER) -> None:
    """Two records of one person. The name and the card that last are those of the first."""
    check_merge(hub, staying, going)
    kept = hub.club.member(staying)
    for event, player in hub.club.member(going).appearances:
        change_player(hub, event, player, {"member": kept.id, "name": kept.name}, by)


def adoptions(hub: Hub) -> list[Adoption]:
    """Who the players without a member would be, had each been typed in at the desk."""
    known, found = dict(hub.club.members), dict[str, Adoption]()
    for event, players in hub.club.rosters():
        strangers = [player for player in players if not player.member]
        present = {player.member for player in players}
        guesses = recognise(known.values(), strangers, present) if strangers else []
        for player, guess in zip(strangers, guesses, strict=True):
            here = Appearance(event, player.id)
            member = guess.member or Member(":".join(here), player.name, None, player.name, (), {})
            if not guess.unsure:
                known[member.id] = member._replace(club=player.club or member.club)
            found.setdefault(member.id, Adoption(player, guess, [])).appearances.append(here)
    return list(found.values())


def adopt(hub: Hub, keys: Collection[str], by: str = ORGANISER) -> int:
    """Carry out these of the `adoptions`, and return how many that was."""
    chosen = [each for each in adoptions(hub) if each.key in keys and not each.guess.unsure]
    by_event: dict[str, dict[str, str]] = {}
    for each in chosen:
        member = each.guess.member.id if each.guess.member else _new_id(hub)
        for event, player in each.appearances:
            by_event.setdefault(event, {})[player] = member
    for id, members in by_event.items():
        hosted = hub.hosted(id)
        players = (
            p.but(member=members[p.id]) if p.id in members else p for p in hosted.event.players
        )
        hub.save(hosted, hosted.event.but(players=tuple(players)))
        hub.note(id, by, "members_made", names=[hosted.event.by_id[p].name for p in members])
    return len(chosen)
