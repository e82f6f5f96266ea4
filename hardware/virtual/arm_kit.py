"""A unit on an emulated ARM chip, and its hub, which runs on this computer."""

from pathlib import Path
from typing import Any, Self

from tanteo_device.http import HubClient
from tanteo_device.keys.controls import HOLD_S
from tanteo_firmware.board import Board
from tanteo_hub.web.server.hub_server import Server

from .arm_machine import ArmMachine
from .cards import Card
from .chip_trace import ChipTrace
from .kit import Kit, Panel
from .machine import Failed


class _TracedPanel(Panel):
    def __init__(self, trace: ChipTrace) -> None:
        self._trace, self.glass = trace, trace.glass

    def _catch_up(self) -> None:
        self._trace.catch_up()


class ArmKit(Kit):
    """Switches the unit on. Leaving its `with` cuts its power."""

    unit: ArmMachine

    def __init__(self, card: Card, board: Board, qemu: Path, hub: Server, folder: Path) -> None:
        self.board, self._hub_url, self._folder = board, hub.url, folder
        self.unit = ArmMachine(card, board.panel, qemu, hub.port, folder)
        self.trace = ChipTrace(self.unit.trace, board.panel)
        self.panel = _TracedPanel(self.trace)
        self.hold()  # QEMU has no pull-ups, so every key begins as if it were down

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            self.panel.glass.image().save(self._folder / "panel.png")
            if isinstance(error, Failed):
                log = self.unit.ask("journalctl -b -o short-monotonic")[1]
                (self._folder / "unit-journal.log").write_bytes(log)
        finally:
            self.unit.cut_power()
            self.unit.trace.unlink()  # it grows by megabytes a second

    def hold(self, *keys: str) -> None:
        down = {self.board.keys[key] for key in keys}
        self.unit.set_pins(set(self.board.keys.values()) - down, high=True)
        self.unit.set_pins(down, high=False)

    def tap(self, key: str, hold: bool = False) -> None:
        self.hold(key)
        self.unit.run(f"sleep {1.5 * HOLD_S if hold else 0.05}")
        self.hold()
        self.unit.run("sleep 0.5")

    def call(self, key: str, method: str, path: str, body: object = None) -> Any:
        client = HubClient(self._hub_url)
        try:
            status, answer = client.call(method, f"/api/v1/events{path}", body, key)
        finally:
            client.close()
        if status >= 400:
            raise Failed(f"The hub refused {method} {path}: {answer}")
        return answer
