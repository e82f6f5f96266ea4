"""Seating a draft's pods, and pairing within them."""

from random import Random

import pytest

from tanteo_hub.tournament.draft_pods import pod_sizes, pods_of, with_pods
from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.formats import planned_rounds
from tanteo_hub.tournament.pairing import next_round
from tests.support.events import played, repeats_in
from tests.support.teams import draft_file


@pytest.mark.parametrize(
    "sizes", [[2], [11], [6, 6], [7, 6], [8, 6], [9, 8], [10, 9], [8, 6, 6], [8, 7, 6], [8, 8, 6]]
)
def test_pods_of_about_eight(sizes):
    assert pod_sizes(sum(sizes), 8) == sizes


def test_at_most_one_pod_is_odd_and_none_is_empty():
    for usual in range(2, 13):
        for players in range(2, 100):
            sizes = pod_sizes(players, usual)
            assert sum(sizes) == players
            assert sum(size % 2 for size in sizes) <= 1
            assert 0 < sizes[-1] >= sizes[0] - 2


def test_the_seed_decides_the_seats():
    first, again, other = (with_pods(read_event(draft_file(seed=n))).players for n in (1, 1, 2))
    assert first == again != other


def test_round_one_is_across_the_table():
    event = with_pods(read_event(draft_file(17)))
    places = [
        [(event.player(id).pod, event.player(id).pod_seat) for id in table.seats]
        for table in next_round(event).tables
    ]
    across = [[(pod, seat), (pod, seat + 4)] for pod in (1, 2) for seat in range(1, 5)]
    assert places == [*across, [(1, 9)]]
    assert planned_rounds(event) == 3


@pytest.mark.parametrize("seed", range(12))
def test_players_meet_only_their_own_pod_and_nobody_twice(seed):
    random = Random(seed)
    event = with_pods(read_event(draft_file(random.randint(6, 30), seed=seed)))
    for number in (1, 2, 3):
        event = played(event, random)
        assert event.round(number).seated == set(event.by_id)
        assert repeats_in(event, number) == 0
        for table in event.round(number).tables:
            assert len({event.player(id).pod for id in table.seats}) == 1


def test_the_last_of_a_pod_has_a_bye():
    event = played(with_pods(read_event(draft_file(8, pod=4))), Random(1))
    last, *gone = pods_of(event)[2]
    for player in gone:
        event = event.with_player(player.but(dropped=True))
    assert [table.seats for table in next_round(event).tables if table.is_bye] == [(last.id,)]
