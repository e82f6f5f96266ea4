"""The screens that open by themselves: such as a new table, an announcement, time and warnings."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from ..drawing import font
from ..drawing.canvas import FOOT, MIDDLE, RIGHT, TOP, Canvas
from ..drawing.names import fit_name
from ..keys.controls import Press
from ..view import View
from .league.own_game import own_game_page
from .main_menu import count_for_both
from .parts.chess import halt_words, out_of_time, out_of_time_words
from .parts.company import draw_company
from .parts.screen import Host, Screen, always
from .parts.standing import FinalScreen
from .parts.status_line import draw_marks, draw_table_number, naming, obstacle_words
from .parts.table_words import FIRST, first_player_words
from .parts.time_called import TimeScreen, counted_words, is_slow, named_time_is_up, time_is_up
from .parts.widgets import RIGHT_KEY, Page

if TYPE_CHECKING:
    from .teams.news import BoardNews

_QUIET_S = 3.0  # a page waits for a pause in the player's tapping
_LONG_S = 8.0
_BLINK_S = 0.4


def _situation(view: View) -> object:
    return view.status, view.round, view.tickets, view.notice, view.outlook, view.final, view.pod


def _corrections(view: View) -> list[int]:
    return [len(view.corrections), *(len(other.corrections) for other in view.further)]


def _leavers(view: View) -> set[str]:
    """The players whose drop is news to someone who reads this unit."""
    gone = {other.name for other in view.others if other.dropped}
    if view.opponent_dropped:
        gone.add(view.opponent)
    if view.dropped and view.further:
        gone.add(view.player)
    return gone


class News:
    def __init__(self, unit: Host) -> None:
        self._unit = unit
        self._view = unit.stored.view
        self._tickets: tuple[str, ...] = ()
        self._own = unit.stored.local
        self._out_of_time: set[int] = set()
        self._alarms = False, False
        self._time_is_up = self._is_slow = self._was_ticking = self._was_playing = False
        self._obstacle: str | None = None
        self._pages: list[Screen] = []
        self._named_time_is_up = False
        self._boards: BoardNews | None = None

    @property
    def wakes_at(self) -> float:
        return min(self._pages_at, self._boards.wakes_at) if self._boards else self._pages_at

    @property
    def _pages_at(self) -> float:
        return self._unit.saver.touched_at + _QUIET_S if self._pages else math.inf

    def tell(self) -> None:
        unit, stored = self._unit, self._unit.stored
        if stored.view.tickets != self._tickets:
            before, self._tickets = self._tickets, stored.view.tickets
            self._seated(before)
        self._was_playing = unit.home.is_game
        if stored.local is not self._own:
            self._own_game_changed()
        if unit.chess.allowed_s:
            self._timed()
        if stored.view is not self._view:
            self._viewed()
        alarms = unit.low_voltage, stored.journal.failing
        if alarms != self._alarms:
            self._alarmed(*(now and not was for now, was in zip(alarms, self._alarms, strict=True)))
            self._alarms = alarms
        is_up = time_is_up(unit)
        if is_up and not self._time_is_up and unit.home.is_game:
            self._queue(TimeScreen(unit), partial(time_is_up, unit))
            self._call()
        self._time_is_up = is_up
        if unit.link.named_clock or self._named_time_is_up:
            self._named_timed()
        self._paced()
        if unit.link.obstacle != self._obstacle:
            self._obstacle = obstacle = unit.link.obstacle
            page = Page(unit, "⚠ " + unit.say("Warning"), obstacle_words(unit))
            self._queue(page, lambda: bool(obstacle) and unit.link.obstacle == obstacle)
        if self._pages and unit.now >= self._pages_at:
            self._show_pages()
        if unit.link.team_match and not self._boards:
            from .teams.news import BoardNews

            self._boards = BoardNews(unit, _QUIET_S)
        if self._boards:
            self._boards.tell()

    def _named_timed(self) -> None:
        unit, view, was_up = self._unit, self._unit.stored.view, self._named_time_is_up
        self._named_time_is_up = named_time_is_up(unit)
        if self._named_time_is_up and not was_up and view.player and not view.dropped:
            from .before_play import NamedTimeScreen

            self._queue(NamedTimeScreen(unit), partial(named_time_is_up, unit))
            self._call()

    def _call(self) -> None:
        self._unit.saver.wake(self._unit.now)
        self._unit.caller.call(self._unit.now)

    def _queue(self, page: Screen, holds: Callable[[], bool] = always) -> None:
        page.unasked, page.stays, page.holds = True, not self._unit.home.is_game, holds
        self._pages.append(page)

    def _show_pages(self) -> None:
        unit, pages, self._pages = self._unit, self._pages, []
        for page in reversed(pages):
            if page.holds():
                unit.saver.wake(unit.now)
                unit.open(page)

    def _paced(self) -> None:
        unit, was_slow = self._unit, self._is_slow
        self._is_slow = is_slow(unit)
        if self._is_slow and not was_slow and unit.link.pace:
            text = unit.say(
                "At this pace, time will be called before turn {turn} begins.",
                turn=unit.link.pace.turns,
            )
            self._queue(Page(unit, unit.say("Slow game"), text), partial(is_slow, unit))

    def _seated(self, before: tuple[str, ...]) -> None:
        unit, stored, view = self._unit, self._unit.stored, self._unit.stored.view
        if not view.tickets or view.result or stored.is_leaving:
            return
        is_same_table = bool(set(before) & set(view.tickets))
        has_begun = any(seat.log for seat in stored.ticketed) or self._clock_has_begun
        if not (is_same_table or has_begun or view.takes_walk_ups):  # those players are at it
            self._call()
        if stored.local:
            return
        if is_same_table:
            self._sharing_changed(view)
        elif not has_begun:
            unit.open(TableScreen(unit))
            if not self._was_playing:
                unit.guard.learn(None)  # its keys are new, and no habit can be misled

    def _own_game_changed(self) -> None:
        stored, before = self._unit.stored, self._own
        self._own = own = stored.local
        if stored.view.in_league and (page := own_game_page(self._unit, before)):
            self._queue(page, lambda: stored.local is own and not stored.offered)

    @property
    def _clock_has_begun(self) -> bool:
        chess = self._unit.chess
        return bool(chess.allowed_s and chess.clock.press)

    def _sharing_changed(self, view: View) -> None:
        unit, say = self._unit, self._unit.say
        names = view.holders
        text = "\n".join(fit_name(name, RIGHT, *names) for name in names)
        title = say("Counting for both") if view.second else say("Counting only for")
        if view.others and view.further:
            title = say("Counting for")
        unit.saver.wake(unit.now)
        unit.open(NewsPage(unit, title, text))

    def _timed(self) -> None:
        unit, before = self._unit, self._out_of_time
        self._out_of_time = out_of_time(unit)
        for seat in self._out_of_time - before if unit.home.is_game else ():
            self._call()
            unit.notify(out_of_time_words(unit, seat), _LONG_S, holds=partial(self._is_out, seat))
        clock = unit.chess.clock
        if self._was_ticking and clock.halt and unit.home.is_game and unit.screen is unit.home:
            unit.notify(halt_words(unit), holds=lambda: unit.chess.clock.halt == clock.halt)
        self._was_ticking = bool(clock.ticking)

    def _is_out(self, seat: int) -> bool:
        return seat in out_of_time(self._unit)

    def _while_same(self, *fields: str) -> Callable[[], bool]:
        """For words that are true while these fields of the view stay as they are."""
        read, stored = attrgetter(*fields), self._unit.stored
        now = read(stored.view)
        return lambda: read(stored.view) == now

    def _viewed(self) -> None:
        unit, before, view = self._unit, self._view, self._unit.stored.view
        self._view = view
        if _situation(view) != _situation(before):
            unit.saver.wake(unit.now)
        # The stored view outlasts a restart, so a final rank is news only once.
        if view.final and view.final != before.final:
            unit.go_home()
            unit.open(FinalScreen(unit))
        if view.ticket == before.ticket and before.judge_called and not view.judge_called:
            self._call_ended()
        if view.ticket == before.ticket and view.extra_turn > before.extra_turn:
            # So that the player who did not count it does not count it again.
            unit.saver.wake(unit.now)
            unit.notify(counted_words(unit), _LONG_S, holds=self._while_same("extra_turn"))
        said = view.event_id, view.announcement_id, view.announcement
        if view.announcement and said != (
            before.event_id,
            before.announcement_id,
            before.announcement,
        ):
            page = Page(unit, unit.say("Announcement"), view.announcement)
            self._queue(page, self._while_same("announcement_id", "announcement"))
            if view.announcement_id:  # whereas the hub's own standing notices have none
                self._call()
        self._floor_changed(before, view)
        if view.identify > before.identify and view.code == before.code:
            unit.saver.wake(unit.now)
            unit.open(IdentifyScreen(unit))
        if view.tickets == before.tickets:
            self._corrected(before, view)
        if view.too_late > before.too_late and view.code == before.code:
            text = unit.say(
                "Presses that came after their seat had moved: {count}. A judge can add them.",
                count=view.too_late - before.too_late,
            )
            self._queue(NewsPage(unit, unit.say("Not counted"), text))
        if view.counted_late > before.counted_late and view.code == before.code:
            count = view.counted_late - before.counted_late
            unit.saver.wake(unit.now)
            unit.notify(unit.say("Late presses now counted: {count}", count=count), _LONG_S)

    def _floor_changed(self, before: View, view: View) -> None:
        unit, say = self._unit, self._unit.say
        if view.result or unit.stored.local:
            return
        if view.round_paused and not before.round_paused:
            page = Page(unit, say("Pause"), say("The organiser has paused the round."))
            self._queue(page, self._while_same("round_paused"))
        elif before.round_paused and not view.round_paused and view.ticket == before.ticket:
            unit.saver.wake(unit.now)
            unit.notify(say("The round goes on"), _LONG_S, holds=self._while_same("round_paused"))
        known = _leavers(before) if view.tickets == before.tickets else set()
        for player in sorted(_leavers(view) - known):
            name = fit_name(player, RIGHT, *(other for other in view.seated if other != player))
            text = name + "\n" + say("has dropped. This match still needs a result.")
            self._queue(Page(unit, say("Dropped"), text), partial(self._has_left, player))

    def _has_left(self, player: str) -> bool:
        view = self._unit.stored.view
        return player in _leavers(view) and not view.result

    def _corrected(self, before: View, view: View) -> None:
        unit = self._unit
        for seat, (now, was) in enumerate(
            zip(_corrections(view), _corrections(before), strict=True)
        ):
            if now > was:
                whose = f"\n{fit_name(view.holders[seat], RIGHT - 4)}" if view.further else ""
                unit.notify(unit.say("A judge made a correction") + whose, _LONG_S)

    def _call_ended(self) -> None:
        unit, say = self._unit, self._unit.say
        holds = self._while_same("judge_called", "call_taken")
        if unit.stored.view.call_taken:
            taken = say("A judge has taken your call. If nobody comes, call again from ≡.")
            self._queue(Page(unit, "⚑ " + say("Judge"), taken), holds)
        else:
            unit.notify(say("No judge is called now"), _LONG_S, holds=holds)

    def _alarmed(self, low_voltage: bool, card_failing: bool) -> None:
        unit = self._unit
        if low_voltage:
            unit.notify(unit.say("⚡ Low power: change the battery or cable"), _LONG_S)
        elif card_failing:
            unit.notify(unit.say("⚠ The card cannot save: keep the power on"), _LONG_S)
        if low_voltage or card_failing:
            unit.saver.wake(unit.now)


class NewsPage(Page):
    """It must be seen, so it lets no tap through. Any key turns its pages."""

    unasked = any_key = True
    yields = False


class WarningPage(Page):
    """A warning at start. Any key turns its pages."""

    any_key = True

    def __init__(self, unit: Host, text: str) -> None:
        super().__init__(unit, "⚠ " + unit.say("Warning"), text)
        self.read = False

    def leave(self) -> None:
        self.read = True


class TableScreen(Screen):
    """Where to go, and against whom. A league's match has no place."""

    unasked = stays = True

    def press(self, press: Press) -> None:
        self.unit.close()
        if press == RIGHT_KEY and self.unit.stored.view.may_share:
            count_for_both(self.unit)

    def draw(self, canvas: Canvas) -> None:
        view, say = self.unit.stored.view, self.say
        room = draw_marks(self.unit, canvas)
        if view.in_league:
            canvas.text(0, TOP, say("Match begun"), bold=True, room=room)
            self._draw_league_players(canvas)
            canvas.bar(say("OK: begin"))
            return
        canvas.text(0, TOP, say("Round {number}", number=view.round), room=room)
        draw_table_number(self.unit, canvas, view.table)
        if view.others:
            canvas.centred(42, first_player_words(self.unit))
            canvas.bar(say("OK: me · ▶ all of us") if view.may_share else say("OK: begin"))
            return
        if view.on_table or view.second:
            room = (RIGHT - font.width(" vs ")) // 2 - 1
            first, second = view.player, view.opponent
            canvas.centred(
                42, f"{fit_name(first, room, second)} vs {fit_name(second, room, first)}"
            )
        else:
            canvas.centred(42, naming(self.unit, say("vs"), 1), bold=True)
        canvas.bar(say("OK: me · ▶ both of us") if view.may_share else say("OK: begin"))

    def _draw_league_players(self, canvas: Canvas) -> None:
        view = self.unit.stored.view
        names = view.seated
        if view.others:
            names = (FIRST + names[0], *names[1:])
        draw_company(canvas, names, 17, rows=3)


class IdentifyScreen(Screen):
    """The organiser is looking for this unit, so it blinks its code."""

    unasked = True

    def __init__(self, unit: Host) -> None:
        super().__init__(unit)
        self._began_at = unit.now

    def _blinks(self) -> int:
        return int(max(0, self.unit.now - self._began_at) / _BLINK_S)

    def closes_at(self) -> float:
        return self._began_at + _LONG_S

    def press(self, press: Press) -> None:
        self.unit.close()

    def wakes_at(self) -> float:
        return self._began_at + (self._blinks() + 1) * _BLINK_S + 0.001

    def draw(self, canvas: Canvas) -> None:
        view = self.unit.stored.view
        canvas.number(MIDDLE, 12, view.code, "medium")
        canvas.centred(FOOT - 8, fit_name(view.player, RIGHT - 4), bold=True)
        if self._blinks() % 2 == 0:
            canvas.box(0, 0, RIGHT, FOOT + 9)
