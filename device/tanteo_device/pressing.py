"""Takes a key's contact to the screen that it is meant for, or holds it back and says why."""

import math
from collections.abc import Hashable
from typing import Protocol

from .keys.controls import KEYS, PEEK, REPEATING, Controls, Press
from .screens.parts.both_seats import steps_made, tell_latest
from .screens.parts.chess import press_chess_clock
from .screens.parts.screen import UNDO, Effect, Host, Screen
from .screens.parts.widgets import OK
from .screens.stack import ScreenStack

_PRIVATE_S = 8.0  # a shared unit that has lain for so long may be in the other player's hands
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class _Pressed(Host, Protocol):
    """What a press needs of `unit.Unit`, beyond what its screens know."""

    controls: Controls
    last_home: Screen
    has_owner: bool

    @property
    def secret_notice(self) -> str: ...


class PressRouter:
    def __init__(self, unit: _Pressed, over: ScreenStack) -> None:
        self._unit = unit
        self._over = over
        self.tapped: Screen | None = None  # the screen on which the latest key went down
        self._asked: Hashable = None  # the question of that screen, as the key went down
        self._down_as: dict[str, str] = {}
        self._handled_at = -math.inf

    @property
    def hold_share(self) -> float:
        unit, screen = self._unit, self.tapped
        asks = screen is unit.screen and self._asked is not None and screen.question == self._asked
        return unit.controls.hold_share("ok", unit.now) if asks else 0

    def contact(self, key: str, closed: bool) -> None:
        unit = self._unit
        controls, now = unit.controls, unit.now
        controls.repeating = unit.last_home.repeating if not self._over else REPEATING
        if closed and now >= self._handled_at + _PRIVATE_S and not controls.is_down(PEEK):
            unit.in_private = False
        self._handled_at = now
        if closed:
            # Kept until its release, or turning the unit would leave a key down for ever.
            self._down_as[key] = _OPPOSITE.get(key, key) if unit.turned else key
        for press in controls.contact(self._down_as.get(key, key), closed, now):
            self._press(press)
        if self._asked is not None:
            self._explain_short_hold()

    def tick(self) -> None:
        """A key that stays down repeats, or becomes a hold."""
        for press in self._unit.controls.tick(self._unit.now):
            self._press(press)
        if self._asked is not None:
            self._explain_short_hold()

    def _press(self, press: Press) -> None:
        unit = self._unit
        screen = unit.screen
        dark = unit.saver.is_dark(unit.now, unit.last_home.is_watched)
        unit.saver.touch(unit.now)
        unit.caller.stop()
        if press.kind == "tap":
            self.tapped = None if dark else screen
            self._asked = screen.question if press.key == "ok" else None
            if not (unit.notice and unit.notice.secret and press.key == PEEK):
                unit.notice = None
        elif press.kind == "hold":
            unit.guard.note_hold()
        # A key that opened a screen, and stays down, must not confirm what that screen asks.
        if screen is not self.tapped:
            return
        if press.kind == "hold" and press.key == "ok":
            asked, self._asked = self._asked, None
            if screen.question != asked:
                if asked is not None:
                    unit.notify(unit.say("That has just changed: check it and hold again"))
                return
        if press.kind == "tap" and self._holds_back(press.key):
            self.tapped = self._asked = None
        else:
            self._pass_on(press)
        if press.kind != "repeat":
            shown = unit.screen
            unit.guard.learn({key: self._effect_of(key, shown) for key in KEYS})

    def _holds_back(self, key: str) -> bool:
        unit, guard = self._unit, self._unit.guard
        effect = self._effect_of(key, unit.screen)
        is_told = effect is None and unit.screen.unasked  # the key only answers a page
        if guard.is_for_the_last_screen(key, unit.now) and effect:
            unit.notify(unit.say("▲ again ends the turn"))
        elif not is_told and guard.is_surprise(key, effect, unit.now):
            unit.notify(unit.say("New screen: press again"))
        elif effect and effect[-1] == UNDO and guard.is_one_too_many(unit.now):
            unit.notify(unit.say("To undo, wait and press ↶"))
        else:
            return False
        return True

    def _receiver_of(self, key: str, screen: Screen) -> Screen:
        """A tap goes through to the game if all that covers it came unasked and is short."""
        if not screen.unasked:
            return screen
        home = self._unit.last_home
        is_blind = key in home.repeating and home.counts_blind and not self._unit.has_owner
        return home if is_blind and self._over.yields else screen

    def _passes_the_clock(self, screen: Screen) -> bool:
        unit = self._unit
        return bool(unit.chess.allowed_s) and screen is unit.last_home and screen.ok_is_free

    def _effect_of(self, key: str, shown: Screen) -> Effect:
        screen = self._receiver_of(key, shown)
        if key == "ok" and self._passes_the_clock(screen):
            return screen.for_this_seat("chess")
        return screen.effect_of(key)

    def _pass_on(self, press: Press) -> None:
        unit = self._unit
        was_covered, made = unit.screen is not unit.last_home, steps_made(unit)
        screen = self._receiver_of(press.key, unit.screen)
        if screen is not unit.screen:
            unit.go_to_table()
            self.tapped = screen
        if press == OK and self._passes_the_clock(screen):
            press_chess_clock(unit)
        else:
            screen.press(press)
            if press == OK and screen.unasked and unit.chess.clock.ticking and not unit.notice:
                unit.notify(unit.say("The clock was not passed"))
        if unit.screen is not unit.last_home:
            self._over.close_stale()
        has_played = steps_made(unit) != made
        unit.guard.note_leaving(was_covered and not has_played, unit.now)
        if unit.stored.holds_two:
            self._after_shared_press(screen, has_added=steps_made(unit) > made)
        unit.chess.tick(unit.now)

    def _after_shared_press(self, pressed: Screen, has_added: bool) -> None:
        unit = self._unit
        if has_added and unit.screen.is_own_game and not unit.secret_notice:
            unit.in_private = False
            # Players score one after the other, each starting from the screen for two.
            if not (unit.last_home.counts_blind or pressed.is_own_game):
                unit.go_to_table()
                unit.guard.note_return("up", unit.now)
        if not self._over:
            if has_added and unit.last_home.is_game and not unit.notice:
                tell_latest(unit, unless_counted=pressed is unit.last_home)
            unit.turn_to(None)

    def _explain_short_hold(self) -> None:
        unit = self._unit
        if not unit.controls.is_down("ok"):
            self._asked = None
            if self.tapped is unit.screen:
                unit.notify(unit.say("Hold OK for a second"))
