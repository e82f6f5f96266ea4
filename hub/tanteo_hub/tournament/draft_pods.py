"""A draft's pods: who sits where while the cards are picked. Players meet only their own pod.

These have nothing to do with `formats/pods.py`, which seats games of larger tables.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from ..problems import Conflict, Problem
from .model import Event, Player
from .tables import Table


class PodTroubles(NamedTuple):
    """What is amiss with the pods for the next round to start. Each is empty if all is well."""

    alone: list[Player]  # the last of their pods, who would have a bye in every round
    odd: list[int]  # the odd pods, if there are several
    better_sizes: list[int]  # before round 1: what seating again would give, if that differs


def pod_sizes(players: int, usual: int) -> list[int]:
    """Largest first. At most one is odd, and they are otherwise as even as may be.

    >>> pod_sizes(17, 8), pod_sizes(22, 8)
    ([9, 8], [8, 8, 6])
    """
    pods = max(1, (2 * players + usual) // (2 * usual))  # rounded half up
    pairs, spare = divmod(players // 2, pods)
    sizes = [2 * (pairs + 1)] * spare + [2 * pairs] * (pods - spare)
    sizes[-1] += players % 2
    return sorted(sizes, reverse=True)


def is_seated(event: Event) -> bool:
    return bool(event.settings.draft_pod) and any(player.pod for player in event.players)


def pods_of(event: Event) -> dict[int, list[Player]]:
    """By number: those who are here, in the order of their seats."""
    here = [it for it in event.players if event.settings.draft_pod and event.expects(it)]
    pods: dict[int, list[Player]] = {}
    for player in sorted(here, key=lambda it: (it.pod or 0, it.pod_seat or 0)):
        if player.pod:
            pods.setdefault(player.pod, []).append(player)
    return pods


def neighbours(event: Event, player: Player) -> tuple[Player, Player] | None:
    """Those in the seats before and after, around the pod."""
    pod = pods_of(event).get(player.pod or 0, [])
    if player not in pod or len(pod) < 2:
        return None
    at = pod.index(player)
    return pod[at - 1], pod[(at + 1) % len(pod)]


def pod_troubles(event: Event) -> PodTroubles:
    pods, usual = pods_of(event), event.settings.draft_pod
    sizes = sorted(map(len, pods.values()), reverse=True)
    if not usual or event.finished or event.is_cut(event.started + 1) or sum(sizes) < 2:
        return PodTroubles([], [], [])
    alone = [pod[0] for pod in pods.values() if len(pod) == 1]
    odd = [number for number, pod in pods.items() if len(pod) % 2]
    if len(odd) == 1:
        odd = []
    better_sizes = pod_sizes(sum(sizes), usual)
    if event.started or better_sizes == sizes:
        better_sizes = []
    return PodTroubles(alone, odd, better_sizes)


def pods_among(event: Event, number: int, ids: Iterable[str]) -> list[int]:
    """The pods that these players are in now. There are none in a round of the cut."""
    if not event.settings.draft_pod or event.is_cut(number):
        return []
    return sorted({event.player(id).pod or 0 for id in ids} - {0})


def pods_at(event: Event, number: int, table: Table) -> list[int]:
    """A table's pods, as far as they are known.

    Only a player's present pod is stored, and they may have moved since a round began. So a round
    that is over has none, and nor has a table in play whose players are now in different pods.
    """
    pods = pods_among(event, number, table.seats)
    if not pods or number > event.started:
        return pods
    is_over = number < event.started or event.round(number).is_done
    if is_over or len(pods) > 1:
        return []
    return pods


def opponent_in_pod(player: Player, waiting: Iterable[Player]) -> Player | None:
    """The first of those who wait that shares the player's pod."""
    return next((it for it in waiting if it.pod == player.pod and it.id != player.id), None)


def _check_may_seat(event: Event) -> int:
    """Returns a pod's usual size."""
    event.check_running()
    if event.settings.draft_pod is None:
        raise Conflict("no_draft", "This event has no draft pods.")
    if event.rounds:
        raise Conflict("pods_fixed", "Round 1 has been paired, so the pods cannot be seated again.")
    return event.settings.draft_pod


def with_pods(event: Event) -> Event:
    """All who are here are seated afresh. The same players and seed always sit alike."""
    usual = _check_may_seat(event)
    ids = sorted(player.id for player in event.players if event.expects(player))
    if len(ids) < 2:
        raise Conflict("too_few_players", "Seating needs at least two players who are here.")
    event.random("pods", event.redraws).shuffle(ids)
    waiting, places = iter(ids), {}
    for pod, size in enumerate(pod_sizes(len(ids), usual), 1):
        for seat, id in enumerate(islice(waiting, size), 1):
            places[id] = pod, seat
    return _placed(unseated(event), places)


def unseated(event: Event) -> Event:
    players = (it.but(pod=None, pod_seat=None) if it.pod else it for it in event.players)
    return event.but(players=tuple(players))


def with_seats_swapped(event: Event, first: str, second: str) -> Event:
    _check_may_seat(event)
    if first == second:
        raise Problem("bad_swap", "Choose two different players.")
    places = []
    for player in (event.player(first), event.player(second)):
        if not (player.pod and player.pod_seat):
            raise Problem("bad_swap", "%(name)s has no seat in a pod.", name=event.label(player.id))
        places.append((player.pod, player.pod_seat))
    return _placed(event, {first: places[1], second: places[0]})


def with_latecomers_seated(event: Event) -> Event:
    """Each takes the next seat of the odd pod, or else of the smallest."""
    if not is_seated(event):
        return event
    late = [it for it in event.players if event.expects(it) and not (it.pod and it.pod_seat)]
    if not late:
        return event
    sizes = {number: len(pod) for number, pod in pods_of(event).items()} or {1: 0}
    last_seats: dict[int | None, int] = {}
    for player in event.players:
        last_seats[player.pod] = max(last_seats.get(player.pod, 0), player.pod_seat or 0)
    places = {}
    for player in late:
        pod = player.pod
        if pod is None:
            pod = min(sizes, key=lambda number: (sizes[number] % 2 == 0, sizes[number], number))
            sizes[pod] += 1
        last_seats[pod] = last_seats.get(pod, 0) + 1
        places[player.id] = pod, last_seats[pod]
    return _placed(event, places)


def check_seats(event: Event) -> None:
    holders: dict[tuple[int, int], str] = {}
    for player in event.players:
        if not (player.pod and player.pod_seat):
            continue
        if holders.setdefault((player.pod, player.pod_seat), player.id) != player.id:
            raise Problem(
                "seat_taken",
                "Two players cannot have seat %(seat)s of pod %(pod)s.",
                seat=player.pod_seat,
                pod=player.pod,
            )
    if event.rounds and not is_seated(event):
        raise Problem("no_pods", "A draft that has rounds must give its players their pods.")


def _placed(event: Event, places: Mapping[str, tuple[int, int]]) -> Event:
    players = list(event.players)
    for index, player in enumerate(players):
        if player.id in places:
            pod, seat = places[player.id]
            players[index] = player.but(pod=pod, pod_seat=seat)
    return event.but(players=tuple(players))
