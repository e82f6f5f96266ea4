"""Pairing into larger tables, held to a search of every seating."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.pairing import next_round
from tanteo_hub.tournament.standings import standings
from tests.support.api import event_file
from tests.support.events import repeats_in, won_at_random


def commander(players, seats=4, **more):
    return read_event(
        event_file(players, {"extends": "commander", "tournament": {"seats": seats}}, **more)
    )


def after(event, rounds, random):
    for _ in range(rounds):
        event = won_at_random(event, random)
    return event


def sizes(round):
    return sorted((len(table.seats) for table in round.tables), reverse=True)


def every_seating(ids, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        left = list(sizes)
        left.remove(size)
        for mates in combinations(ids[1:], size - 1):
            for rest in every_seating([id for id in ids[1:] if id not in mates], left):
                yield [(ids[0], *mates), *rest]


def meetings(seatings):
    return Counter(pair for it in seatings for ids in it for pair in combinations(sorted(ids), 2))


def repeats(seating, met):
    return sum(met[pair] for ids in seating for pair in combinations(sorted(ids), 2))


def seatings_of(event):
    return [[table.seats for table in round.tables] for round in event.rounds]


@pytest.mark.parametrize(
    ("players", "seats", "expected"),
    [
        (21, 4, [4, 4, 4, 3, 3, 3]),
        (5, 4, [5]),
        (2, 4, [2]),
        (6, 4, [3, 3]),
        (7, 3, [4, 3]),
        (7, 6, [4, 3]),
        (11, 5, [4, 4, 3]),
    ],
)
def test_everyone_sits_at_a_table_of_nearly_the_same_size(players, seats, expected):
    assert sizes(next_round(commander(players, seats))) == expected


@pytest.mark.parametrize(("players", "seats"), [*((n, 4) for n in range(6, 13)), (9, 3), (11, 6)])
@pytest.mark.slow
def test_a_last_round_is_the_best_of_every_seating_by_each_aim_in_turn(players, seats):
    for rounds in (1, 2, 3):
        event = commander(players, seats, seed=rounds, settings={"rounds": rounds + 1})
        event = after(event, rounds, Random(players))
        met, points = (
            meetings(seatings_of(event)),
            {it.player.id: it.points for it in standings(event)},
        )
        paired = next_round(event)
        full = sizes(paired)[0]
        shorts = Counter(
            id for it in seatings_of(event) for ids in it if len(ids) < full for id in ids
        )

        def aims(seating, met=met, points=points, full=full, shorts=shorts):
            return (
                repeats(seating, met),
                sum(shorts[id] for ids in seating if len(ids) < full for id in ids),
                sum(
                    (points[a] - points[b]) ** 2 for ids in seating for a, b in combinations(ids, 2)
                ),
            )

        best = min(map(aims, every_seating(sorted(points), sizes(paired))))
        assert aims([table.seats for table in paired.tables]) == best


@pytest.mark.parametrize("players", [7, 8, 9])
def test_a_round_leaves_the_fewest_repeats_for_the_one_after(players):
    for seed in range(4):
        event = after(commander(players, seed=seed, settings={"rounds": 4}), 2, Random(seed))
        paired, past = next_round(event), seatings_of(event)
        every = list(every_seating(sorted(event.by_id), sizes(paired)))

        def now_and_next(seating, past=past, every=every):
            met = meetings([*past, seating])
            return repeats(seating, meetings(past)), min(repeats(it, met) for it in every)

        assert now_and_next([it.seats for it in paired.tables]) == min(map(now_and_next, every))


def repeats_in_four_rounds(players, seed):
    event = after(commander(players, seed=seed), 4, Random(seed))
    return sum(repeats_in(event, number) for number in (2, 3, 4))


@pytest.mark.parametrize("players", [16, 32, 64])
def test_four_rounds_have_no_repeat(players):
    assert [repeats_in_four_rounds(players, seed) for seed in range(2)] == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("players", [16, 32, 64])
def test_four_rounds_have_no_repeat_on_any_of_a_hundred_seeds(players):
    assert [seed for seed in range(100) if repeats_in_four_rounds(players, seed)] == []


def test_a_large_field_sits_by_points_and_passes_the_short_tables_and_first_seats_round():
    event = after(commander(101), 3, Random(1))
    points = {row.player.id: row.points for row in standings(event)}
    event = won_at_random(event, Random(2))
    spreads = [len({points[id] for id in table.seats}) for table in event.round(4).tables]
    assert spreads.count(1) >= 20
    tables = [ids for seating in seatings_of(event) for ids in seating]
    assert max(Counter(id for ids in tables if len(ids) == 3 for id in ids).values()) == 1
    assert len({ids[0] for ids in tables}) >= 90


@pytest.mark.parametrize("players", [12, 40])
def test_one_event_and_seed_give_one_round_and_another_draw_gives_another(players):
    event = after(commander(players), 1, Random(1))
    assert next_round(event) == next_round(event)
    assert next_round(commander(players).but(redraws=1)) != next_round(commander(players))


def test_a_given_bye_rests_and_a_ringer_only_fills_a_table():
    event = commander(10)
    event = event.with_player(event.player("p1").but(byes=(1,)))
    event = event.with_player(event.player("p2").but(ringer=True))
    round = next_round(event)
    assert (sizes(round), round.tables[-1].seats, "p2" in round.seated) == (
        [4, 4, 1],
        ("p1",),
        False,
    )
    assert "p2" in next_round(event.with_player(event.player("p3").but(dropped=True))).seated


def test_clubmates_start_apart():
    event = commander(16)
    event = event.but(
        players=tuple(it.but(club=f"Club {n % 4}") for n, it in enumerate(event.players))
    )
    for table in next_round(event).tables:
        assert len({event.by_id[id].club for id in table.seats}) == 4
