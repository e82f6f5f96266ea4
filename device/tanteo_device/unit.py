"""A unit: it takes key presses, passes them to the screen on show, and gives a picture."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from random import Random
from typing import TYPE_CHECKING

from tanteo_rules import Json, State, Text
from tanteo_rules.play.verdict import Terms, Verdict, verdict
from tanteo_rules.words import LANGUAGES

from .calling import Caller
from .chess_keeper import ChessKeeper
from .drawing.canvas import HEIGHT, WIDTH, Canvas, to_image
from .drawing.names import fit_name
from .drawing.screen_saver import CONTRASTS, USUAL_BRIGHTNESS, ScreenSaver
from .keys.controls import Controls
from .keys.key_guard import KeyGuard
from .link import Link
from .opponent import Opponent
from .pressing import PressRouter
from .screens.home import home
from .screens.news import News, WarningPage
from .screens.parts.both_seats import with_name
from .screens.parts.passing import ask_to_pass
from .screens.parts.screen import Notice, Screen, always
from .screens.parts.status_line import status_wakes_at
from .screens.stack import Opened, ScreenStack
from .stored.journal import Journal
from .stored.storage import Card
from .stored.unit_state import UnitState
from .table import Table
from .view import View
from .words import translate

if TYPE_CHECKING:
    from PIL import Image

_NOTICE_S = 2.5
_HOLD_FRAME_S = 0.05
_OWNER_ROOM = 44


class Unit:
    """Takes time as an argument and does no I/O but through its card.

    What lies underneath, the `home` screen, follows from what is stored. Menus are opened over it.
    """

    def __init__(self, card: Card, random: Random, board: str = "", language: str = "en") -> None:
        self.random = random
        self.now = 0.0
        self.stored = UnitState(Journal(card), random, board, lambda: self.now)
        self.link = Link(self.stored, random, self._health)
        self.chess = ChessKeeper(self.stored, self.link, lambda: self.last_rival)
        self.table = Table(self.stored, self.link, self.say)
        self.controls = Controls()
        self.guard = KeyGuard()
        self.saver = ScreenSaver()
        self.caller = Caller()
        self.has_buzzer = False
        self.has_hub = False
        self.low_voltage = False
        self.can_switch_off = False
        self.switched_off = False
        self.in_private = False  # a shared unit has been passed to the player in focus
        self.has_owner = False  # its keys and screens are that player's, and not the table's
        self._default_language = language
        self.last_home = Screen(self)  # `home`, as it was when last asked for
        self._home_is: tuple[object, tuple[str, ...], object] = None, (), None
        self._over = ScreenStack()
        self._warning: WarningPage | None = None
        self.notice: Notice | None = None
        self._opponent = Opponent(self.stored, self.link)
        self._keys = PressRouter(self, self._over)
        self._news = News(self)
        if self.stored.lost_records and self.stored.game:
            self.warn(
                self.say("The card was damaged, and a press may be missing. Check the figures")
            )

    @property
    def language(self) -> str:
        chosen = self.stored.settings.get("language")
        return chosen if isinstance(chosen, str) and chosen in LANGUAGES else self._default_language

    @property
    def brightness(self) -> int:
        chosen = self.stored.settings.get("brightness")
        return chosen if type(chosen) is int and 1 <= chosen <= len(CONTRASTS) else USUAL_BRIGHTNESS

    @property
    def turned(self) -> bool:
        """Whether the unit lies the other way up, keys included."""
        return bool(self.stored.settings.get("turned"))

    @property
    def is_muted(self) -> bool:
        return bool(self.stored.settings.get("muted"))

    @property
    def is_buzzing(self) -> bool:
        return self.caller.is_pulsing(self.now) and not self.is_muted

    @property
    def contrast(self) -> int:
        return self.saver.contrast(self.now, self.last_home.is_watched, self.brightness)

    @property
    def peeking(self) -> bool:
        return self.now >= self.controls.peeks_at and (self.in_private or not self.stored.holds_two)

    @property
    def hold_share(self) -> float:
        """How far OK is towards confirming what the screen asks."""
        return self._keys.hold_share

    @property
    def rival(self) -> State | None:
        return self._opponent.state

    @property
    def last_rival(self) -> State | None:
        return self._opponent.last_state

    @property
    def verdict(self) -> Verdict:
        """How the match on the screen stands. A game of the unit's own has its ruleset's terms."""
        seat, own = self.stored.seat, self.stored.local
        view = View(best_of=own.terms.best_of) if own else self.stored.view
        assert seat is not None
        best_of = view.best_of or seat.ruleset.tournament.best_of
        terms = Terms(best_of, may_draw=not (view.no_draws or view.cut))
        return verdict(seat, self.last_rival, terms)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the players whose seats the unit holds, and then of the others."""
        own, view = self.stored.local, self.stored.view
        if self.stored.is_larger:
            return self.table.names_held_first
        if own is None:
            return view.player, view.opponent
        if own.origin and len(own.origin.names) > 1:
            return own.origin.names[0], own.origin.names[1]
        if len(own.seats) == 1:
            return self.say("You"), self.say("Rival")
        return self.say("Player {number}", number=1), self.say("Player {number}", number=2)

    def turn_to(self, seat: int | None) -> None:
        """On a shared unit: whose the next keys and screens are, or None for the table's."""
        if self.stored.is_larger:
            self.has_owner = False
            return  # there the focus is a cursor, which only the players move
        self.in_private &= seat == self.stored.focus
        self.stored.focus, self.has_owner = seat or 0, seat is not None

    @property
    def home(self) -> Screen:
        stored = self.stored
        kind = home(stored)
        if (kind, stored.tickets, stored.local) != self._home_is:
            self.turn_to(None)
            stored.focus = 0
            _, tickets, local = self._home_is
            self.last_home, self._home_is = kind(self), (kind, stored.tickets, stored.local)
            if set(stored.tickets) < set(tickets) and stored.local is local:
                self._over.close_with_match()
            else:
                self._over.clear()
            self.last_home.enter()
        return self.last_home

    @property
    def screen(self) -> Screen:
        under = self.home
        if self._warning and not self._warning.read:
            return self._warning
        return self._over.top or under

    def say(self, words: str | Text, **values: Hashable) -> str:
        if isinstance(words, Text):
            return words.say(self.language)
        return translate(self.language, words, **values)

    def open(self, screen: Screen) -> None:
        """Over the home screen that is called for now."""
        if self.home is not screen:
            self._over.append(Opened(screen, self.stored.focus if self.has_owner else None))

    def close(self) -> None:
        del self._over[-1:]
        self._turn_to_top()

    def go_home(self) -> None:
        """To the game. On a shared unit that is a player's own screen, if one was open."""
        self._over.close_to_game()
        self._turn_to_top()

    def go_to_table(self) -> None:
        """To the game's screen for everyone."""
        self._over.clear()
        self.turn_to(None)

    def _turn_to_top(self) -> None:
        if self._over:
            self.turn_to(self._over[-1].owner)

    def warn(self, text: str) -> None:
        """Show this over everything, whatever the hub says, until a key dismisses it."""
        self._warning = WarningPage(self, text)

    def notify(
        self,
        words: str,
        seconds: float = _NOTICE_S,
        secret: str = "",
        holds: Callable[[], bool] = always,
    ) -> None:
        """A few words that block no key. They go early if they no longer hold."""
        self.notice = Notice(words, self.now + seconds, secret, self.stored.focus, holds)

    def act(self, action: Json) -> bool:
        """Play an action, or tell the player why not."""
        if refusal := self.stored.act(action):
            self.notify(with_name(self, refusal.message(self.language)))
        return refusal is None

    def contact(self, key: str, closed: bool, now: float) -> None:
        self.now = now
        self.saver.start(now)
        self._keys.contact(key, closed)

    def tick(self, now: float) -> None:
        self.now = now
        self.saver.start(now)
        self._keys.tick()
        if self.notice and (now >= self.notice.ends_at or not self.notice.holds()):
            self.notice = None
        if self.screen is not self.last_home:
            self._close_finished()
        if self.has_owner:
            self._guard_secrets()
        self.chess.tick(now)
        self._news.tell()

    def _close_finished(self) -> None:
        self._over.close_stale()
        if (top := self._over.top) and self.now >= top.closes_at():
            self.close()
            if not top.unasked:
                self.guard.note_timeout(self.now)
        self._turn_to_top()

    def _guard_secrets(self) -> None:
        """A player's turn with a shared unit lasts until both are on the screen again."""
        on_its_screen = self._keys.tapped is self.screen
        if not self._over:
            self.turn_to(None)
        elif not self.in_private and self.now >= self.controls.peeks_at and on_its_screen:
            notice = self.notice if self.secret_notice else None
            if ask_to_pass(self, notice and (notice.words, notice.secret)):
                self.notice = None

    @property
    def secret_notice(self) -> str:
        notice = self.notice
        return notice.secret if notice and notice.seat == self.stored.focus else ""

    @property
    def _closes_at(self) -> float:
        return self._over[-1].screen.closes_at() if self._over else math.inf

    @property
    def wakes_at(self) -> float:
        """When the picture or the controls next change by themselves."""
        screen = self.screen
        holding = self.controls.is_down("ok") and screen.question is not None
        peeks_at = self.controls.peeks_at
        return min(
            self.controls.wakes_at,
            peeks_at if peeks_at > self.now else math.inf,
            self.saver.wakes_at(self.now, self.last_home.is_watched),
            self._news.wakes_at,
            self.caller.wakes_at(self.now),
            self._closes_at,
            screen.wakes_at(),
            status_wakes_at(self),
            self.chess.wakes_at(self.now),
            self.notice.ends_at if self.notice else math.inf,
            self.now + _HOLD_FRAME_S if holding else math.inf,
        )

    def draw(self) -> Canvas:
        screen = self.screen
        canvas = Canvas("" if screen.unasked or screen.is_for_all else self._owner)
        screen.draw(canvas)
        if notice := self.notice:
            canvas.notice((self.peeking and self.secret_notice) or notice.words)
        return canvas

    @property
    def _owner(self) -> str:
        """A table's unit that holds one seat must say whose, since both players can reach it."""
        stored = self.stored
        if stored.is_larger:
            if self.table.is_shared and self._over and self.last_home.is_game:
                return self.table.short_names(_OWNER_ROOM)[self.table.side]
            return ""
        has_one = stored.view.on_table and len(stored.view.tickets) == 1 and not stored.local
        if not (has_one or (self.has_owner and self._over)):
            return ""
        names = self.names
        return fit_name(names[stored.focus], _OWNER_ROOM, names[1 - stored.focus])

    def picture(self) -> int:
        """The pixels, as `sprite` lays them out."""
        canvas = self.draw()
        if self.caller.is_pulsing(self.now):
            canvas.box(0, 0, WIDTH, HEIGHT)
            return canvas.picture
        dark = self.saver.is_dark(self.now, self.last_home.is_watched)
        return 0 if dark else canvas.picture << self.saver.shift(self.now)

    def frame(self) -> Image.Image:
        return to_image(self.picture())

    def _health(self) -> Json:
        return {"low_voltage": self.low_voltage, "card_failing": self.stored.journal.failing}
