"""The top line: table and opponent, the marks, and the round clock."""

import math
from functools import cache

from ...drawing import font, numerals
from ...drawing.canvas import MIDDLE, RIGHT, TOP, Align, Canvas
from ...drawing.names import fit_name
from ...drawing.sprite import Sprite, in_a_row
from ...view import Clock
from .chess import draw_time
from .screen import Host
from .time_called import extra_turns, is_slow
from .widgets import draw_owner

_SLOW_S = 1.5  # a press unsent for this long earns its mark; sooner, the mark would only flicker


def marks_of(unit: Host) -> str:
    stored, connected = unit.stored, unit.link.connected
    late = not connected or unit.now >= unit.saver.touched_at + _SLOW_S
    return (
        "⚑" * stored.view.judge_called
        + "⚠" * stored.journal.failing
        + "⚡" * unit.low_voltage
        + "⇡" * (late and stored.acked < stored.last_seq)
        + ("◢" if connected else "⊠") * unit.has_hub
    )


@cache
def _spaced(marks: str) -> Sprite:
    return in_a_row(map(font.render, marks), 3)


def clock_text(left_s: int, running: bool) -> str:
    return f"{'' if running else '⏸'}{left_s // 60}:{left_s % 60:02}"


def draw_round_clock(unit: Host, canvas: Canvas, x: int, y: int, align: Align) -> int:
    """Returns its width, which is 0 where there is none."""
    if not ((clock := unit.link.clock) and unit.stored.ticket and not unit.stored.view.result):
        return 0
    if (left_s := math.ceil(clock.remaining_at(unit.now))) > 0:
        shown = clock_text(left_s, clock.running)
        return (
            canvas.lit(x, y, f"!{shown}", align)
            if is_slow(unit)
            else canvas.text(x, y, shown, align)
        )
    turns = extra_turns(unit)
    called = "+{}/{}".format(*turns) if turns and turns.turn else unit.say("TIME")
    return canvas.lit(x, y, called, align)


def draw_marks(unit: Host, canvas: Canvas) -> int:
    """The clock and the marks, from the right. Returns the room that is left."""
    width = draw_round_clock(unit, canvas, RIGHT, TOP, "right")
    right = RIGHT - width - 4 if width else RIGHT
    if marks := marks_of(unit):
        right -= canvas.stamp(right, 0, _spaced(marks), "right") + 3
    return right


def draw_table_number(unit: Host, canvas: Canvas, table: int) -> None:
    """In figures to be read on the way there."""
    label = unit.say("Table")
    width = font.width(label, bold=True) + 5 + numerals.render(str(table), "medium").width
    x = MIDDLE - width // 2
    x += canvas.text(x, 31, label, bold=True) + 5
    canvas.number(x, 14, table, "medium", "left")


def table_and_rival(unit: Host, room: int) -> str:
    """The word "Table" gives way before the name does."""
    view = unit.stored.view
    if view.in_league and view.others:
        return unit.say("League")
    if view.in_league:
        return "vs " + fit_name(view.opponent, room - font.width("vs ") - 1, view.player)
    if view.others:
        return unit.say("Table {table}", table=view.table)
    whole = unit.say("Table {table} vs {name}", table=view.table, name=view.opponent)
    if font.width(whole) <= room:
        return whole
    table = f"#{view.table} vs "
    return table + fit_name(view.opponent, room - font.width(table) - 1, view.player)


def naming(unit: Host, words: str, seat: int) -> str:
    """One line that ends with the name of the first seat's player, or for 1 their opponent's."""
    names = unit.names
    return f"{words} " + fit_name(names[seat], RIGHT - font.width(f"{words} ") - 1, names[1 - seat])


