"""No tap ends a game, shows a secret or changes a result."""

from random import Random

import pytest

from tanteo_device.keys.controls import KEYS
from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_rules.play.moves import moves
from tests.device.screens.stage import POOL, SETUP, Stage, alone, from_menu, pick
from tests.support.hall import press

TAPS = [*KEYS, "ok", "ok", "down"]
LONG = "Lunch is served in the small hall until three. " * 3


def seated(ruleset="crystal-force", setup=None):
    stage = Stage("en")
    stage.seat(ruleset, setup)
    stage.play("ok")
    return stage


def life(unit):
    return unit.stored.seat.state.counters["life"]


@pytest.mark.parametrize("schemes", [POOL[:2], POOL[2::2]])
@pytest.mark.parametrize("ended", [False, True])
def test_no_taps_end_a_game_of_points_or_reveal_a_scheme(schemes, ended):
    unit, random = seated("gg18", SETUP).unit, Random(1)
    unit.act({"do": "choose", "schemes": list(schemes)})
    unit.act({"do": "next_turn"})
    if ended:
        unit.stored.seat.correct({"do": "end_game"})
    for key in random.choices(TAPS, k=600):
        press(unit, key)
        state = unit.stored.seat.state
        assert (state.ended, state.revealed, state.report) == (ended, [], None)


def test_no_taps_lose_by_an_empty_deck():
    unit, random = alone(), Random(2)
    unit.act({"do": "setup", "deck": 30})
    unit.stored.seat.correct({"do": "adjust", "counter": "deck", "by": -24})
    for key in random.choices(TAPS, k=600):
        press(unit, key)
        assert not unit.stored.seat.state.decked_out


def test_a_key_kept_down_does_not_confirm_the_row_that_its_own_tap_made_grave():
    unit = alone()
    unit.act({"do": "setup", "deck": 30})
    unit.act({"do": "adjust", "counter": "deck", "by": -24})
    press(unit, "ok")
    from_menu(unit, "turn", "next_phase", "next_phase")
    press(unit, "ok!", "ok")
    assert moves(unit.stored.seat)["next_phase"].grave
    assert unit.notice.words == "Hold OK for a second"
    assert not unit.stored.seat.state.decked_out


def test_an_announcement_of_two_pages_never_takes_a_life_even_under_another_page():
    stage = seated()
    stage.hear(clock={"remaining_s": 0, "running": True})
    stage.hear(announcement={"id": 1, "text": LONG})
    stage.play(4)
    stage.play(*["down"] * 4)
    assert (stage.unit.screen.text, stage.unit.screen._page, life(stage.unit)) == (LONG, 1, 30)
    stage.play("ok", "down")
    assert (type(stage.unit.screen), life(stage.unit)) == (LifeScreen, 29)


def test_a_page_that_came_over_a_menu_takes_no_life():
    stage = seated()
    stage.play("menu")
    stage.hear(announcement={"id": 1, "text": "Lunch"})
    stage.play(4, "down")
    assert life(stage.unit) == 30


@pytest.mark.parametrize("result", [None, {"score": [2, 0]}])
def test_no_taps_on_the_result_screen_withdraw_or_change_anything(result):
    stage, random = seated(), Random(3)
    stage.unit.act({"do": "report", "score": [2, 0]})
    stage.hear(status="agreed" if result else "playing", result=result)
    for _ in range(40):
        stage.unit.go_home()
        press(stage.unit, *random.choices(TAPS, k=8))
    assert len(stage.unit.stored.ticketed[0].log) == 1


def test_the_menus_rows_keep_their_places_all_through_a_game_of_points():
    unit, rows = alone("gg18", SETUP), set()
    press(unit, "ok")
    pick(unit, *POOL[:2])
    for do in ("next_turn", "end_game", "concede"):
        unit.go_home()
        press(unit, "menu")
        rows.add(tuple(item.id for item in unit.screen.items()))
        assert unit.act({"do": do})
    assert len(rows) == 1
