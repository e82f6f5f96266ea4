"""An event's standings, derived from its results whenever they are asked for."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..problems import NotFound
from .formats import format_of
from .formats.struck_out import uncounted
from .model import Event
from .ranking import Ranking, Standing, rank
from .teams.entrants import entrants
from .teams.rosters import size_of

_derived: WeakKeyDictionary[Event, Ranking] = WeakKeyDictionary()


class FinalRank(NamedTuple):
    rank: int
    players: int
    points: int


def final_ranks(event: Event) -> dict[str, FinalRank]:
    """By player, once the event has finished."""
    rows = standings(event) if event.finished and event.started else ()
    return {row.player.id: FinalRank(row.rank, len(rows), row.points) for row in rows}


def standings(event: Event) -> tuple[Standing, ...]:
    """Best first."""
    return ranking_of(event).ranked


def team_standings(event: Event) -> tuple[Standing, ...]:
    """Each row's `player` is a team. It is refused for an event that has none."""
    size_of(event)
    return standings(entrants(event))


def pod_standings(event: Event, pod: int) -> tuple[Standing, ...]:
    """One pod's rows of the whole event's standings, ranked from 1."""
    if not (event.settings.draft_pod and any(player.pod == pod for player in event.players)):
        raise NotFound("no_pod", "This event has no pod %(pod)s.", pod=pod)
    rows = [row for row in standings(event) if row.player.pod == pod]
    ranks = [row.rank for row in rows]
    return tuple(row._replace(rank=ranks.index(row.rank) + 1) for row in rows)


def pairing_order(event: Event) -> tuple[Standing, ...]:
    """The standings, with each unranked player where the results would put them."""
    return ranking_of(event).rows


def ranking_of(event: Event) -> Ranking:
    if event not in _derived:
        advances = format_of(event, event.stages[-1].first).advances(event)
        _derived[event] = rank(event, uncounted(event), advances)
    return _derived[event]
