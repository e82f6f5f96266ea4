"""Changing the round's clock, a table's extra time, the announcement and the featured table."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictInt

from tanteo_rules import Json

from ....problems import Conflict
from ....validation import Model, tidy
from ...state.hub import ORGANISER, Hub
from ...state.round_clock import Clock
from .named_clock import save_named_clock
from .results import find_table

MOST_ANNOUNCEMENT = 140
_DAY_S = 24 * 3600
Seconds = Annotated[StrictInt, Field(ge=-_DAY_S, le=_DAY_S)]


class ClockChange(Model):
    do: Literal["start", "pause", "reset", "adjust"]
    by_s: Seconds = 0


class ExtraTime(Model):
    by_s: Seconds


class ChessTime(ExtraTime):
    seat: Literal["a", "b"]


class Announcement(Model):
    text: Annotated[str, BeforeValidator(lambda text: tidy(text, MOST_ANNOUNCEMENT))]


def change_clock(hub: Hub, id: str, change: ClockChange, by: str = ORGANISER) -> Json:
    """Returns the clock."""
    move_clock(hub, id, change, by)
    floor = hub.hosted(id).floor
    if floor.named_clock:
        return floor.named_clock.to_json(hub.now())
    return floor.clock.reading(hub.now())


def move_clock(hub: Hub, id: str, change: ClockChange, by: str = ORGANISER) -> int:
    """The round's, or else the named one.

    Returns the seconds added or taken away, which are never more than were left.
    """
    hosted, now, moved_s = hub.hosted(id), hub.now(), 0
    named = hosted.floor.named_clock
    if not (hosted.event.started or named):
        raise Conflict("round_not_started", "Round %(round)s has not started.", round=1)
    clock = before = named.clock if named else _timed(hosted.floor.clock)
    if change.do == "start" and clock.since is None:
        clock = clock.started(now)
    elif change.do == "pause":
        clock = clock.paused(now)
    elif change.do == "reset" and named:
        clock = Clock(remaining_s=named.minutes * 60)
    elif change.do == "reset":
        clock = clock.paused(now).reset(hosted.event)
    elif change.do == "adjust":
        clock, moved_s = clock.adjusted(change.by_s, now)
    if clock == before:
        return moved_s
    if named:
        save_named_clock(hub, hosted, named.but(clock=clock))
    else:
        hub.save(hosted, floor=hosted.floor.but(clock=clock))
    hub.note(id, by, "clock_changed", do=change.do, by_s=moved_s)
    return moved_s


def _timed(clock: Clock) -> Clock:
    if clock.untimed:
        raise Conflict("untimed", "This round has no time limit.")
    return clock


def resume_clocks(hub: Hub, skipped_s: float) -> None:
    """Every running clock goes on from where it was, as if that time had not passed."""
    for hosted in hub.events.in_play if skipped_s else ():
        if named := hosted.floor.named_clock:
            clock = named.clock.skipping(skipped_s, hub.now())
            save_named_clock(hub, hosted, named.but(clock=clock))
        if hosted.unfinished or hosted.floor.clock.since is not None:
            clock = hosted.floor.clock.skipping(skipped_s, hub.now())
            hub.save(hosted, floor=hosted.floor.but(clock=clock))


def add_time(
    hub: Hub, id: str, number: int, table_number: int, by_s: int, by: str = ORGANISER
) -> Json:
    """Returns the table's own clock."""
    move_extra_time(hub, id, number, table_number, by_s, by)
    hosted, table = find_table(hub, id, number, table_number)
    return hosted.floor.clock.reading(hub.now(), table.judged.extra_s)


def move_extra_time(
    hub: Hub, id: str, number: int, table_number: int, by_s: int, by: str = ORGANISER
) -> int:
    """Returns the seconds added or taken away, which are never more than the table was given.

    Time given after time runs from now.
    """
    hosted, table = find_table(hub, id, number, table_number)
    if number != hosted.event.started:
        raise Conflict("round_over", "Round %(round)s is over.", round=number)
    clock = _timed(hosted.floor.clock)
    overrun = round(-clock.remaining_at(hub.now())) if by_s > 0 else 0
    if moved_s := max(by_s, -table.judged.extra_s):
        extra_s = max(table.judged.extra_s, overrun) + moved_s
        hub.save_table(hosted, table.with_judged(extra_s=extra_s))
        hub.note(id, by, "time_added", round=number, table=table_number, by_s=moved_s)
    return moved_s


def add_chess_time(
    hub: Hub, id: str, number: int, table_number: int, change: ChessTime, by: str = ORGANISER
) -> Json:
    """Gives one seat more time on its chess clock, or less. Returns the clock."""
    hosted, table = find_table(hub, id, number, table_number)
    if not hosted.event.settings.chess_minutes:
        raise Conflict("no_chess_clock", "This event has no chess clocks.")
    if number != hosted.event.started:
        raise Conflict("round_over", "Round %(round)s is over.", round=number)
    a, b = table.judged.chess_given_s
    given_s = (a + change.by_s, b) if change.seat == "a" else (a, b + change.by_s)
    table = table.with_judged(chess_given_s=given_s)
    if change.by_s:
        hub.save_table(hosted, table)
        player = table.player(change.seat)
        hub.note(id, by, "chess_time_added", round=number, player=player, by_s=change.by_s)
    allowed_s = hosted.event.chess_allowed_s(table)
    return hosted.floor.clock.chess_json(table.live.chess, allowed_s, hub.now()) or {}


def announce(hub: Hub, id: str, text: str, by: str = ORGANISER) -> None:
    """No text takes the announcement down."""
    hosted = hub.hosted(id)
    if not (text or hosted.floor.announcement):
        return
    count = hosted.floor.announcements
    if text:
        count += 1
    hub.save(hosted, floor=hosted.floor.but(announcement=text, announcements=count))
    hub.note(id, by, "announced", text=text)


def feature(hub: Hub, id: str, table_number: int | None) -> None:
    hosted = hub.hosted(id)
    if table_number is not None:
        find_table(hub, id, hosted.event.started or 1, table_number)
    hub.save(hosted, floor=hosted.floor.but(featured=table_number))
