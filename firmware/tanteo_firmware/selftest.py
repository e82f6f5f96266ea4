"""`tanteo-unit selftest`: tries each key, the panel and any buzzer, and says what to mend."""

import queue
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

from gpiozero import Buzzer

from tanteo_device.drawing.canvas import FOOT, HEIGHT, LINE, TOP, WIDTH, Canvas

from .board import Board, HardwareError
from .buttons import Buttons, claim
from .panel import Panel
from .supply import Supply
from .words import translate

# All but the pins of the HAT's memory, I²C, SPI and the console.
_WATCHED = (4, 5, 6, 12, 13, *range(16, 28))
_SETTLE_S = 0.1
_BEEP_S = 0.25
_READING = 2  # a fault stays for this many waits, which must be less than the service's watchdog
SIGNS = {"up": "▲", "down": "▼", "left": "◀", "right": "▶", "ok": "OK", "back": "↶", "menu": "≡"}


class Selftest:
    """Spare pins are watched too, so a key on the wrong one is found and named.

    `say` gets each step in full, for a terminal or a log. The panel tells it in `language`.
    """

    def __init__(
        self,
        board: Board,
        patience_s: float,
        say: Callable[[str], None],
        pins: Any = None,
        bus: Any = None,
        language: str = "en",
    ) -> None:
        self._board, self._patience_s, self._say = board, patience_s, say
        self._pins, self._bus, self._language = pins, bus, language
        self._panel: Panel | None = None
        self._pressed: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._found: dict[int, str] = {}
        self._faults: list[str] = []

    def run(self, supply: Supply) -> bool:
        """Whether all is well."""
        self._say(f"Testing {self._board.name}.")
        with ExitStack() as stack:
            try:
                panel = Panel(self._board.panel, self._pins, self._bus)
                self._panel = stack.enter_context(closing(panel))
            except HardwareError as error:
                self._fault(str(error), "")
            stuck = self._still_down(self._watch(stack))
            for key, pin in self._board.keys.items():
                if pin in stuck:
                    self._fault(
                        f"{key} (GPIO {pin}) is always down. Look for a short to ground.",
                        self._word(
                            "{key} is always down: look for a short on GPIO {pin}",
                            key=SIGNS[key],
                            pin=pin,
                        ),
                    )
                else:
                    self._try_key(key, pin)
            if self._panel:
                self._try_panel(self._panel)
            if self._board.buzzer is not None:
                self._try_buzzer(self._board.buzzer)
            self._try_supply(supply)
            self._say(f"Things to mend: {len(self._faults)}." if self._faults else "All is well.")
            if self._panel:
                self._show_verdict()
        return not self._faults

    def _word(self, english: str, **values: object) -> str:
        return translate(self._language, english, **values)

    def _fault(self, advice: str, on_panel: str) -> None:
        self._faults.append(on_panel)
        self._say(f"MEND  {advice}")

    def _show(self, words: str, title: str = "") -> None:
        if self._panel:
            canvas = Canvas()
            canvas.centred(TOP, title or self._word("Self-test"), bold=True)
            canvas.paragraph(TOP + LINE, FOOT, words)
            self._panel.show(canvas.picture)

    def _show_verdict(self) -> None:
        for number, fault in enumerate(self._faults, 1):
            self._show(
                fault,
                self._word("To mend: {number} of {all}", number=number, all=len(self._faults)),
            )
            self._ask(
                f"The panel shows fault {number}. Any key goes on.", _READING * self._patience_s
            )
        if not self._faults:
            self._show(self._word("All is well"))
            self._ask("Any key ends the test.")

    def _try_supply(self, supply: Supply) -> None:
        if supply.is_low(time.monotonic()):
            self._fault(
                "The voltage is low. Use a stronger supply or a shorter, thicker cable.",
                self._word("Low voltage: change the supply or cable"),
            )
        elif supply.measured:
            self._say("ok    The supply raises no alarm.")
        else:
            self._say(
                "note  This board cannot sense its voltage, and no Zero can. "
                "A weak supply will go unnoticed."
            )

    def _still_down(self, keys: Buttons) -> set[int]:
        """The pins of the keys that are stuck, once those that began the test are let go."""
        gives_up_at = time.monotonic() + self._patience_s
        if keys.down():
            self._show(self._word("Let go of the keys"))
            self._say("Let go of the keys.")
        while keys.down() and time.monotonic() < gives_up_at:
            time.sleep(min(_SETTLE_S, self._patience_s))
        self._forget_bounces()
        return {int(pin) for pin in keys.down()}

    def _watch(self, stack: ExitStack) -> Buttons:
        """Listens to every pin that a key could be on. Returns the profile's own."""

        def contact(pin: str, closed: bool) -> None:
            if closed:
                self._pressed.put(int(pin))

        own = {str(pin): pin for pin in self._board.keys.values()}
        keys = stack.enter_context(closing(Buttons(own, contact, self._pins)))
        for pin in set(_WATCHED) - {*own.values(), *self._board.panel.pins, self._board.buzzer}:
            with suppress(HardwareError):  # something else has it, so no key is on it
                stack.enter_context(closing(Buttons({str(pin): pin}, contact, self._pins)))
        return keys

    def _ask(self, question: str, wait_s: float = 0) -> int | None:
        self._say(question)
        try:
            heard = self._pressed.get(timeout=wait_s or self._patience_s)
        except queue.Empty:
            return None
        self._forget_bounces()
        return heard

    def _forget_bounces(self) -> None:
        """Before the panel asks anything more, so that the quickest answer to it counts."""
        time.sleep(min(_SETTLE_S, self._patience_s / 10))
        while not self._pressed.empty():
            self._pressed.get()

    def _try_key(self, key: str, pin: int) -> None:
        sign = SIGNS[key]
        self._show(self._word("Press {key}", key=sign))
        heard = self._ask(f"Press {key}.")
        gives_up_at = time.monotonic() + self._patience_s
        # An earlier key may bounce as it is let go.
        while heard in self._found and time.monotonic() < gives_up_at:
            heard = self._ask(f"That was {self._found[heard]}. Press {key}.")
        if heard is None or heard in self._found:
            self._fault(
                f"{key} did nothing. Its switch must join GPIO {pin} to ground.",
                self._word(
                    "{key} did nothing: check its wires, to GPIO {pin} and ground",
                    key=sign,
                    pin=pin,
                ),
            )
            return
        self._found[heard] = key
        if heard == pin:
            self._say(f"ok    {key} is on GPIO {pin}.")
        else:
            self._fault(
                f"{key} is on GPIO {heard}, not {pin}. Move its wire, or copy the profile "
                f"and put `{key} = {heard}` under [keys].",
                self._word(
                    "{key} is on GPIO {heard}: move its wire to GPIO {pin}",
                    key=sign,
                    heard=heard,
                    pin=pin,
                ),
            )

    def _try_panel(self, panel: Panel) -> None:
        """SPI carries nothing back, so only the builder's eyes can check the picture."""
        canvas = Canvas()
        canvas.frame(0, 0, WIDTH, HEIGHT)
        for row in range(14):
            canvas.box(WIDTH // 2 - 1 - row, 6 + row, 2 + 2 * row, 1)
        canvas.box(WIDTH // 2 - 5, 20, 10, 22)
        canvas.centred(FOOT - 4, self._word("Press the key it points to"))
        panel.show(canvas.picture)
        wiring = self._board.panel
        heard = self._ask(
            "The panel should show an arrow in a frame with four sides. "
            "Press the key that it points to, or back if it looks wrong."
        )
        answer = None if heard is None else self._found.get(heard)
        if panel.failing:
            self._fault(
                "The panel has stopped answering. Look for a loose wire.",
                self._word("The panel does not answer: check its wires"),
            )
        elif answer == "up":
            self._say("ok    The panel is whole and the right way up.")
        elif answer == "down":
            rotate = 2 - wiring.rotate
            self._fault(
                f"The panel is upside down. Put `rotate = {rotate}` in [panel].",
                self._word(
                    "The panel is upside down: put rotate = {rotate} in its profile", rotate=rotate
                ),
            )
        else:
            self._fault(
                "The picture was not confirmed. If it is dark, check power, DC and reset. If it is "
                f"shifted or speckled, the driver may not be {wiring.driver}, "
                "or speed_hz too high.",
                self._word("The picture was not confirmed: check board in tanteo.txt"),
            )

    def _try_buzzer(self, pin: int) -> None:
        """It is optional, so only the builder's word that it is silent is a fault."""
        check_wires = self._word("No beep: check its wires, to GPIO {pin} and ground", pin=pin)
        try:
            buzzer = claim(Buzzer, pin, self._pins)
        except HardwareError as error:
            self._fault(str(error), check_wires)
            return
        with closing(buzzer):
            buzzer.beep(_BEEP_S, _BEEP_S)
            self._show(self._word("Does it beep?\n▲ yes · ▼ no\nOK: it has no buzzer"))
            heard = self._ask("Press up if it beeps, down if not, or ok if it has no buzzer.")
            buzzer.off()
        answer = None if heard is None else self._found.get(heard)
        if answer == "up":
            self._say(f"ok    The buzzer is on GPIO {pin}.")
        elif answer == "down":
            self._fault(
                f"The buzzer is silent. Its + goes to GPIO {pin} and its - to ground. "
                "It must be an active one, which sounds on a steady 3 V.",
                check_wires,
            )
        else:
            self._say("note  No buzzer was heard. The panel will still flash.")
