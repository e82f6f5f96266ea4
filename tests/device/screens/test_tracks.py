"""A game of tracks, played on a unit's keys."""

from random import Random

import pytest

from tanteo_device.screens.report import ReportScreen
from tanteo_device.sim.bot import Bot
from tests.device.screens.scenes_points import DOZEN
from tests.device.screens.stage import alone, from_menu, pick
from tests.support.hall import press

ROWS = ("down down", "down", "", "up", "up up")
KEYS_FOR = dict(enumerate((f"{row} {key}" for row in ROWS for key in ("left", "ok", "right")), 1))


def state(unit):
    return unit.stored.seat.state


@pytest.mark.parametrize("ruleset", ["wh40k-11", "wh40k-10"])
@pytest.mark.parametrize(("key", "track"), [("up", "primary"), ("down", "secondary")])
def test_any_amount_up_to_fifteen_takes_at_most_four_presses_and_one_undo(ruleset, key, track):
    unit = alone(ruleset)
    for vp in range(1, 16):
        keys = [key, *KEYS_FOR[vp].split()]
        press(unit, *keys)
        assert (state(unit).tracks[track], len(keys) <= 4, unit.screen) == (vp, True, unit.home)
        press(unit, "back")
        assert state(unit).vp == 0


def test_a_command_point_takes_two_presses_and_the_total_comes_back_by_itself():
    unit = alone("kill-team")
    press(unit, "left", "down")
    assert state(unit).counters == {"cp": 1}
    press(unit, 7)
    assert unit.screen is unit.home


def test_a_burst_on_a_counter_is_one_step_and_never_joins_a_score():
    unit = alone("wh40k-11")
    press(unit, "up", "ok", "left", "up", "up", "ok", 3, "back")
    assert (state(unit).vp, state(unit).counters) == (8, {"cp": 0})


def test_a_clipped_or_refused_score_names_the_cap_that_it_met():
    unit, said = alone("wh40k-11"), []
    for keys in ("up ok up ok", "up ok", "right up up up right " * 2 + "right up ok"):
        press(unit, *keys.split())
        said.append(unit.notice.words)
    unit = alone("kill-team")
    press(unit, "up", "ok", "up", "up", "right")
    assert [*said, unit.notice.words] == [
        "+7, not +8: its cap is 15 VP a turn",
        "At its cap of 15 a turn",
        "At its cap of 45 VP",
        "+4, not +6: its cap is 6 VP",
    ]


def test_a_key_with_no_amount_beside_it_scores_nothing_and_says_so():
    unit = alone("wh40k-11")
    press(unit, "ok", "up", "ok", "right")
    assert (state(unit).vp, unit.notice.words) == (0, "At most 10 VP at once")


def test_a_forgotten_score_counts_against_its_own_turn():
    unit = alone("wh40k-11")
    press(unit, "up", "ok", "right")
    from_menu(unit, "earlier", "turn:1", "track:primary")
    press(unit, "right")
    assert [state(unit).vp_in("primary", turn) for turn in (1, 2)] == [15, 0]


def test_the_end_takes_a_hold_and_leads_through_the_last_points_to_the_report():
    unit = alone("wh40k-11")
    press(unit, *["right"] * 5, "ok")
    assert not state(unit).ended
    press(unit, "ok!")
    pick(unit, "track:painted")
    press(unit, "left")
    pick(unit, "pass")
    assert (type(unit.screen), unit.screen.values) == (ReportScreen, [10, 0])


def test_every_one_of_a_dozen_tracks_and_every_counter_can_be_reached():
    unit = alone(DOZEN)
    for track in DOZEN.tracks:
        press(unit, "ok")
        assert unit.draw().cut == []
        pick(unit, f"track:{track}")
        press(unit, "ok")
    press(unit, "left", "right", "up")
    assert (set(state(unit).tracks.values()), state(unit).counters["gold"]) == ({8}, -11500)


def test_a_bot_with_every_track_at_its_cap_leaves_the_list():
    unit = alone("kill-team")
    for track in unit.stored.seat.ruleset.tracks:
        unit.act({"do": "score", "track": track, "vp": 99})
    press(unit, "ok")
    Bot(unit, Random(1)).play()
    assert unit.screen is unit.home
