"""Bots play larger tables to an agreed result through the keys, against the real service."""

from random import Random

import pytest

from tanteo_device.sim.bot import Bot
from tests.device.tables import LargerHall

# For each seat: it has its own unit, its own that counts for the others, or none.
LAYOUTS = [
    "oooo",
    "oo-o",
    "o---",
    "s---",
    "-so-",
    "T----",
    "T-o--",
    "T------",
    "s-----",
    "oo",
    "T--",
]


def play_out(hall):
    bots = [Bot(unit, Random(n)) for n, unit in enumerate(hall.units)]
    for _ in range(400):
        for bot in bots:
            for _ in range(4):
                bot.play()
            assert bot.unit.draw().cut == []
        hall.sync_once()
        if hall.at.decided:
            return


@pytest.mark.parametrize("ruleset", ["commander", "board-game"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_bots_agree_a_result_whoever_has_a_counter(ruleset, layout):
    hall = LargerHall(ruleset, layout)
    play_out(hall)
    assert hall.at.status == "agreed"
    hall.sync_all()
    assert {unit.table.result.places for unit in hall.units} == {hall.at.result.places}
    assert [unit.link.overruled for unit in hall.units] == [0] * len(hall.units)


@pytest.mark.parametrize("ruleset", ["commander", "board-game"])
def test_bots_name_one_winner_in_the_cut(ruleset):
    hall = LargerHall(ruleset, "s-o-", cut=4)
    assert all(unit.stored.view.no_draws for unit in hall.units)
    play_out(hall)
    assert (hall.at.status, hall.at.result.places.count(1)) == ("agreed", 1)
