"""The screen after a report: how the table's result stands, and how to get it changed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tanteo_rules import Report
from tanteo_rules.play.reporting import Reporting

from ..drawing.canvas import FOOT, LINE, MIDDLE, Canvas
from ..keys.controls import Press
from .league.invitations import invitation_line, open_invitations
from .league.walk_up import open_walk_up
from .main_menu import open_boards, open_table_menu
from .parts.both_seats import in_focus
from .parts.screen import Host, Screen
from .parts.standing import outlook_text, standing_text
from .parts.status_line import draw_status
from .parts.widgets import MENU, OK, RIGHT_KEY, Item, Page
from .report import LAST_LINE, is_plain_draw, open_report, result_text, score_text, standing_result


class Shown(NamedTuple):
    score: Report | None
    lines: list[str]  # the first is bold
    foot: str
    ok: Callable[[], object]  # only ever opens another screen
    asks: bool = True  # the foot asks for something, so it is lit


def open_result_items(unit: Host) -> list[Item]:
    """For the menu, while the players' reports are all that there is."""
    return [
        Item("report", unit.say("Change the result"), partial(open_report, unit)),
        Item("withdraw", unit.say("Back to the game"), partial(_withdraw, unit), hold=True),
    ]


def _withdraw(unit: Host) -> None:
    game = unit.stored.game
    for index, seat in enumerate(game.seats if game else ()):
        with in_focus(unit, index):
            while seat.state.report and unit.act({"do": "undo"}):
                unit.notify(unit.say("Undone: {step}", step=unit.say("the report")))


def with_next_match(unit: Host, shown: Shown) -> Shown:
    """In a league, the foot leads to the next match.

    On a table's unit so does OK, since whoever presses it next is seldom of this match.
    """
    stored = unit.stored
    if not stored.view.in_league:
        return shown
    is_free = bool(stored.local) or not stored.view.is_unfinished
    if stored.view.on_table and is_free:
        foot = unit.say("OK: league match") if stored.local else unit.say("OK: next match")
        return shown._replace(foot=foot, ok=partial(open_walk_up, unit), asks=True)
    if (invitation := invitation_line(unit)) and (is_free or not shown.asks):
        return shown._replace(foot=invitation, asks=True)
    return shown


def draw_result(unit: Host, canvas: Canvas, shown: Shown) -> None:
    """Below the top line."""
    score, lines, foot, _, asks = shown
    if score and is_plain_draw(unit, score):
        _draw_a_draw(unit, canvas, small=len(lines) > 1)
    elif score:
        canvas.number(MIDDLE, 14, score_text(score), "small" if len(lines) > 1 else "medium")
    last = LAST_LINE if score else LAST_LINE - 3 - 4 * (3 - len(lines))
    for row, line in enumerate(lines):
        canvas.centred(last - (len(lines) - 1 - row) * LINE, line, bold=row == 0)
    if asks:
        canvas.bar(foot)
    else:
        canvas.centred(FOOT, foot)


def _draw_a_draw(unit: Host, canvas: Canvas, small: bool) -> None:
    if small:  # the small numerals have no letters
        canvas.centred(18, unit.say("DRAW"), bold=True)
    else:
        canvas.number(MIDDLE, 14, unit.say("DRAW"), "medium")


