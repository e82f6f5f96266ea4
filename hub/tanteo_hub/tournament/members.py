"""The club's members. They are derived from the events' players, and stored nowhere else."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..names import folded, told_apart
from .model import Player

ERASED = "erased-"  # begins the `member` of one who was erased, which keeps their results together


class Appearance(NamedTuple):
    event: str
    player: str


class Member(NamedTuple):
    id: str
    name: str  # as in their latest event
    club: str | None  # the latest that they gave, since a blank says nothing
    label: str  # the name, with what tells it from a namesake's
    appearances: tuple[Appearance, ...]  # oldest first
    factions: Mapping[str, str]  # by game: the latest that they gave

    @property
    def club_beside_label(self) -> str | None:
        """None where the label already has it."""
        return None if self.label.endswith(f"({self.club})") else self.club


class Guess(NamedTuple):
    """Which members somebody could be, by name and club. With none they are new."""

    candidates: tuple[Member, ...]
    contested: bool = False  # somebody who is entering beside them fits as well

    @property
    def unsure(self) -> bool:
        return self.contested or len(self.candidates) > 1

    @property
    def member(self) -> Member | None:
        return self.candidates[0] if self.candidates and not self.unsure else None


def is_erased(player: Player) -> bool:
    return bool(player.member and player.member.startswith(ERASED))


def with_known_club(player: Player, known: Player | Member | None) -> Player:
    """A player who gave no club has the one that is known of them."""
    return player.but(club=known.club) if known and known.club and not player.club else player


def gather(events: Iterable[tuple[str, str, Sequence[Player]]]) -> dict[str, Member]:
    """By id, from each event's id, game and players, oldest event first."""
    latest: dict[str, Player] = {}
    appearances: dict[str, list[Appearance]] = defaultdict(list)
    factions: dict[str, dict[str, str]] = defaultdict(dict)
    for event, game, players in events:
        for player in players:
            if player.member and not is_erased(player):
                latest[player.member] = with_known_club(player, latest.get(player.member))
                appearances[player.member].append(Appearance(event, player.id))
                if player.faction:
                    factions[player.member][game] = player.faction
    labels = told_apart([(player.name, player.club) for player in latest.values()])
    return {
        id: Member(id, player.name, player.club, label, tuple(appearances[id]), factions[id])
        for (id, player), label in zip(latest.items(), labels, strict=True)
    }


def recognise(
    members: Iterable[Member], newcomers: Sequence[Player], present: Collection[str | None]
) -> list[Guess]:
    """For each newcomer to an event, in which the `present` members are already entered.

    Somebody from another club is somebody else, since two members can be merged at any time.
    """
    named: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        if member.id not in present:
            named[folded(member.name)].append(member)
    fits = [_of_club(named[folded(player.name)], player.club) for player in newcomers]
    claims = Counter(fit[0].id for fit in fits if len(fit) == 1)
    return [Guess(fit, len(fit) == 1 and claims[fit[0].id] > 1) for fit in fits]


def _of_club(namesakes: Sequence[Member], club: str | None) -> tuple[Member, ...]:
    if not club:
        return tuple(namesakes)
    mates = tuple(member for member in namesakes if folded(member.club or "") == folded(club))
    return mates or tuple(member for member in namesakes if not member.club)
