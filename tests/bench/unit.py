"""The unit's firmware on mock pins. It needs only the unit's own libraries."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory
from luma.core.render import canvas

from tanteo_device.drawing.canvas import HEIGHT, WIDTH, Canvas, to_image
from tanteo_device.protocol import Reply
from tanteo_device.stored.storage import FolderCard, MemoryCard
from tanteo_device.unit import Unit
from tanteo_firmware.board import board_names, load_board
from tanteo_firmware.firmware import Firmware
from tanteo_rules import Seat, flip_setup, resolve_ruleset

from .table import Row, resident_mb

_BOARD = "waveshare-1.3"


class Game(NamedTuple):
    """Keys that leave a game as they found it, so that they can be pressed round and round."""

    ruleset: str
    keys: list[str]
    opening: tuple[dict, ...] = ()
    seats: int = 1


# Life runs down and up again, so that the figure is not the same two over and over.
_DUEL = Game("crystal-force", ["down"] * 20 + ["up"] * 20)
_FIVE_DIGITS = ({"do": "adjust", "counter": "life", "by": 40_950},)
# In a game of points, a round opens the scoring, scores, and takes the score back.
_FAMILIES = {
    "a counter of five digits": Game("yugioh", _DUEL.keys, _FIVE_DIGITS),
    "two lives on one unit": Game(
        "crystal-force", ["down", "left"] * 10 + ["up", "right"] * 10, (), 2
    ),
    "objectives": Game("gg18", ["ok", "ok", "back"], ({"do": "next_turn"},)),
    "tracks": Game("wh40k-11", ["up", "ok", "back"]),
    "a chain": Game("m4e-gg0", ["ok", "ok", "back"]),
}


# At a table of four: a player's own unit, and one that holds every seat and moves between them.
_FOUR_SEATS = {
    "a player's own unit at a table of four": Game("commander", _DUEL.keys),
    "four seats on one unit": Game(
        "commander", (["down"] * 9 + ["right"]) * 4 + (["up"] * 9 + ["right"]) * 4, (), 4
    ),
}


def _opened(game):
    """A seat that is ready for the game's keys."""
    rules = resolve_ruleset(game.ruleset)
    seat = Seat(rules, flip_setup(rules, Random(1)))
    if seat.setup and seat.setup.pool:
        schemes = seat.setup.pool[: getattr(rules, "choose", 1)]
        assert seat.apply({"do": "choose", "schemes": list(schemes)}) is None
    for action in game.opening:
        assert seat.apply(action) is None
    return seat


class Bus:
    """Stands for spidev or smbus2, and only counts."""

    sent = 0

    def open(self, *where):
        pass

    close = open

    def writebytes(self, data):
        self.sent += len(data)

    def write_i2c_block_data(self, address, register, data):
        self.sent += len(data)


class Table:
    """A unit in a tournament game, on a clock of its own. This is its transport and its hub too."""

    def __init__(self, board=_BOARD, card=None, game=_DUEL):
        self._keys, self._seat, self._seats = game.keys, _opened(game), game.seats
        self.now, self.bus, self._request, self._taps = 0.0, Bus(), None, 0
        self.unit = Unit(card or MemoryCard(), Random(1))
        self._board, self._pins = load_board(board), MockFactory()
        self.firmware = Firmware(
            self._board, self.unit, self, self._pins, self.bus, lambda: self.now, self.shown
        )
        self.rest()
        self.rest()
        assert self.unit.stored.ticket
        self.unit.go_home()

    def open(self, deliver):
        self._deliver = deliver

    def send(self, request):
        self._request = request

    def close(self):
        self.firmware.close()
        self._pins.close()

    def shown(self):
        self._shown_at = time.thread_time()

    def rest(self, seconds=0.1):
        """Time passes, the card is written, and the hub answers anything but a long poll."""
        self.now += seconds
        self.unit.stored.journal.flush()
        self.firmware.loop.step()
        if (request := self._request) and not request["wait"]:
            self.answer()

    def answer(self):
        request, self._request = self._request, None
        seat = self._seat
        view = {
            **{"code": "K7QM", "status": "playing", "event": "Liga", "event_id": "e", "round": 2},
            **{"player": "Íñigo", "table": 5, "seat": "a", "ticket": "t", "best_of": 3},
            **{"ruleset": seat.ruleset.data, "base": seat.log},
            "setup": seat.setup and seat.setup.to_json(),
            "opponent": {"name": "Mei", "state": seat.state.to_json(secrets=False)},
            "clock": {"remaining_s": max(0, 3000 - self.now), "running": True},
        }
        if seat.ruleset.has_larger_tables:
            view["others"] = self._others(view.pop("opponent")["state"])
        elif self._seats == 2:
            view["second"] = {"ticket": "u", "seat": "b", "base": seat.log}
        answer = {"acked": self.unit.stored.last_seq, "version": 1, "view": view}
        self._deliver(Reply(request["id"], 200, answer))
        self.firmware.loop.step()

    def _others(self, state):
        names = {"b": "Mei Lin", "c": "Maximiliano Hernández", "d": "María García López"}
        others = [{"seat": side, "name": name, "state": state} for side, name in names.items()]
        for other in others[: self._seats - 1]:
            other.update(ticket=other["seat"], base=self._seat.log, state=None)
        return others

    def tap(self):
        """CPU time from the key's edge to the panel's last byte, and the bytes sent."""
        pin = self._pins.pin(self._board.keys[self._keys[self._taps % len(self._keys)]])
        self._taps += 1
        sent, began = self.bus.sent, time.thread_time()
        pin.drive_low()
        self.firmware.loop.step()
        cost = self._shown_at - began, self.bus.sent - sent
        self.now += 0.05
        pin.drive_high()
        self.rest()
        for each in self._pins.pins.values():
            each.clear_states()
        return cost