class ReportedScreen(Screen):
    @property
    def is_watched(self) -> bool:
        match = self.unit.link.team_match
        return match is not None and not match.done

    def press(self, press: Press) -> None:
        if press == MENU:
            open_table_menu(self.unit, self._items)
        elif press == OK:
            self.shown.ok()
        elif press == RIGHT_KEY and self.unit.stored.view.team:
            open_boards(self.unit)
        elif press == RIGHT_KEY:
            open_invitations(self.unit)

    @property
    def shown(self) -> Shown:
        shown, view = self._shown(), self.unit.stored.view
        if view.takes_walk_ups and view.status == "disputed":
            shown = shown._replace(lines=[self.say("Disputed: the desk decides")])
        elif view.takes_walk_ups and self._unsent and not (view.result or shown.asks):
            saved = self.say("It is saved, and is sent once the hub can be reached.")
            shown = shown._replace(ok=self._explains(saved))
        if view.team:
            from .teams.result import with_team_match

            return shown._replace(lines=with_team_match(self.unit, shown.lines, bool(shown.score)))
        return with_next_match(self.unit, shown)

    def _items(self) -> list[Item]:
        stored, say = self.unit.stored, self.say
        if not stored.view.result:
            return open_result_items(self.unit)
        if stored.view.status == "entered":
            return [Item("explain", say("Ask for a change"), self._entered().ok)]
        label = say("Keep it or change it") if stored.view.change_asked else say("Ask for a change")
        if self._reporting.my_wish:
            label = say("Drop my request")
        return [Item("report", label, self._report)]

    def _report(self) -> None:
        open_report(self.unit)

    def _explains(self, text: str) -> Callable[[], None]:
        return partial(self.unit.open, Page(self.unit, self.say("The result"), text))

    @property
    def _unsent(self) -> bool:
        return self.unit.stored.acked < self.unit.stored.last_seq

    @property
    def _reporting(self) -> Reporting:
        unit, view, mine = self.unit, self.unit.stored.view, self.seat.state.report
        theirs = unit.last_rival.report if unit.last_rival else None
        return Reporting(
            view.status,
            view.notice,
            view.change_asked,
            standing_result(unit),
            mine,
            theirs.mirrored() if theirs else None,
            is_outrun=bool(mine and unit.rival and unit.verdict.has_outrun(mine)),
            is_unsent=self._unsent,
        )

    def _shown(self) -> Shown:
        say = self.say
        match self._reporting.phase:
            case "entered":
                return self._entered()
            case "change_asked":
                return self._change_asked()
            case "agreed":
                how = say("This result is final. If it is wrong, press ≡ and ask for a change.")
                return self._settled([say("✓ Agreed")], how)
        return self._open()

    def _open(self) -> Shown:
        """The player has reported, and the table has no result."""
        say, mine, again = self.say, self.seat.state.report, self.say("OK: report again")
        match self._reporting.phase:
            case "disputed":
                lines = [say("Disputed · OK: change")]
                return Shown(mine, lines, say("Call the organiser"), self._report)
            case "unsent":
                return Shown(mine, [say("Saved")], say("Waiting for the hub"), self._report, False)
            case "reopened":
                lines = [
                    say("A judge reopened it"),
                    say("Your report is void"),
                    say("≡ to play on"),
                ]
                return Shown(None, lines, again, self._report)
            case "confirm_here":
                lines = [say("Rival has no counter"), say("Both confirm on this one")]
                return Shown(mine, lines, again, self._report)
            case "outrun":
                counted = say("Counted: {score}", score=score_text(self.unit.verdict.proposal))
                return Shown(mine, [say("Sent"), counted], again, self._report)
        return Shown(mine, [say("Sent")], say("Waiting for your rival"), self._report, False)

    def _settled(self, lines: list[str], how: str) -> Shown:
        unit = self.unit
        if unit.stored.view.team:
            from .teams.result import settled_foot

            foot = settled_foot(unit)
            return Shown(standing_result(unit), lines, foot, self._explains(how), False)
        standing = standing_text(unit) if unit.stored.view.rank else ""
        *more, foot = [text for text in (standing, outlook_text(unit)) if text] or [
            self.say("Wait for your table")
        ]
        return Shown(standing_result(unit), [*lines, *more][:2], foot, self._explains(how), False)

    def _entered(self) -> Shown:
        view, say = self.unit.stored.view, self.say
        result, lines = view.result or {}, [say("Set by the organiser")]
        if (forfeit := result.get("forfeit")) == "both":
            lines.insert(0, say("Both forfeit"))
        elif forfeit:
            lines.insert(0, self._forfeits(first=forfeit == view.seat))
        elif winner := result.get("winner"):
            lines.insert(0, self._wins(first=winner == view.seat))
        how = say("The organiser's result counts over any report. If it is wrong, tell them.")
        shown = self._settled(lines, how)
        if view.notice == "overruled":
            shown = shown._replace(lines=lines, foot=say("Report overruled · OK"), asks=True)
        # A forfeit's figures are only for the standings: nobody scored them.
        return shown._replace(score=None) if forfeit else shown

    def _forfeits(self, first: bool) -> str:
        return self.say("You forfeit") if first else self.say("Rival forfeits")

    def _wins(self, first: bool) -> str:
        return self.say("You won") if first else self.say("You lost")

    def _what_is_asked(self) -> str:
        unit, say = self.unit, self.say
        if wish := self._reporting.my_wish:
            return say("You ask for {score}", score=result_text(unit, wish))
        if wish := self._reporting.their_wish:
            return say("Rival asks for {score}", score=result_text(unit, wish))
        return say("A change is asked for")

    def _change_asked(self) -> Shown:
        unit, say, stands = self.unit, self.say, standing_result(self.unit)
        asked = self._what_is_asked()
        if unit.stored.view.notice == "organiser_decides" or unit.stored.holds_two:
            foot = say("Tell the organiser")
            how = say("It cannot be changed from here. Only the organiser can change it now.")
        else:
            foot = say("OK: what now?")
            how = say(
                "It stands unless you both send the same new score from ≡, "
                "or the organiser changes it."
            )
        return Shown(stands, [say("This result stands"), asked], foot, self._explains(how))

    def draw(self, canvas: Canvas) -> None:
        view = self.unit.stored.view
        if view.team and view.result and not canvas.owner:
            from .teams.result import draw_team_status

            draw_team_status(self.unit, canvas)
        else:
            draw_status(self.unit, canvas)
        draw_result(self.unit, canvas, self.shown)
