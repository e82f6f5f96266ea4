"""QEMU's model of the Zero 2's chip, started from a card's own kernel, initramfs and command line.

Its pins are set from outside, through QEMU's test port. What it sends to the panel is read from
QEMU's trace. Its only network is an adaptor on USB, which leads to one port of this computer.
"""

import os
import socket
from collections.abc import Iterable
from pathlib import Path

from tanteo_device.http import DEFAULT_PORT
from tanteo_firmware.board import Wiring

from .cards import Card
from .chip_trace import EVENTS, GPCLR, GPSET
from .device_tree import write_device_tree
from .machine import Failed, Machine

HUB = "10.0.2.100"
_PINS_AT = 0x3F200000
_CARD_BYTES = 4 * 2**30  # QEMU takes only a power of two
# As guest/rig does, but typed into systemd's own shell, so that the card needs nothing added.
_TAKE_ORDERS = (
    b"stty raw -echo; set +m; printf '\\nready\\n'; while read -r order; do"
    b' (eval "$order") </dev/null >/run/rig.out 2>&1; echo "$? $(base64 -w0 /run/rig.out)"; done\n'
)


def _qemu_in(system: Path) -> list[str | Path]:
    """Runs the QEMU that is unpacked in this folder, with the libraries that came with it."""
    (loader,) = system.glob("usr/lib/*/ld-linux-*")
    return [loader, "--library-path", loader.parent, system / "usr/bin/qemu-system-aarch64"]


class ArmMachine(Machine):
    def __init__(
        self, card: Card, panel: Wiring, system: Path, hub_port: int, folder: Path
    ) -> None:
        self.role = "unit"
        self.trace = folder / "unit-trace.log"
        self.trace.write_text("")
        os.truncate(card.path, _CARD_BYTES)
        write_device_tree(card, tree := card.path.with_suffix(".dtb"))
        kernel, initramfs, words = card.unpack_kernel()
        words = words.replace("console=serial0", "console=ttyS1")
        to_hub = f"tcp:{HUB}:{DEFAULT_PORT}-cmd:socat - TCP:127.0.0.1:{hub_port}"
        orders, their_orders = socket.socketpair()
        pins, their_pins = socket.socketpair()
        options = [
            ("-machine", "raspi3ap"),
            ("-kernel", kernel),
            ("-initrd", initramfs),
            ("-dtb", tree),
            ("-append", f"{words} systemd.debug_shell=ttyAMA0 modules_load=edges net.ifnames=0"),
            ("-drive", f"file={card.path},format=raw,if=sd"),
            ("-netdev", f"user,id=cable,restrict=on,ipv6=off,guestfwd={to_hub}"),
            ("-device", "usb-net,netdev=cable"),
            ("-chardev", f"socket,id=orders,fd={their_orders.fileno()}"),
            ("-serial", "chardev:orders"),
            ("-serial", f"file:{folder}/unit-console.log"),
            ("-chardev", f"socket,id=pins,fd={their_pins.fileno()}"),
            ("-object", "qtest,id=test,chardev=pins,log=none"),
            ("-D", self.trace),
            *(("-trace", event) for event in EVENTS),
        ]
        if panel.bus == "i2c":  # something has to answer at its address, and this takes any bytes
            stand_in = f"at24c-eeprom,bus=i2c-bus.{panel.port},address={panel.address},rom-size=256"
            options.append(("-device", stand_in))
        with orders, their_orders, pins, their_pins:
            self._switch_on(_qemu_in(system), options, orders, [their_orders, their_pins])
            self._pins = pins.makefile("rwb")

    def set_pins(self, pins: Iterable[int], high: bool) -> None:
        """In QEMU, the registers that set an output's level set an input's too."""
        register = _PINS_AT + (GPSET if high else GPCLR)
        self._pins.write(f"writel {register} {sum(1 << pin for pin in pins)}\n".encode())
        self._pins.flush()
        if self._pins.readline() != b"OK\n":
            raise Failed("QEMU did not set the pins.")

    def take_address(self) -> None:
        """NetworkManager gives QEMU's adaptor only a link-local one."""
        self.run("ip address add 10.0.2.15/24 dev usb0")

    def _greet(self) -> None:
        self._read_to(b"# ")
        self._line.write(_TAKE_ORDERS)
        self._line.flush()
        self._read_to(b"\nready\n")

    def _read_to(self, end: bytes) -> None:
        heard = b""
        while not heard.endswith(end):
            try:
                byte = self._line.read(1)
            except OSError:
                byte = b""
            if not byte:
                raise Failed("The unit does not start. See its console's log.")
            heard += byte

    def cut_power(self) -> None:
        super().cut_power()
        self._pins.close()