@cache
def _mask(sprite):
    return to_image(sprite.bits).crop((0, 0, sprite.width, sprite.height))


class LumaCanvas(Canvas):
    """Our screens' layout on luma's canvas. Each text is a cached bitmap, quicker than a font."""

    def __init__(self, draw):
        super().__init__()
        self._draw, self._boxes, self._covers = draw, [], False

    def stamp(self, x, y, sprite, align="left"):
        x -= {"left": 0, "centre": (sprite.width + 1) // 2, "right": sprite.width}[align]
        middle = y + sprite.height // 2
        dark = any(x in across and middle in down for across, down in self._boxes)
        self._draw.bitmap((x, y), _mask(sprite), fill=0 if dark else 255)
        return sprite.width

    def box(self, x, y, width, height, rounded=False):
        if self._covers:
            self._draw.rectangle((0, y - 1, WIDTH, HEIGHT), fill=0)
            self._boxes.clear()
        super().box(x, y, width, height, rounded)
        self._boxes.append((range(x, x + width), range(y, y + height)))

    def notice(self, text):
        self._covers = True
        super().notice(text)


class LumaTable(Table):
    """The same keys, rules and screen, drawn with luma's `canvas` and sent by `display()`."""

    def __init__(self, board, game):
        super().__init__(board, game=game)
        self.firmware.loop._show = self._show

    def _show(self, unit):
        sheet = canvas(self.firmware._panel._device)
        with sheet as draw:
            drawing = LumaCanvas(draw)
            unit.screen.draw(drawing)
            if unit.notice:
                drawing.notice(unit.notice.words)
        self.shown()
        assert sheet.image.tobytes() == to_image(unit.draw().picture).tobytes()


def press(quick):
    for board in board_names():
        cpu, sent, their_cpu, their_sent = _taps(board, _DUEL, quick)
        what = f"Key to the panel's last byte, `{board}`"
        yield Row(what, median(cpu), "luma", median(their_cpu), faster=5)
        yield Row("Bytes sent for it", mean(sent), "luma", mean(their_sent), "B", at_most=0.5)
    for family, game in _FAMILIES.items():
        cpu, _, their_cpu, _ = _taps(_BOARD, game, quick)
        what = f"Key to the panel's last byte, {family}"
        yield Row(what, median(cpu), "luma", median(their_cpu), faster=5)
    for table, game in _FOUR_SEATS.items():
        cpu, _, their_cpu, _ = _taps(_BOARD, game, quick)
        what = f"Key to the panel's last byte, {table}"
        yield Row(what, median(cpu), "luma", median(their_cpu), faster=3)


def _taps(board, game, quick):
    """Our times and bytes, and then luma's, for the same keys."""
    with closing(Table(board, game=game)) as ours, closing(LumaTable(board, game)) as luma:
        taps = [(*ours.tap(), *luma.tap()) for _ in range(6 if quick else 402)]
        actions = len(taps) * 2 // 3 if "back" in game.keys else len(taps)
        if game.seats == 4:
            actions -= len(taps) // 10  # every tenth key only moves the light
        assert ours.unit.stored.last_seq == luma.unit.stored.last_seq == actions
    return zip(*taps, strict=True)


def unit_long_game(quick):
    actions, trials = (20, 5) if quick else (5000, 200)
    with closing(Table()) as early, closing(Table()) as late:
        for _ in range(actions):
            late.tap()
        assert late.unit.stored.last_seq == actions
        times = [(early.tap()[0], late.tap()[0]) for _ in range(trials)]
    first, last = map(median, zip(*times, strict=True))
    what = f"A press after {actions:,} actions, on the unit"
    yield Row(what, last, "the first presses", first, at_most=1.2)


def idle(quick):
    """A minute of a game in which nobody touches anything, and the clock runs."""
    with closing(Table()) as table:
        began, wakings = table.now, []
        while (due := table.unit.wakes_at) <= began + 60:
            before = table.bus.sent
            table.rest(due - table.now)
            wakings.append(table.bus.sent - before)
            if table.now > table.unit.link.wakes_at - 5:
                table.answer()
        assert table.unit.link.connected
    changes = sum(map(bool, wakings))
    yield Row("Wakings in an idle minute", len(wakings), "changes to show", changes, "", at_most=1)
    yield Row("Panel bytes in that minute", sum(wakings), "60 whole frames", 60 * 1024, "B")


def start_up(quick):
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as silent_hub:
        with closing(Table(card=FolderCard(Path(folder)))) as table:
            for _ in range(10 if quick else 100):
                table.tap()
        hub = f"http://127.0.0.1:{silent_hub.getsockname()[1]}"
        firmware = ["run", "--board", _BOARD, "--data", folder, "--hub", hub]
        trials = [(*_started(firmware), *_started([])) for _ in range(1 if quick else 9)]
    seconds, memory, their_seconds, their_memory = map(min, zip(*trials, strict=True))
    baseline = "its libraries' imports"
    yield Row("Unit start-up to first picture", seconds, baseline, their_seconds, at_most=1.5)
    yield Row("Unit memory, with its link up", memory, baseline, their_memory, "MB", at_most=1.5)


def _started(arguments):
    """Seconds until the process says that it is ready, and its memory once it has settled."""
    command = [sys.executable, "-P", Path(__file__).with_name("starting.py"), *arguments]
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed unit has its bytecode
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            seconds = time.perf_counter() - began
            time.sleep(2 * seconds)
            return seconds, resident_mb(process.pid)
        finally:
            process.kill()
