"""Who makes the cut, and the lot that decides it where players are level across its line."""

from collections.abc import Collection
from typing import NamedTuple

from ...problems import Conflict, Problem
from ..model import Event, Lot, Player
from ..ranking import Standing, rank
from ..teams.entrants import entrants
from .struck_out import uncounted


class Tie(NamedTuple):
    """Players who are level in everything, and are more than the places that the cut has left."""

    level: tuple[str, ...]  # in the order that the seed draws
    places: int

    def is_settled_by(self, lot: Lot | None) -> bool:
        if lot is None:
            return False
        return set(lot.level) == set(self.level) and len(set(lot.through)) == self.places


def seeding(event: Event) -> tuple[Standing, ...]:
    """The entrants' standings as they stood before the cut."""
    event = entrants(event)
    return rank(event, uncounted(event)).ranked


def can_qualify(event: Event, player: Player) -> bool:
    return event.expects(player) and not player.ringer


def _candidates(event: Event) -> list[Standing]:
    return [row for row in seeding(event) if can_qualify(event, row.player)]


def _tie(candidates: list[Standing], size: int) -> Tie | None:
    if not 0 < size < len(candidates) or candidates[size].rank != candidates[size - 1].rank:
        return None
    last_rank = candidates[size - 1].rank
    level = tuple(row.player.id for row in candidates if row.rank == last_rank)
    clear = sum(row.rank < last_rank for row in candidates)
    return Tie(level, size - clear)


def tie_at_line(event: Event) -> Tie | None:
    """For the cut that has been called, if one has."""
    return _tie(_candidates(event), event.cut) if event.cut else None


def with_lot(event: Event, picked: Collection[str] | None = None) -> Event:
    """The event with its tie settled: by the organiser's pick, or as before, or by the seed."""
    tie = tie_at_line(event)
    if tie is None:
        return event.but(lot=None)
    level = tuple(sorted(tie.level))
    if picked is None:
        if tie.is_settled_by(event.lot):
            return event
        return event.but(lot=Lot(level=level, through=tie.level[: tie.places]))
    through = tuple(id for id in tie.level if id in picked)
    if len(through) != tie.places:
        raise Problem("bad_pick", "Tick exactly %(places)s of them.", places=tie.places)
    return event.but(lot=Lot(level=level, through=through, picked=True))


def qualifiers(event: Event, size: int) -> list[str]:
    """By seed, best first."""
    candidates = _candidates(event)
    if len(candidates) < size and event.settings.team_size:
        raise Conflict(
            "too_few_players",
            "A cut of %(size)s needs that many teams that have players left.",
            size=size,
        )
    if len(candidates) < size:
        raise Conflict(
            "too_few_players",
            "A cut of %(size)s needs that many players who have not dropped.",
            size=size,
        )
    ids = [row.player.id for row in candidates]
    tie, lot = _tie(candidates, size), event.lot
    if tie and lot and tie.is_settled_by(lot):
        ids = [id for id in ids if id in lot.through or id not in lot.level]
    return ids[:size]