def draw_status(unit: Host, canvas: Canvas, alarm: str = "") -> None:
    """An `alarm` takes the place of the table, and of the clock if it needs that too."""
    stored, view = unit.stored, unit.stored.view
    if stored.holds_two and canvas.owner:
        _draw_whose(unit, canvas, alarm)
        return
    if alarm:
        beside = Canvas()
        if font.width(alarm) + 4 <= draw_marks(unit, beside):
            canvas.picture ^= beside.picture
        canvas.lit(0, TOP, alarm)
        return
    if unit.chess.allowed_s and unit.home.is_game:
        _draw_times(unit, canvas)
        return
    room = draw_marks(unit, canvas)
    if canvas.owner and font.width(canvas.owner) + 4 <= room:
        draw_owner(canvas)
        return
    if stored.ticket and not stored.local:
        place = table_and_rival(unit, room)
    elif view.code and not view.player:
        place = unit.say("Code {code}", code=view.code)
    elif stored.seat:
        place = unit.say(stored.seat.ruleset.name)
    else:
        place = fit_name(view.player, room)
    canvas.text(0, TOP, font.fit(place, room))


def draw_both_names(unit: Host, canvas: Canvas) -> None:
    """Each over its player's figure, with the marks between them."""
    first, second = unit.names[:2]
    marks = _spaced(marks_of(unit))
    room = (RIGHT - canvas.stamp(RIGHT // 2 + 1, 0, marks, "centre")) // 2 - 3
    canvas.text(0, TOP, fit_name(first, room, second))
    canvas.text(RIGHT, TOP, fit_name(second, room, first), "right")


def draw_both_figures(unit: Host, canvas: Canvas) -> None:
    """In one line, for a shared unit's screen that has no room for the halves."""
    game, names = unit.stored.game, unit.names
    assert game is not None
    figures = " : ".join(str(seat.family.figure(seat.state)) for seat in game.seats)
    room = (RIGHT - canvas.text(MIDDLE, TOP, figures, "centre", bold=True)) // 2 - 4
    canvas.text(0, TOP, fit_name(names[0], room, names[1]))
    canvas.text(RIGHT, TOP, fit_name(names[1], room, names[0]), "right")
    canvas.box(0, 12, RIGHT, 1)


def _draw_whose(unit: Host, canvas: Canvas, alarm: str) -> None:
    """On one player's own screen of a shared unit."""
    left, names, seat = draw_owner(canvas), unit.names, unit.stored.focus
    room = RIGHT - left - canvas.text(RIGHT, TOP, "↶", "right") - 4
    versus = "vs " + fit_name(names[1 - seat], room - font.width("vs ") - 1, names[seat])
    canvas.text(left + 1, TOP, font.fit(alarm or versus, room))


def _draw_times(unit: Host, canvas: Canvas) -> None:
    """The player's, then the opponent's, and then the round's clock and marks if they fit."""
    left = draw_time(unit, canvas, 0, TOP, 0)
    left += draw_time(unit, canvas, left, TOP, 1)
    beside = Canvas()
    if draw_marks(unit, beside) >= left:
        canvas.picture ^= beside.picture
    else:
        canvas.text(RIGHT, TOP, font.fit(marks_of(unit), RIGHT - left), "right")


def status_wakes_at(unit: Host) -> float:
    now, clock, stored = unit.now, unit.link.clock, unit.stored
    wakes_at = math.inf
    if stored.acked < stored.last_seq and now < unit.saver.touched_at + _SLOW_S:
        wakes_at = unit.saver.touched_at + _SLOW_S
    if clock and not stored.view.result:
        wakes_at = min(wakes_at, _next_second(clock, now))
    if named := unit.link.named_clock:
        wakes_at = min(wakes_at, _next_second(named.clock, now))
    return wakes_at


def _next_second(clock: Clock, now: float) -> float:
    if clock.running and (left := clock.remaining_at(now)) > 0:
        return now + left - math.ceil(left - 1) + 0.001
    return math.inf


def obstacle_words(unit: Host) -> str:
    return {
        "old_unit": unit.say("Update this unit"),
        "old_hub": unit.say("Update the hub"),
        "wrong_date": unit.say("This unit's date is wrong"),
        "bad_certificate": unit.say("Hub's certificate refused"),
    }.get(unit.link.obstacle or "", "")
