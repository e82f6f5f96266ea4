"""The life screen, and the care that any screen takes."""

from random import Random

import pytest

from tanteo_device.keys.controls import KEYS
from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_device.screens.games.counters.menus import GameOverScreen
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.unit import Unit
from tanteo_rules import resolve_ruleset
from tests.device.screens.stage import SETUP, alone, from_menu, look, pick
from tests.support.hall import press


def state(unit, *fields):
    found = unit.stored.seat.state.to_json()
    return tuple(found[field] for field in fields) if len(fields) > 1 else found[fields[0]]


def test_two_bursts_are_two_lines_of_history_and_one_undo_takes_back_the_second():
    unit = alone()
    press(unit, *["down"] * 5, 4, "up", "up")
    from_menu(unit, "history")
    lines = [(item.label, item.note) for item in unit.screen.items()]
    assert lines == [("Life +2", "→ 27"), ("Life −5", "→ 25")]
    press(unit, "back", "back", 3, "back")
    assert state(unit, "life") == 25


def test_a_tap_after_an_undo_is_a_step_of_its_own():
    unit = alone()
    press(unit, "ok", "down", "back", "down", "back")
    assert state(unit, "life", "turn") == (30, 1)


def test_two_spend_taps_take_one_double_and_one_undo_gives_it_back():
    unit = alone()
    press(unit, "ok", "right", "ok", "right", "left", "left")
    assert state(unit, "singles", "doubles") == (0, 1)
    press(unit, "back")
    assert state(unit, "doubles") == 2


def test_a_spend_tap_too_many_leaves_the_payment_as_it_was():
    unit = alone()
    press(unit, "ok", "ok", *["left"] * 4)
    assert (state(unit, "orbs"), unit.screen.total) == (0, 2)
    press(unit, "back")
    assert state(unit, "orbs", "turn") == (2, 2)


def test_with_an_empty_deck_only_a_hold_ends_the_turn_and_so_the_game():
    unit = alone()
    from_menu(unit, "deck")
    press(unit, "ok")
    unit.act({"do": "adjust", "counter": "deck", "by": -34})
    press(unit, "ok")
    assert "you lose" in unit.notice.words
    press(unit, "ok!", "ok", "ok")
    assert not state(unit, "decked_out")
    press(unit, "ok!")
    assert state(unit, "decked_out", "turn") == (True, 1)
    assert unit.screen.verdict.game == "lost"


def test_an_added_counter_has_the_side_keys_unless_orbs_do():
    plain = alone("life-20")
    press(plain, "right", "right", "right", "left")
    house = {"id": "duel", "extends": "crystal-force", "counters": {"poison": {"start": 0}}}
    banked = alone(resolve_ruleset(house))
    from_menu(banked, "poison")
    press(banked, "up", "up", "ok")
    assert state(plain, "poison") == state(banked, "poison") == 2


def test_combat_takes_only_the_players_own_loss():
    unit = alone()
    for keys in (["right", "up", "up", "up"], ["up", "up"]):
        from_menu(unit, "combat")
        press(unit, *keys, "ok")
    assert state(unit, "life") == 27


def test_a_match_needs_no_hub_from_the_first_screen_to_the_score():
    unit = Unit(MemoryCard(), Random(1))
    press(unit, "ok")
    pick(unit, "life-20", "begin")
    press(unit, *["down"] * 20, "ok", "ok!", *["right"] * 10, "ok", "ok!")
    assert state(unit, "report") == {"score": [0, 2], "drawn": 0}


def test_the_key_that_opens_a_question_cannot_also_answer_it():
    unit = alone("life-20")
    press(unit, "ok!")
    assert (type(unit.screen), state(unit, "games")) == (GameOverScreen, [0, 0, 0])


