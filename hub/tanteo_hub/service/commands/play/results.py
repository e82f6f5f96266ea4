"""Entering and clearing a table's result, and judges' corrections of its seats."""

from typing import Any

from tanteo_rules import Json, Step
from tanteo_rules.core.family import Told
from tanteo_rules.core.seats import Side
from tanteo_rules.play.step_words import tell

from ....problems import Conflict, Problem
from ....store import entries as store
from ....store.database import encode
from ....store.entries import StoredEntry
from ....tournament import result_life
from ....tournament.files.table_json import write_result, write_table
from ....tournament.formats import format_of
from ....tournament.formats.base import ResultEffects
from ....tournament.model import Event
from ....tournament.result_effects import result_effects
from ....tournament.results import checked_result, with_absences
from ....tournament.tables import NO_RESULT, Result, Table
from ....validation import Model
from ...state.hosted_event import HostedEvent
from ...state.hub import ORGANISER, Hub
from ...state.round_clock import Clock
from .late_presses import play_late_presses
from .settling import SeatChange, settle


class Correction(Model):
    seat: Side
    action: dict[str, Any]


def find_table(hub: Hub, id: str, number: int, table_number: int) -> tuple[HostedEvent, Table]:
    """A match by the address that people use: its round, which must have started, and its table."""
    hosted = hub.hosted(id)
    round = hosted.event.round(number)
    table = round.table(table_number)
    if round.draft:
        raise Conflict("round_not_started", "Round %(round)s has not started.", round=number)
    return hosted, table


def check_seat(table: Table, side: Side) -> None:
    if side not in table.sides:
        options = ", ".join(table.sides)
        raise Problem("bad_value", "must be one of: %(options)s", options=options).under("seat")


def foresee(
    hub: Hub, id: str, number: int, table_number: int, result: Result | None
) -> ResultEffects:
    """What `enter_result` would do, or `clear_result` with no result. It changes nothing."""
    hosted, table = find_table(hub, id, number, table_number)
    event = hosted.event
    if result is None:
        table = table.but(result=NO_RESULT)  # nor is anyone absent now
        table = result_life.from_reports(
            event, number, table, hub.match(hosted, table).heard(table)
        )
    elif result.decided or (result.winner and event.ruleset.has_larger_tables):
        table = _with_entered(hub, hosted, number, table, result)
    elif event.ruleset.has_larger_tables:
        raise Problem("bad_result", "Give the places, the scores, a winner or a forfeit.")
    else:
        raise Problem("bad_result", "Give a score or a forfeit.")
    return result_effects(event, number, event.round(number).positions[table.key], table)


def _with_entered(
    hub: Hub, hosted: HostedEvent, number: int, table: Table, result: Result
) -> Table:
    """An absence alone leaves a larger table to the others, who may have reported already."""
    event, may_draw = hosted.event, format_of(hosted.event, number).may_draw
    result = checked_result(event.ruleset, table, with_absences(table, result), may_draw)
    table = table.with_result(result, "entered")
    if table.decided:
        return table
    return result_life.from_reports(event, number, table, hub.match(hosted, table).heard(table))


def enter_result(
    hub: Hub, id: str, number: int, table_number: int, result: Result, by: str = ORGANISER
) -> Table:
    return change_result(hub, id, number, table_number, result, by)[0]


def clear_result(hub: Hub, id: str, number: int, table_number: int, by: str = ORGANISER) -> Table:
    """Return the table to what its players have reported."""
    return change_result(hub, id, number, table_number, None, by)[0]


def change_result(
    hub: Hub, id: str, number: int, table_number: int, result: Result | None, by: str
) -> tuple[Table, list[Problem]]:
    """Enter a result or clear it. Returns the table, and what that did to later rounds."""
    hosted, before = find_table(hub, id, number, table_number)
    event, effects, reseats = foresee(hub, id, number, table_number, result)
    table = event.table(before.key)
    kind = "result_cleared" if result is None else "result_entered"
    if before.agreement.change_asked and result is not None:
        kind = "change_turned_down" if table.result == before.result else "change_accepted"
    players = list(table.seats)
    change = {
        "players": players,
        "result": write_result(table.result),
        "before": write_result(before.result),
    }
    hub.note(id, by, kind, round=number, table=table_number, **change)
    if reseats:
        save_bracket(hub, hosted, event, number, by)
    else:
        hub.save_table(hosted, table)
    return table, effects


