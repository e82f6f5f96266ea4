"""A unit that holds both seats, played by its keys against the real hub."""

from random import Random

import pytest

from tanteo_device.screens.games.for_two.halves import HalvesScreen, OwnScreen
from tanteo_device.screens.parts.passing import PassScreen
from tanteo_device.screens.result_for_two import ResultForTwo
from tanteo_device.sim.bot import Bot
from tanteo_device.stored.storage import MemoryCard
from tanteo_hub.service.commands import units
from tanteo_hub.service.commands.play.results import correct_seat
from tanteo_hub.service.queries.live import live, logs
from tanteo_rules import shipped, shipped_ids
from tests.device.screens.stage import SETUP, Stage, from_menu, look, peeking, pick
from tests.support.api import life
from tests.support.hall import press


def lying(hall, ruleset="life-20", card=None, **more):
    """The unit on the one table of a started round, on its game screen."""
    hall.open(2, ruleset, **more)
    unit = hall.unit(card=card)
    hall.sync(unit)
    hall.do(units.leave_on_table, 1, unit.stored.view.code)
    hall.start()
    shown(hall, unit)
    return unit


def shown(hall, unit):
    hall.sync(unit)
    unit.tick(hall.now)
    unit.go_home()


def table(hall):
    return hall.do(live)["tables"][0]


def lives(hall):
    return [table(hall)[side]["state"]["life"] for side in "ab"]


def on_panel(unit):
    return [seat.state.counters["life"] for seat in unit.stored.game.seats]


def test_each_players_life_is_one_press_and_undo_takes_the_latest_of_either(hall):
    unit = lying(hall)
    press(unit, "down", "left", "left", "down", "right", 4, "up")
    hall.sync(unit)
    assert lives(hall) == [19, 19]
    undone = []
    for _ in range(3):
        press(unit, "back")
        undone.append(on_panel(unit))
    assert undone == [[18, 19], [18, 20], [20, 20]]


def test_both_players_keys_repeat_while_they_are_kept_down(hall):
    unit = lying(hall)
    for key in ("down", "left"):
        unit.contact(key, True, unit.now + 0.05)
    for _ in range(10):
        unit.tick(unit.now + 0.1)
    assert max(on_panel(unit)) < 18


def test_a_power_cut_keeps_both_seats_and_whose_step_was_last(hall):
    card = MemoryCard()
    unit = lying(hall, card=card)
    press(unit, "left", "down", 4, "left")
    unit.stored.journal.flush()
    unit = hall.unit(card=card)
    press(unit, "back")
    hall.sync(unit)
    assert on_panel(unit) == lives(hall) == [19, 19]


def test_a_game_is_ended_once_for_both_and_taken_back_for_both(hall):
    unit = lying(hall, settings={"best_of": 3})
    press(unit, *["down"] * 20, "ok", "ok!")
    assert [seat.state.games for seat in unit.stored.ticketed] == [(0, 1, 0), (1, 0, 0)]
    press(unit, "back")
    assert [sum(seat.state.games) for seat in unit.stored.ticketed] == [0, 0]


def test_nothing_is_reported_until_each_player_has_held_ok(hall):
    unit = lying(hall, settings={"best_of": 1})
    press(unit, *["left"] * 20, "ok", "ok!")
    hall.sync(unit)
    assert [table(hall)[side]["state"]["report"] for side in "ab"] == [None, None]
    press(unit, "ok!")
    hall.sync(unit)
    assert (table(hall)["status"], table(hall)["score"]) == ("agreed", [1, 0])
    assert isinstance(unit.screen, ResultForTwo)


def test_a_judges_correction_of_the_second_seat_reaches_the_panel(hall):
    unit = lying(hall)
    press(unit, "left")
    hall.do(correct_seat, 1, 1, "b", life(-5))
    hall.sync(unit)
    assert (on_panel(unit), unit.link.overruled) == ([20, 14], 0)


def test_when_one_player_takes_their_own_unit_the_other_loses_no_press(hall):
    unit = lying(hall)
    press(unit, "down")
    hall.sync(unit)
    press(unit, "left", "down", "down")
    own = hall.unit(hall.event.round(1).tables[0].seats[0])
    hall.sync(unit)
    unit.tick(hall.now)
    press(unit, "down")  # it was the first player's key, so the news takes it
    unit.tick(unit.now + 5)
    assert "had moved: 2." in unit.screen.text
    hall.sync(unit, own)
    assert (on_panel(own), on_panel(unit), lives(hall)) == ([19], [19], [19, 19])


def sharing(hall, card=None):
    hall.open(2, "life-20")
    unit = hall.unit(hall.start().tables[0].seats[1], card)
    shown(hall, unit)
    return unit


def test_a_player_counts_for_both_from_the_menu_with_their_own_figure_on_the_left(hall):
    unit = sharing(hall)
    from_menu(unit, "both")
    shown(hall, unit)
    press(unit, "down", "left", "left")
    hall.sync(unit)
    assert lives(hall) == [18, 19]
    from_menu(unit, "seat:1")
    press(unit, "menu")
    assert "drop" not in [item.id for item in unit.screen.items()]


