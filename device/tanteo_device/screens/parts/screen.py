"""What every screen is, and what it may ask of the unit that shows it."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Hashable
from functools import wraps
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from tanteo_rules import Json, Seat, State, Text
from tanteo_rules.play.verdict import Verdict

from ...calling import Caller
from ...chess_keeper import ChessKeeper
from ...drawing.canvas import Canvas
from ...drawing.screen_saver import ScreenSaver
from ...keys.controls import REPEATING, Press
from ...keys.key_guard import KeyGuard
from ...link import Link
from ...stored.unit_state import UnitState
from ...table import Table

_FORGOTTEN_S = 120.0  # a menu left open then closes, so that the score shows again
UNDO = "undo"
Effect = tuple[Hashable, ...] | None  # a seat, and what would be entered for it


def always() -> bool:
    return True


class Notice(NamedTuple):
    words: str
    ends_at: float
    secret: str  # shown instead, while the player peeks
    seat: int  # whose secret it is
    holds: Callable[[], bool]


class Host(Protocol):
    """`unit.Unit`, as its screens know it. The members are described there."""

    random: Random
    stored: UnitState
    link: Link
    saver: ScreenSaver
    caller: Caller
    chess: ChessKeeper
    table: Table
    guard: KeyGuard
    notice: Notice | None
    in_private: bool
    now: float
    has_buzzer: bool
    has_hub: bool
    low_voltage: bool
    can_switch_off: bool
    switched_off: bool

    @property
    def language(self) -> str: ...
    @property
    def brightness(self) -> int: ...
    @property
    def turned(self) -> bool: ...
    @property
    def is_muted(self) -> bool: ...
    @property
    def peeking(self) -> bool: ...
    @property
    def hold_share(self) -> float: ...
    @property
    def rival(self) -> State | None: ...
    @property
    def last_rival(self) -> State | None: ...
    @property
    def verdict(self) -> Verdict: ...
    @property
    def home(self) -> Screen: ...
    @property
    def screen(self) -> Screen: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    def turn_to(self, seat: int | None) -> None: ...
    def say(self, words: str | Text, **values: Hashable) -> str: ...
    def open(self, screen: Screen) -> None: ...
    def close(self) -> None: ...
    def go_home(self) -> None: ...
    def go_to_table(self) -> None: ...
    def notify(
        self, words: str, seconds: float = ..., secret: str = ..., holds: Callable[[], bool] = ...
    ) -> None: ...
    def act(self, action: Json) -> bool: ...


def from_unit(path: str) -> Any:
    """A screen's short name for something of the unit's, which is looked up each time."""
    return property(attrgetter(f"unit.{path}"))


class Screen:
    seat: Seat = from_unit("stored.seat")  # a judge's correction folds a new one
    is_game = False  # a score is on it
    is_own_game = False  # it is one player's game screen, over a shared unit's screen for two
    counts_blind = False  # players tap up and down here without looking
    unasked = False  # it opened by itself
    is_for_all = False  # it is no one player's, so it does not bear the name of the one in focus
    outlasts_a_match = False  # it stays open when a finished match leaves the unit
    stays = False  # it does not close by itself
    is_choosing = False  # it shows secrets openly, so on a shared unit it is passed over first
    repeating: Collection[str] = REPEATING  # the keys that repeat while they are kept down

    def __init__(self, unit: Host) -> None:
        self.unit = unit
        self.say = unit.say
        self.holds: Callable[[], bool] = always  # it closes once what it says is no longer so
        self.worked_out: dict[object, tuple[State, object, Any]] = {}

    @property
    def question(self) -> Hashable:
        """What a hold of OK would confirm, or None. A hold counts only if this stays the same."""
        return None

    def effect_of(self, key: str) -> Effect:
        """What the key would enter, or None if it only looks. `KeyGuard` compares these."""
        question = self.question if key == "ok" else None
        return None if question is None else self.for_this_seat(question)

    def for_this_seat(self, *what: Hashable) -> Effect:
        stored = self.unit.stored
        seat = (stored.local, stored.focus) if stored.local else stored.ticket
        return seat, *what

    @property
    def is_watched(self) -> bool:
        """Whether a home screen is read without being touched, and so does not go dark."""
        return self.is_game

    @property
    def yields(self) -> bool:
        """Whether it lets the taps of a player who is not looking through to the game."""
        return self.unasked

    @property
    def points_left(self) -> bool:
        """Whether a game's screen may still have something to score. It tells no secret."""
        return False

    @property
    def ok_is_free(self) -> bool:
        """Whether a game's screen can spare OK for a chess clock. Its job then goes to the menu."""
        return False

    @property
    def ok_does(self) -> str:
        """That job, in words."""
        return ""

    def aside(self, room: int) -> str:
        """What a game's screen has to say beside its figure, in half of a shared unit's foot."""
        return ""

    @property
    def just_counted(self) -> str:
        """How far its figure has moved, in the taps that are going on."""
        return ""

    def of_seat(self, seat: int) -> Screen:
        """A seat's own game screen, which on a unit for one is this very one."""
        return self

    def enter(self) -> None:
        """A home screen may open something over itself."""

    def press(self, press: Press) -> None:
        """Keys do nothing unless a screen says so."""

    def draw(self, canvas: Canvas) -> None:
        """The screen is dark unless it draws."""

    def wakes_at(self) -> float:
        return math.inf

    def closes_at(self) -> float:
        return math.inf if self.stays else self.unit.saver.woken_at + _FORGOTTEN_S


S = TypeVar("S", bound=Screen)
T = TypeVar("T")


def once_a_state(method: Callable[[S], T]) -> Callable[[S], T]:
    """For what follows from the seat, the language and a peek alone.

    One press asks a screen for its rows three times: for its question, its key and its picture.
    """

    @wraps(method)
    def remembering(screen: S) -> T:
        state, shown = screen.seat.state, (screen.unit.language, screen.unit.peeking)
        found = screen.worked_out.get(method)
        if found is None or found[0] is not state or found[1] != shown:
            found = screen.worked_out[method] = state, shown, method(screen)
        answer: T = found[2]
        return answer

    return remembering
