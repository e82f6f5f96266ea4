"""Counters with steps, long figures, amounts, a winning figure and a start of one's own."""

import subprocess
import sys
from random import Random

import pytest

from tanteo_device.drawing import numerals
from tanteo_device.screens.games.counters.amount import AmountScreen
from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_device.screens.home import GAME_SCREENS
from tanteo_device.sim.bot import Bot
from tanteo_rules import resolve_ruleset, shipped_ids
from tests.device.screens.scenes_counters import WIDEST
from tests.device.screens.stage import Stage, alone, from_menu
from tests.support.hall import press


def main(unit):
    seat = unit.stored.seat
    return seat.state.counters[seat.ruleset.main]


def notice(unit):
    return unit.notice and unit.notice.words


@pytest.mark.parametrize(
    ("change", "most", "keys"),
    [
        (-1850, 8, "ok down down right up right up ok!"),
        (1850, 8, "ok up up right down right down ok!"),
        (-300, 3, "down down down"),
        (-2400, 6, "left left down down down down"),
        (-50, 5, "ok right right down ok!"),
        (1, 4, "ok left up ok!"),
    ],
)
def test_a_usual_amount_takes_a_few_presses_and_one_undo(change, most, keys):
    unit = alone("yugioh")
    press(unit, "down", 4, *keys.split())
    assert len(keys.split()) <= most
    assert (main(unit), type(unit.screen)) == (7900 + change, LifeScreen)
    press(unit, "back")
    assert main(unit) == 7900


@pytest.mark.parametrize("slip", ["ok", "back", "menu", "left!", "menu!", 200])
def test_no_slip_counts_a_half_entered_amount(slip):
    unit = alone("yugioh")
    press(unit, "ok", "down", slip)
    assert unit.stored.seat.log == []


def test_an_amount_that_is_not_counted_says_so():
    unit = alone("yugioh")
    press(unit, "ok", "down", "ok")
    assert (notice(unit), type(unit.screen)) == ("Hold OK for a second", AmountScreen)
    press(unit, "back")
    assert notice(unit) == "Nothing was counted"


def test_a_clipped_change_says_so_and_shows_what_was_taken():
    unit = alone("yugioh")
    press(unit, "down", 4, *["left"] * 8)
    assert (main(unit), unit.screen.total, notice(unit)) == (0, -7900, "It stops at 0")


@pytest.mark.parametrize(
    ("ruleset", "value"), [("lorcana", 7), ("star-wars-unlimited", 41), ("magic", 21)]
)
def test_left_and_right_are_the_large_step_unless_another_counter_has_them(ruleset, value):
    unit = alone(ruleset)
    press(unit, "right", "right", "right", "left", "up")
    assert main(unit) == value


@pytest.mark.parametrize("value", [0, 999, 1000, 88_888, -8, -88, -888, -8888, -88_888])
def test_every_figure_fits_beside_the_rivals_at_its_full_height(value):
    stage, rules = Stage("es"), resolve_ruleset(WIDEST)
    stage.seat("yugioh")
    stage.hear(ticket="widest", ruleset=rules.data)
    stage.rival.adopt({**stage.rival.state.to_json(), "life": value})
    stage.play("ok")
    stage.unit.screen.adjust("life", value - 8000)
    assert (main(stage.unit), stage.unit.rival.counters["life"]) == (value, value)
    assert stage.unit.draw().cut == []
    figure = numerals.fitted(value, 74, numerals.TALL)
    assert (figure.height, figure.width <= 74) == (34, True)
    assert figure != numerals.fitted(-value or 1, 74, numerals.TALL)


def test_a_game_won_by_lore_says_so_on_both_sides():
    unit, stage = alone("lorcana"), Stage("en")
    press(unit, *["right"] * 7)
    assert (unit.screen._alarm(), unit.verdict.game) == ("Lore: 20 wins", "won")
    stage.seat("lorcana")
    stage.they({"do": "adjust", "counter": "lore", "by": 20})
    assert (stage.unit.home._alarm(), stage.unit.verdict.game) == ("Lore: 20 wins", "lost")


def test_a_player_who_just_counts_has_taken_the_proposed_start():
    unit = alone("flesh-and-blood")
    assert unit.screen.asks_start
    press(unit, "down")
    assert (main(unit), unit.screen.asks_start) == (39, False)


def test_a_start_holds_for_the_next_game_and_changes_until_something_is_counted():
    unit = alone("star-wars-unlimited")
    press(unit, "ok", "left", "ok", "down")
    from_menu(unit, "start_at:life")
    assert (main(unit), notice(unit)) == (24, "To set the start, undo this game's changes")
    press(unit, "back")
    from_menu(unit, "game_over", "won")
    assert (main(unit), unit.screen.asks_start) == (25, False)
    from_menu(unit, "start_at:life")
    press(unit, "up", "ok")
    assert main(unit) == 26


def test_a_start_that_would_lose_at_once_is_not_offered():
    unit = alone("star-wars-unlimited")
    press(unit, "ok", *["left"] * 6)
    assert (unit.screen.value, notice(unit)) == (5, "It cannot start at 0")


def test_the_list_of_games_has_variants_last_and_turns_by_pages():
    unit = alone("magic")
    from_menu(unit, "new_game")
    ids = [item.id for item in unit.screen.items()]
    assert (ids[:2], ids[-1]) == (["magic", "crystal-force"], "gg18-final")
    assert sorted(ids) == list(shipped_ids())
    press(unit, "right", "right", "left")
    assert unit.screen.cursor == 4


def test_a_unit_loads_no_familys_screens_until_it_plays_one():
    code = "import sys, tanteo_device.unit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {f"tanteo_device.screens.{family}" for family in GAME_SCREENS} & set(loaded)
    assert not [name for name in loaded if "team" in name and name.startswith("tanteo")]
    assert "tanteo_device.screens.before_play" not in loaded


@pytest.mark.parametrize(
    "ruleset", ["magic", "lorcana", "yugioh", "star-wars-unlimited", "flesh-and-blood"]
)
def test_a_bot_plays_a_match_to_its_report_without_conceding(ruleset):
    unit = alone(ruleset)
    bot = Bot(unit, Random(3))
    assert not all(bot.play() for _ in range(150))
    seat = unit.stored.seat
    assert seat.state.report
    assert "concede" not in [action["do"] for action in seat.log]