@pytest.mark.parametrize("game", [("crystal-force",), ("life-20",), ("gg18", SETUP), ("plain-vp",)])
def test_no_sleeve_or_hand_resets_concedes_or_reports(game):
    random = Random(21)
    for keys in [[key] for key in KEYS] + [random.sample(KEYS, 7) for _ in range(40)]:
        unit = alone(*game)
        seat, now = unit.stored.seat, 1.0
        for closed in (True, False):
            for key in keys:
                now += random.uniform(0, 0.05)
                unit.contact(key, closed, now)
            for _ in range(8):
                now += 0.5
                unit.tick(now)
        assert unit.stored.seat is seat
        assert not {"concede", "report", "next_game"} & {action["do"] for action in seat.log}


@pytest.mark.parametrize(
    ("id", "is_done"),
    [
        ("concede", lambda unit: state(unit, "conceded")),
        ("leave", lambda unit: unit.stored.seat is None),
    ],
)
def test_what_ends_a_game_takes_a_hold(id, is_done):
    unit = alone()
    press(unit, "menu")
    unit.screen.cursor = [item.id for item in unit.screen.items()].index(id)
    look(unit)
    press(unit, "ok")
    assert not state(unit, "conceded")
    press(unit, "ok!")
    assert is_done(unit)


def test_after_fifteen_idle_minutes_the_score_shows_in_any_game_and_a_press_counts():
    unit = alone()
    for _ in range(2):
        bright = unit.contrast
        press(unit, "menu", 15 * 60)
        assert isinstance(unit.screen, LifeScreen)
        assert 0 < unit.contrast < bright
        assert unit.picture()
        press(unit, "down")  # which was for the menu
        assert (state(unit, "life"), unit.contrast) == (30, bright)
        press(unit, 2, "down")
        assert state(unit, "life") == 29
        from_menu(unit, "game_over", "won")


def test_a_press_on_a_dark_screen_only_wakes_it():
    unit = alone()
    press(unit, 3 * 3600)
    assert (unit.picture(), unit.contrast) == (0, 0)
    press(unit, "down")
    assert unit.picture()
    assert state(unit, "life") == 30


def test_the_picture_moves_a_pixel_now_and_then_and_loses_none():
    unit, pictures = alone(), set()
    for _ in range(4):
        pictures.add(unit.frame().tobytes())
        press(unit, 4 * 60)
    assert len(pictures) == 4
    assert len({int.from_bytes(picture).bit_count() for picture in pictures}) == 1


def test_an_idle_unit_wakes_only_a_few_times_before_it_goes_dark():
    unit, wakes = alone(), 0
    press(unit, "down", "menu")
    while unit.wakes_at < float("inf"):
        assert unit.wakes_at > unit.now or not wakes
        unit.tick(unit.wakes_at)
        wakes += 1
    assert wakes < 40
    assert unit.contrast == 0


def test_settings_outlast_a_restart_and_beat_the_installers_language():
    card = MemoryCard()
    unit = alone(card=card, language="es")
    from_menu(unit, "settings", "language", "brightness", "turn")
    unit.stored.journal.flush()
    again = Unit(card, Random(), language="es")
    assert (again.language, again.brightness, again.turned) == ("en", 5, True)


def test_a_warning_stays_until_a_key_which_does_nothing_else():
    unit = alone()
    unit.warn("Check the card")
    press(unit, 300)
    assert unit.screen.text == "Check the card"
    press(unit, "down")
    assert (type(unit.screen), state(unit, "life")) == (LifeScreen, 30)


def test_a_journal_cut_at_any_byte_returns_to_the_game_of_its_last_whole_line():
    card = MemoryCard()
    unit = alone(card=card)
    states = {}
    for key in ("menu", "menu", "ok", "down", "down", "right", "back"):
        press(unit, key)
        unit.stored.journal.flush()
        states[len(card.content)] = unit.stored.seat.state
    for length in range(min(states), max(states) + 1, 3):
        again = Unit(MemoryCard(card.content[:length]), Random())
        # A line that lacks only its newline still checks.
        assert again.stored.seat.state == states[max(n for n in states if n <= length + 1)]
        assert isinstance(again.screen, LifeScreen)