@pytest.mark.parametrize("backed_up", ["before the unit", "before sharing"])
def test_both_seats_are_offered_back_to_a_restored_hub(hall, backed_up):
    hall.open(2, "life-20")
    player = hall.start().tables[0].seats[1]
    unit = hall.unit()
    hall.sync(unit)
    backups = {"before the unit": hall.back_up()}
    hall.do(units.give_unit, player, unit.stored.view.code)
    backups["before sharing"] = hall.back_up()
    shown(hall, unit)
    from_menu(unit, "both")
    shown(hall, unit)
    press(unit, "down", "left", "left")
    hall.sync(unit)
    hall.restore(backups[backed_up])
    hall.sync(unit)
    hall.do(units.give_unit, player, unit.stored.view.code)
    for _ in range(2):
        hall.sync(unit)
        if unit.stored.offered:
            pick(unit, "carry")
    hall.sync(unit)
    assert (lives(hall), on_panel(unit), unit.stored.local) == ([18, 19], [19, 18], None)


def test_a_game_begun_early_for_two_asks_whose_figure_is_whose(hall):
    hall.open(2, "life-20")
    unit = hall.unit()
    hall.sync(unit)
    hall.do(units.leave_on_table, 1, unit.stored.view.code)
    unit.stored.begin_local(shipped("life-20"), None, 2)
    press(unit, "down", "left", "left")
    hall.start()
    hall.sync(unit)
    pick(unit, "swapped")
    hall.sync(unit)
    assert lives(hall) == [18, 19]


def chosen(rows):
    """A shared unit on which the first player has taken these rows of the pool."""
    stage = Stage("en")
    stage.both("gg18", SETUP)
    unit = stage.unit
    for seat, taken in enumerate((rows, (0, 1))):
        unit.stored.focus = seat
        assert unit.act({"do": "choose", "schemes": [SETUP.pool[row] for row in taken]})
    unit.go_home()
    return unit


def test_no_keys_show_a_secret_unless_the_unit_was_passed_to_its_player():
    random, passed = Random(3), 0
    for _ in range(12):
        one, other = chosen((0, 1)), chosen((3, 4))
        for _ in range(25):
            key = random.choice(["left", "left", "right", "up", "down", "ok", "back", "peek"])
            if key == "ok" and isinstance(one.screen, PassScreen) and one.stored.focus == 0:
                key, passed = "back", passed + 1
            if key == "peek":
                with peeking(one), peeking(other):
                    assert one.picture() == other.picture()
            else:
                press(one, key, 0.1), press(other, key, 0.1)
            assert one.picture() == other.picture()
    assert passed


def test_a_secret_shows_once_passed_over_and_not_after_going_back_or_lying_idle():
    unit = chosen((0, 1))
    for away in (["back", "left"], [19, "menu", 31, "back"]):
        unit.go_home()
        press(unit, "left")
        with peeking(unit):
            assert isinstance(unit.screen, PassScreen)
        press(unit, "ok")
        with peeking(unit):
            assert unit.peeking
        press(unit, *away)
        assert isinstance(unit.screen, OwnScreen)
        with peeking(unit):
            assert not unit.peeking


def test_backing_out_undoes_nothing_and_no_undo_for_two_takes_a_choice_back():
    unit = chosen((0, 1))
    press(unit, "back")
    assert all(seat.state.chosen for seat in unit.stored.ticketed)
    press(unit, "up", "right", "ok", *["back"] * 5)
    assert [seat.state.turn for seat in unit.stored.ticketed] == [2, 2]


def test_one_players_secret_notice_never_shows_to_the_other():
    unit = chosen((0, 1))
    press(unit, "right")
    unit.notify("Hold ◀ to read", 60, "the second player's secret")
    unit.go_to_table()
    look(unit)
    press(unit, "left")
    with peeking(unit):
        pass
    press(unit, "ok")
    with peeking(unit):
        assert unit.peeking
        assert not unit.secret_notice


def test_a_turn_and_the_end_are_the_tables_and_each_player_gets_their_last_points(hall):
    unit = lying(hall, "wh40k-11")
    press(unit, "up", "right", "right", "back", "up")
    assert [seat.state.turn for seat in unit.stored.ticketed] == [3, 3]
    assert isinstance(unit.screen, HalvesScreen)
    from_menu(unit, "end_game")
    press(unit, "ok")
    pick(unit, "pass")
    press(unit, "ok")
    pick(unit, "track:primary")
    press(unit, "ok")
    pick(unit, "pass")
    press(unit, "ok!", "ok!")
    hall.sync(unit)
    assert (table(hall)["status"], table(hall)["score"]) == ("agreed", [0, 8])


@pytest.mark.parametrize(
    "ruleset", [id for id in shipped_ids() if not shipped(id).has_larger_tables]
)
def test_a_bot_plays_a_whole_match_for_two_and_cuts_no_text(hall, ruleset):
    unit = lying(hall, ruleset, settings={"best_of": 1, "chess_minutes": 5})
    unit.stored.change_settings(language="es")
    bot, cut = Bot(unit, Random(ruleset)), set()
    for _ in range(3000):
        unit.tick(unit.now)
        if not bot.play():
            break
        cut.update(unit.draw().cut)
    hall.sync(unit, unit)  # a long game is several requests' worth
    assert (table(hall)["status"], cut, hall.do(logs)["strays"]) == ("agreed", set(), [])


def test_a_game_that_has_ended_for_one_seat_alone_is_ended_with_the_turn():
    stage = Stage("en")
    stage.both("plain-vp")
    stage.play("ok")
    stage.unit.act({"do": "end_game"})
    from_menu(stage.unit, "next_turn", "end_game")
    assert [seat.state.ended for seat in stage.unit.stored.ticketed] == [True, True]