def save_bracket(hub: Hub, hosted: HostedEvent, event: Event, number: int, by: str) -> None:
    """For an event in which a changed winner of this round has changed the later ones."""
    kept = {t.key for round in event.rounds[number:] for t in round.tables}
    later = (t for round in hosted.event.rounds[number:] for t in round.tables)
    lost = [write_table(t) for t in later if t.decided and t.key not in kept]
    hub.note(hosted.id, by, "bracket_changed", round=number + 1, results=lost)
    floor, fresh = hosted.floor, Clock.full(event)
    if fresh.untimed != floor.clock.untimed:  # the round in play is now an earlier one
        floor = floor.but(clock=fresh)
    hub.save(hosted, event, floor)
    play_late_presses(hub)


def answer_call(hub: Hub, id: str, number: int, table_number: int, by: str = ORGANISER) -> None:
    hosted, table = find_table(hub, id, number, table_number)
    if table.live.called:
        hub.save_table(hosted, table.with_live(called=False, call_taken_at=hub.now()))
        hub.note(id, by, "call_answered", round=number, table=table_number)


def adjustment(
    hub: Hub, id: str, number: int, table_number: int, side: Side, counter: str, value: int
) -> Json:
    """A judge says what a counter should read, and the rules want the difference."""
    hosted, table = find_table(hub, id, number, table_number)
    check_seat(table, side)
    seat = hub.match(hosted, table).seats[side]
    readings = {id: now for id, (_, now) in seat.family.adjustable(seat.state).items()}
    if ":" in counter and counter.partition(":")[0] in getattr(seat.state, "sources", ()):
        readings.setdefault(counter, 0)  # a source is listed only once it is above 0
    if readings.get(counter) == value:
        raise Conflict("no_change", "It already reads %(value)s.", value=value)
    if counter in readings:
        least, most = seat.family.range_of(counter)
        if not least <= value <= most:
            raise Problem(
                "bad_value", "It runs from %(least)s to %(most)s.", least=least, most=most
            )
    return seat.family.adjusting(counter, value - readings.get(counter, 0))


def correct_seat(
    hub: Hub,
    id: str,
    number: int,
    table_number: int,
    side: Side,
    action: Json,
    by: str = ORGANISER,
    language: str = "en",
) -> Told:
    """The correction follows all that the hub has had from the seat's unit. Returns what it did."""
    hosted, table = find_table(hub, id, number, table_number)
    check_seat(table, side)
    match = hub.match(hosted, table)
    before = SeatChange.before(match, table, side)
    seat, was = match.seats[side], match.seats[side].state
    if refusal := seat.correct(action):
        why = refusal.message(language)
        raise Problem(refusal.reason, "The rules refuse that: %(why)s.", why=why)
    unit = hub.tickets.holder(hosted, table, side)
    held = unit.tickets if unit else ()
    ticket = next((each.id for each in held if (each.match, each.seat) == (table.key, side)), None)
    after = unit.acked if unit and ticket else 0
    entry = StoredEntry(
        None, after, ticket, encode(action), hub.now(), "correction", id, table.key, side, by
    )
    store.add_entry(hub.db, entry)
    match.add(entry, action)
    corrected = table.with_judged(corrected=table.judged.corrected + 1)
    hub.save_table(hosted, corrected)
    mended = {"seat": side, "player": table.player(side)}
    hub.note(id, by, "seat_corrected", round=number, table=table_number, action=action, **mended)
    settle(hub, hosted, table.key, before, by, reopens=action["do"] == "reopen")
    return tell(seat.ruleset, Step(was, seat.state, action), seat.state)
