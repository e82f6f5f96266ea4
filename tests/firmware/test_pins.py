"""Whole matches by mock pins alone, read back from what the real drivers put on the glass."""

import threading
from contextlib import closing
from random import Random

import pytest

from tanteo_device.drawing import numerals
from tanteo_device.drawing.canvas import Canvas, to_image
from tanteo_device.sim.bot import Bot
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.unit import Unit
from tanteo_device.watchdog import Watchdog
from tanteo_firmware.board import board_names, load_board
from tanteo_firmware.supply import Supply
from tanteo_firmware.virtual import TappedUnit, VirtualUnit
from tests.device.screens.stage import alone, from_menu, pick

DIY = load_board("diy-2.42")


class PinBot(Bot):
    def __init__(self, virtual, random):
        super().__init__(virtual.unit, random)
        self.virtual = virtual

    def press(self, press):
        self.virtual.tap(press.key, press.kind == "hold")
        assert self.virtual.fake_panel.image().tobytes() == self.unit.frame().tobytes()


def life(unit):
    return unit.stored.seat.state.counters["life"]


def shows(virtual, x, text, size):
    """Whether the glass has this number, and nothing else, where screens put their figure."""
    canvas = Canvas()
    canvas.number(x, 14, text, size)
    expected = to_image(canvas.picture)
    box = expected.getbbox()
    return virtual.fake_panel.image().crop(box).tobytes() == expected.crop(box).tobytes()


@pytest.mark.parametrize("ruleset", ["crystal-force", "gg18"])
@pytest.mark.parametrize("board", board_names())
def test_a_match_by_pins_ends_agreed_with_its_score_on_both_panels(hall, board, ruleset):
    virtuals = [TappedUnit(load_board(board), unit) for unit in hall.table(ruleset)]
    bots = [PinBot(virtual, Random(n)) for n, virtual in enumerate(virtuals)]
    while sum(bot.play() for bot in bots for _ in range(8)):
        hall.sync(*(virtual.unit for virtual in virtuals))
    table = hall.event.rounds[0].tables[0]
    assert table.status == "agreed"
    for virtual, score in zip(
        virtuals, (table.result.score, table.result.score[::-1]), strict=True
    ):
        virtual.wait(10)
        assert shows(
            virtual,
            64,
            "{}–{}".format(*score) + f"–{table.result.drawn}" * bool(table.result.drawn),
            "medium",
        )
        virtual.close()


def test_life_is_on_the_glass_in_digits_over_32_pixels_tall():
    with closing(TappedUnit(DIY, alone())) as virtual:
        virtual.tap("down")
        assert shows(virtual, 37, "29", "large")
        assert not shows(virtual, 37, "28", "large")
    for digit in "0123456789":
        _, top, _, bottom = to_image(numerals.render(digit, "large").bits).getbbox()
        assert bottom - top > 32


def test_a_contact_that_bounces_as_it_closes_and_opens_counts_once():
    with closing(TappedUnit(DIY, alone())) as virtual:
        for settled in (True, False) * 3:
            for closed in (settled, not settled) * 4 + (settled,):
                virtual.set_key("down", closed)
                virtual.wait(0.001)
            virtual.wait(0.05)
        assert life(virtual.unit) == 27


def test_a_key_kept_down_repeats_and_then_speeds_up():
    with closing(TappedUnit(DIY, alone())) as virtual:
        virtual.set_key("up", True)
        lives = []
        for _ in range(3):
            for _ in range(100):
                virtual.wait(0.01)
            lives.append(life(virtual.unit))
        assert 2 < lives[0] - 30 < 6 < 10 < lives[2] - lives[1]
        assert len(virtual.unit.stored.seat.steps) == 1


def test_a_turned_unit_has_its_picture_and_its_arrows_upside_down():
    unit = alone()
    with closing(TappedUnit(DIY, unit)) as virtual:
        unit.stored.change_settings(turned=True)
        virtual.tap("up")
        assert life(unit) == 29
        assert virtual.fake_panel.image().rotate(180).tobytes() == unit.frame().tobytes()


