"""The maps that a phone is sent say what the real fold does."""

from random import Random

import pytest

from tanteo_rules import Seat, flip_setup, shipped
from tanteo_rules.play.foresight import foresee, later_moments, position_of
from tanteo_rules.play.moves import moves
from tests.rules.chance import random_action


def seat_of(id, random):
    rules = shipped(id)
    return Seat(rules, flip_setup(rules, random) if id in ("gg18", "m4e-gg0") else None)


def looked_up(maps, figures, action):
    """The figures after the action and whether it is grave, or None if it is refused."""
    after, is_grave = dict(figures), False
    for strand in (it for it in maps if action in it.moves):
        here = strand.positions.index([figures[name] for name in strand.figures])
        lead = next((it for it in strand.leads[here] if strand.moves[it.move] == action), None)
        if lead is None or strand.waits_for in figures.items():
            return None
        after |= zip(strand.figures, strand.positions[lead.position], strict=True)
        changes = strand.changes[lead.change]
        after |= {it: max(0, figures[it] + by) for it, by in changes.items() if it in figures}
        is_grave |= lead.is_grave
    return after, is_grave


@pytest.mark.parametrize("id", ["crystal-force", "m4e-gg0", "gg18", "wh40k-11", "plain-vp"])
@pytest.mark.slow
def test_every_move_in_the_maps_does_what_the_rules_do(id):
    random = Random(id)
    first = seat_of(id, random)
    maps, accepted, refused = foresee(first.family, first.setup), 0, 0
    for _ in range(40):
        seat = Seat(first.ruleset, first.setup)
        if id == "gg18":
            seat.apply({"do": "choose", "schemes": list(seat.setup.pool[:2])})
        for _ in range(40):
            if random.random() < 0.3:
                stray = random_action(seat, random)
                if stray["do"] not in ("concede", "report", "undo"):
                    seat.apply(stray)
            known = [it for it in moves(seat).values() if any(it.action in m.moves for m in maps)]
            move = random.choice(
                [it for it in known if it.id != "end_game" or random.random() < 0.1]
            )
            seen = looked_up(maps, position_of(seat, seat.state), move.action)
            assert (seen is None) == bool(seat.apply(move.action)), move
            if seen is None:
                refused += 1
                continue
            accepted += 1
            assert seen[0] == position_of(seat, seat.state)
            assert seen[1] == move.grave or seat.state.decked_out
    assert min(accepted, refused) > 100


def test_a_game_of_life_alone_needs_no_maps():
    seat = Seat(shipped("life-20"))
    assert foresee(seat.family, seat.setup) == []


def test_a_strategy_that_waits_for_turn_two_can_score_in_every_later_turn():
    seat = seat_of("gg18", Random(1))
    seat.apply({"do": "choose", "schemes": list(seat.setup.pool[:2])})
    point = next(
        it for it in moves(seat).values() if it.offer and it.offer.objective == seat.setup.strategy
    )
    assert point.refusal.reason == "too_early"
    assert later_moments(seat.ruleset, seat.setup, seat.state, point.action) == list(range(2, 11))
