"""A running unit and hub, as a player, an organiser and whoever pulls the cables meet them."""

from __future__ import annotations

import json
import shlex
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from tanteo_device.drawing import font, numerals
from tanteo_device.drawing.sprite import HEIGHT, WIDTH, Sprite, block
from tanteo_device.http import DEFAULT_PORT
from tanteo_device.keys.controls import HOLD_S
from tanteo_firmware.board import load_board
from tanteo_firmware.fake_panel import FakePanel

from .cards import Card
from .machine import Failed, Machine

WIFI = {"country": "ES", "wifi": "Club router", "password": "eight or more"}
ROUTER, HUB = "192.0.2.1", "192.0.2.2"
_BOARD = load_board("waveshare-1.3")
IN_ROUTER = "ip netns exec router"


class Panel:
    """The pixels that follow from the bytes on the unit's SPI bus."""

    def __init__(self, unit: Machine) -> None:
        self._unit = unit
        self._is_data = False
        self._read = 0
        self.glass = FakePanel(_BOARD.panel, lambda: self._is_data)

    def shows_number(self, number: int) -> bool:
        return self._shows([numerals.render(str(number), size) for size in ("large", "medium")])

    def shows_words(self, words: str) -> bool:
        return self._shows([font.render(words, bold) for bold in (False, True)])

    def _catch_up(self) -> None:
        _, sent = self._unit.ask(f"tail -c +{self._read + 1} /sys/kernel/debug/panel")
        self._read += len(sent)
        for level, byte in zip(sent[::2], sent[1::2], strict=True):
            self._is_data = bool(level)
            self.glass.writebytes([byte])

    def _shows(self, sprites: list[Sprite]) -> bool:
        self._catch_up()
        image = self.glass.image()
        picture = 0
        for x in range(WIDTH):
            for y in range(HEIGHT):
                if image.getpixel((x, y)):
                    picture |= 1 << x * HEIGHT + y
        return any(_is_in(picture, sprite) for sprite in sprites)


def _is_in(picture: int, sprite: Sprite) -> bool:
    bits, width, height = sprite
    frame = block(width, height).bits
    corners = (x * HEIGHT + y for x in range(WIDTH - width + 1) for y in range(HEIGHT - height + 1))
    return any(picture >> corner & frame == bits for corner in corners)


class Kit:
    """Switches both machines on. Leaving its `with` cuts their power."""

    def __init__(self, unit: Card, hub: Card, folder: Path) -> None:
        self._folder = folder
        one_end, other_end = socket.socketpair()
        with one_end, other_end:
            self.unit = Machine("unit", unit, one_end, folder)
            self.hub = Machine("hub", hub, other_end, folder)
        self.panel = Panel(self.unit)

    def __enter__(self) -> Kit:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Failed):
            self.panel.glass.image().save(self._folder / "panel.png")
            for machine in (self.unit, self.hub):
                with suppress(Failed):
                    log = machine.ask("journalctl -b -o short-monotonic")[1]
                    (self._folder / f"{machine.role}-journal.log").write_bytes(log)
        self.unit.cut_power()
        self.hub.cut_power()

    def hold(self, *keys: str) -> None:
        """These keys are down from now on, and no others."""
        self.unit.run(_holding(*keys))

    def tap(self, key: str, hold: bool = False) -> None:
        """Timed on the unit's own clock."""
        down_s = 0.05 + 1.5 * HOLD_S * hold
        self.unit.run(f"{_holding(key)}; sleep {down_s}; {_holding()}; sleep 0.5")

    def start_wifi(self) -> None:
        self.unit.run(f"{IN_ROUTER} hostapd -B -P /run/hostapd.pid /run/hostapd.conf")

    def stop_wifi(self) -> None:
        self.unit.run("kill $(cat /run/hostapd.pid); sleep 2")

    def join_radios(self) -> None:
        """The unit's radio and the hub's hear each other from now on. See guest/air.py."""
        relay = "systemd-run --unit=air --nice=-10 python3 /rig/air.py"
        self.hub.run(f"{relay} {HUB} {ROUTER}")
        self.unit.run(f"{relay} {ROUTER} {HUB} router")

    def plug_in(self) -> None:
        """USB/IP carries the unit's USB port to the hub's."""
        self.unit.run(f"pidof usbipd || {IN_ROUTER} usbipd --device --daemon; sleep 1")
        self.hub.run(f"modprobe vhci-hcd && usbip attach -r {ROUTER} -d usbip-vudc.0")

    def unplug(self) -> None:
        self.hub.run("usbip detach -p 0; sleep 2; ! ls /dev/ttyACM*")

    def call(self, key: str, method: str, path: str, body: object = None) -> Any:
        return self.call_api(key, method, f"/events{path}", body)

    def call_api(self, key: str, method: str, path: str, body: object = None) -> Any:
        words = ["curl", "-sS", "--fail-with-body", "-X", method]
        words += ["-H", f"Authorization: Bearer {key}"]
        words += [] if body is None else ["--json", json.dumps(body)]
        words.append(f"http://127.0.0.1:{DEFAULT_PORT}/api/v1{path}")
        return json.loads(self.hub.run(shlex.join(words)))


def _holding(*keys: str) -> str:
    pins = sum(1 << _BOARD.keys[key] for key in keys)
    return f"echo {pins} >/sys/module/board/parameters/grounded"