def test_idleness_dims_the_glass_and_the_brightness_setting_reaches_it():
    unit = alone()
    with closing(TappedUnit(DIY, unit)) as virtual:
        usual = virtual.fake_panel.contrast
        virtual.wait(61)
        assert virtual.fake_panel.lit
        assert virtual.fake_panel.contrast < usual
        from_menu(unit, "settings", "brightness")
        virtual.wait(3)
        assert virtual.fake_panel.contrast > usual


class HungLink:
    def open(self, deliver):
        """Nothing is ever delivered."""

    def send(self, request):
        """Nor sent."""

    def close(self):
        """Nor left to close."""


def test_ten_taps_a_second_are_all_shown_while_the_link_and_the_card_hang():
    freed, shown, now = threading.Event(), threading.Event(), [0.0]

    class HungCard(MemoryCard):
        def replace(self, data):
            freed.wait()
            super().replace(data)

    card = HungCard()
    unit = alone(card=card)

    def on_shown():
        if life(unit) == 5:
            shown.set()

    with closing(VirtualUnit(DIY, unit, HungLink(), lambda: now[0], on_shown)) as virtual:
        running = threading.Thread(target=virtual.loop.run)
        running.start()
        for down in (True, False) * 25:
            now[0] += 0.05
            virtual.set_key("down", down)
        in_time = shown.wait(20)
        freed.set()
        virtual.loop.stop()
        running.join()
    assert in_time
    assert life(Unit(card, Random())) == 5


def test_switching_off_ends_the_loop_with_the_game_on_the_card(tmp_path):
    card = MemoryCard()
    unit = alone(card=card)
    unit.can_switch_off = True
    unit.act({"do": "adjust", "counter": "life", "by": -4})
    with closing(VirtualUnit(DIY, unit)) as virtual:
        virtual.loop.call(lambda: (from_menu(unit, "settings"), pick(unit, "switch_off")))
        virtual.firmware.run(Supply(tmp_path), Watchdog())
    assert life(Unit(card, Random())) == 26


def sensors(folder, alarm):
    for number, name in enumerate(("cpu_thermal", "rpi_volt")):
        (folder / f"hwmon{number}").mkdir(exist_ok=True)
        (folder / f"hwmon{number}/name").write_text(name + "\n")
    (folder / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm}\n")
    return folder


def test_one_dip_of_the_supply_stays_told_for_a_minute(tmp_path):
    supply = Supply(sensors(tmp_path, 0))
    assert not supply.is_low(0)
    sensors(tmp_path, 1)
    assert supply.is_low(1)
    sensors(tmp_path, 0)
    assert (supply.is_low(50), supply.is_low(62)) == (True, False)


@pytest.mark.parametrize(("model", "measured"), [("Zero 2 W", False), ("4 Model B", True)])
def test_a_zeros_sensor_is_not_believed(tmp_path, model, measured):
    (tmp_path / "model").write_text(f"Raspberry Pi {model} Rev 1.0\0")
    assert Supply(sensors(tmp_path, 0), tmp_path / "model").measured is measured


def test_the_running_loop_feeds_the_watchdog_and_tells_the_player_and_hub_of_a_sag(hall, tmp_path):
    fed = []

    class Fed(Watchdog):
        def feed(self, now):
            fed.append(now)

    unit, _ = hall.table()

    def on_shown():
        if unit.low_voltage:
            virtual.loop.stop()

    with closing(VirtualUnit(DIY, unit, clock=lambda: hall.now, on_shown=on_shown)) as virtual:
        virtual.firmware.run(Supply(sensors(tmp_path, 1)), Fed())
    hall.sync(unit)
    assert fed
    assert "Low power" in unit.notice.words
    assert hall.hub.units.by_id[unit.stored.unit].health["low_voltage"]
