"""What the game screens of victory points share: the turns, the end, and the two totals."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import cast

from tanteo_rules import State
from tanteo_rules.core.family import Move
from tanteo_rules.families.points_family import PointsState
from tanteo_rules.play.moves import checked, moves

from ...drawing import font, numerals
from ...drawing.canvas import FOOT, RIGHT, Canvas
from ...drawing.sprite import Sprite, drawn, in_a_row
from ...keys.controls import Press
from ..main_menu import move_item, open_menu
from ..parts.both_seats import behind, name_of, play_behind
from ..parts.chess import ok_is_the_clocks
from ..parts.passing import PassScreen
from ..parts.screen import UNDO, Effect, Host, Screen, from_unit
from ..parts.status_line import draw_status
from ..parts.undoing import undo_own
from ..parts.widgets import BACK, MENU, OK, RIGHT_KEY, STEP, Item, Menu
from ..report import open_report

MOST_ROWS = 4
TO_READ_S = 8.0
_WON = drawn("#### " * 7)
_OPEN = drawn("#### " + "#..# " * 5 + "####")
_MOST_PIPS = 4
_ROWS_AT = 42
_TOTAL_ROOM = 50
_NEXT_TURN = Move("next_turn", {"do": "next_turn"})

Row = tuple[str, Sprite | str]  # a name, and its figure


class PointsGameScreen(Screen, ABC):
    """The total, with a few rows beside it. A subclass takes its own keys and passes on others."""

    is_game = True
    mine: PointsState = from_unit("stored.seat.state")
    theirs: PointsState | None = from_unit("rival")

    @abstractmethod
    def scoring(self, turn: int = 0) -> Screen:
        """The ways to score in this turn, or in one gone by."""

    @abstractmethod
    def last_points(self) -> Screen:
        """The ways to score once the game has ended, which lead to the report."""

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    @property
    def is_over(self) -> bool:
        return self.unit.verdict.over

    @property
    def anyone_conceded(self) -> bool:
        rival = self.unit.last_rival
        return self.mine.conceded or bool(rival and rival.conceded)

    @property
    def points_left(self) -> bool:
        if self.anyone_conceded:
            return False
        scorable = (move.offer and not move.refusal for move in moves(self.seat).values())
        return not self.mine.ended or any(scorable)

    @property
    def ok_is_free(self) -> bool:
        return not self.is_over

    @property
    def ok_does(self) -> str:
        return self.say("Score")

    def effect_of(self, key: str) -> Effect:
        if key == "back":
            return self.for_this_seat(UNDO)
        ends_turn = key == "right" and not self.unit.stored.holds_two
        if ends_turn or (self.counts_blind and key in STEP):
            return self.for_this_seat(key, self.mine.turn)
        return None

    def press(self, press: Press) -> None:
        unit = self.unit
        if press == OK and self.is_over:
            self.finish()
        elif press == OK:
            unit.open(self.scoring())
        elif press == RIGHT_KEY and not unit.stored.holds_two:  # there, it opens a player's screen
            self.end_turn()
        elif press == BACK:
            undo_own(unit)
        elif press == MENU:
            open_menu(unit, self.menu_items)

    def end_turn(self) -> None:
        """A turn is the table's, so on a shared unit it ends for both seats."""
        turn = self.mine.turn
        if self._has_ended_alone:
            items = [self.ending_item()]
        elif turn < (self.seat.family.set_turns or 0) or self.is_over:
            self.next_turn()
            return
        else:
            items = self.after_usual_turns()
        self._open_for_the_table(self.say("End of turn {turn}", turn=turn), items)

    @property
    def _has_ended_alone(self) -> bool:
        """As on a shared unit whose power went between the two seats' endings."""
        stored = self.unit.stored
        return (
            stored.holds_two and self.mine.ended and stored.index not in behind(self.unit, _ended)
        )

    def _open_for_the_table(self, title: str, items: list[Item]) -> None:
        self.unit.turn_to(None)
        self.unit.open(Menu(self.unit, title, lambda: items))

    def next_turn(self) -> None:
        """Asks first, if it would put away points that a seat could still score."""
        game, say = self.unit.stored.game, self.say
        assert game is not None
        listed = {seat: checked(game.seats[seat], _NEXT_TURN) for seat in behind(self.unit, _turn)}
        if at_stake := [seat for seat, move in listed.items() if move.grave]:
            about = say("↶ to score it first")
            if self.unit.stored.holds_two:
                whose = name_of(self.unit, at_stake[0])
                about = (
                    say("Both can still score")
                    if at_stake[1:]
                    else say("{name} can score", name=whose)
                )
            item = move_item(self.unit, listed[at_stake[0]])._replace(about=about)
            self._open_for_the_table(say("Points left"), [item._replace(run=self._begin_turn)])
        else:
            self._begin_turn()

    def _begin_turn(self) -> None:
        if play_behind(self.unit, _turn, lambda seat: {"do": "next_turn"}):
            self.unit.go_home()
            self.remind()

    def remind(self) -> None:
        """Of what must be done on the table as a turn begins."""

    def after_usual_turns(self) -> list[Item]:
        return [self.ending_item()]

    def ending_item(self) -> Item:
        move = checked(self.seat, Move("end_game", {"do": "end_game"}))
        return move_item(self.unit, move)._replace(run=self._end_game)

    def _end_game(self) -> None:
        if play_behind(self.unit, _ended, lambda seat: {"do": "end_game"}):
            self.finish()

    def finish(self) -> None:
        unit = self.unit
        unit.go_to_table()
        if self.anyone_conceded or self.counts_blind:
            open_report(unit)
        elif unit.stored.holds_two:
            _pass_for_last_points(unit, 0)
        else:
            unit.open(self.last_points())

    def menu_items(self) -> list[Item]:
        return [self.ending_item(), Item("earlier", self.say("A forgotten point"), self._pick_turn)]

    def _pick_turn(self) -> None:
        unit, say = self.unit, self.say

        def item(turn: int) -> Item:
            ways = partial(unit.open, self.scoring(turn))
            return Item(f"turn:{turn}", say("Turn {turn}", turn=turn), ways)

        if items := [item(turn) for turn in range(self.mine.turn - 1, 0, -1)]:
            unit.open(Menu(unit, say("In which turn?"), lambda: items))
        else:
            unit.notify(say("This is the first turn"))

    def draw(self, canvas: Canvas) -> None:
        rival, say = self.theirs, self.say
        draw_status(self.unit, canvas, self._alarm())
        self.draw_points(canvas)
        theirs = f"vs {rival.vp}" if rival else ""
        if rival and rival.report:
            theirs += " ✓"
        if self.is_over:
            canvas.bar(f"{say('OK: finish')} · {theirs}" if theirs else say("OK: finish"))
            return
        turn = say("Turn {turn}", turn=self.mine.turn)
        left = canvas.text(0, FOOT, turn, bold=True) + 4
        left += canvas.text(left, FOOT, "" if self.unit.stored.holds_two else "▶")
        right = RIGHT - (canvas.text(RIGHT, FOOT, theirs, "right", bold=True) if theirs else 0)
        self.draw_foot(canvas, left, right)

    def draw_foot(self, canvas: Canvas, left: int, right: int) -> None:
        """In the room between the turn and the opponent's total."""
        if not (self.theirs or self.counts_blind or ok_is_the_clocks(self.unit)):
            canvas.text(right, FOOT, self.say("OK: score"), "right")

    def draw_points(self, canvas: Canvas) -> None:
        vp, rows = self.mine.vp, self.rows()[:MOST_ROWS]
        total = numerals.fitted(vp, _TOTAL_ROOM, numerals.TALL)
        left = max(_ROWS_AT, total.width + 3)
        canvas.stamp((left - 2) // 2, 14, total, "centre")
        for row, (name, figure) in enumerate(rows):
            y = 16 + 12 * row if len(rows) < MOST_ROWS else 14 + 10 * row
            if isinstance(figure, str):
                width = canvas.text(RIGHT, y, figure, "right")
            else:
                width = canvas.stamp(RIGHT, y, figure, "right")
            canvas.text(left, y, font.fit(name, RIGHT - left - width - 2))

    def _alarm(self) -> str:
        stored, say = self.unit.stored, self.say
        if self.mine.conceded:
            return say("Conceded")
        if (rival := self.unit.last_rival) and rival.conceded:
            return say("Rival conceded")
        for flag in reversed(stored.flags):
            if flag.get("kind") == "both_scored":
                return font.fit(
                    say("Both scored turn {turn}", turn=str(flag.get("turn"))), RIGHT - 4
                )
            if flag.get("kind") == "turns_differ":
                return say("Turns differ")
        return say("Rival reported") if rival and rival.report else ""


@lru_cache(64)
def against_cap(vp: int, cap: int) -> Sprite | str:
    """Pips where they are few, and otherwise figures."""
    return in_a_row([_WON] * vp + [_OPEN] * (cap - vp), 1) if cap <= _MOST_PIPS else f"{vp}/{cap}"


def _turn(state: State) -> int:
    return cast(PointsState, state).turn


def _ended(state: State) -> int:
    return cast(PointsState, state).ended


def _pass_for_last_points(unit: Host, seat: int) -> None:
    def open_list() -> None:
        screen = unit.home.of_seat(seat)
        if isinstance(screen, PointsGameScreen):
            unit.open(screen.last_points())

    unit.open(PassScreen(unit, seat, open_list, unit.say("for their last points")))


def pass_item(unit: Host, following: Screen | None = None) -> Item:
    """The first row of a list of last points. After the last list comes the report."""

    def go_on() -> None:
        unit.go_home()
        if following:
            unit.open(following)
        elif unit.stored.holds_two and unit.stored.focus == 0:
            _pass_for_last_points(unit, 1)
        else:
            open_report(unit)

    return Item("pass", unit.say("Score no more here"), go_on)


def clipped_words(unit: Host, vp: int, asked: int, cap: int) -> str:
    return unit.say("+{vp}, not +{asked}: its cap is {cap} VP", vp=vp, asked=asked, cap=cap)


def in_places_of(present: Iterable[Move], earlier: Iterable[Move]) -> list[Move | None]:
    """An earlier turn's ways to score, each in the row that it has in the present turn."""

    def row_of(move: Move) -> tuple[object, ...]:
        return move.action["do"], move.action.get("clause"), move.action.get("vp")

    by_row = {row_of(move): move for move in earlier}
    return [by_row.get(row_of(move)) for move in present]
