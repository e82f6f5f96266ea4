"""Storing a draft, starting a round, taking it back, and calling the cut."""

from collections.abc import Collection

from pydantic import StrictInt

from ...problems import Conflict
from ...tournament.files.table_json import write_table
from ...tournament.formats import format_of
from ...tournament.formats.knockout import (
    before_cut,
    open_tie,
    with_cut,
    with_tie_as_seated,
)
from ...tournament.formats.seeding import with_lot
from ...tournament.model import Event
from ...tournament.pairing import next_round, with_draft
from ...tournament.tables import Round, Table
from ...validation import Model
from ..state.hosted_event import HostedEvent
from ..state.hub import ORGANISER, Hub
from ..state.matches_aside import paused, resumed
from ..state.round_clock import Clock
from .play.late_presses import play_late_presses
from .play.settling import settle_last_round


class Cut(Model):
    size: StrictInt


def store_draft(
    hub: Hub, id: str, paired_from: Event, paired: Event, by: str = ORGANISER
) -> Round | None:
    """Take an event whose draft was paired away from the writer. None if it has changed since."""
    hosted, number = hub.hosted(id), len(paired.rounds)
    if hosted.event is not paired_from:
        return None
    hub.save(hosted, paired)
    for was, player in zip(paired_from.players, paired.players, strict=True):
        if was.byes != player.byes:
            kind = "bye_given" if number in player.byes else "bye_withdrawn"
            hub.note(id, by, kind, round=number, players=[player.id])
    _note_lot(hub, id, paired_from, paired, by)
    hub.note(id, by, "round_paired", round=number)
    return paired.round(number)


def pair_round(hub: Hub, id: str, by: str = ORGANISER) -> Round:
    """Pair here and now, for callers with no other thread to keep waiting."""
    event = hub.hosted(id).event
    round = store_draft(hub, id, event, with_draft(event, next_round), by)
    assert round is not None
    return round


def discard_draft(hub: Hub, id: str, number: int, by: str = ORGANISER) -> None:
    hosted = hub.hosted(id)
    event = hosted.event
    event.draft(number)
    hub.save(hosted, format_of(event, number).without_draft(event, for_good=True).but(redraws=0))
    hub.note(id, by, "draft_discarded", round=number)
    settle_last_round(hub, hosted, by)


def start_round(hub: Hub, id: str, number: int, clock: bool = True, by: str = ORGANISER) -> Round:
    """Starting a started round changes nothing, except to start a clock that was held back."""
    hosted = hub.hosted(id)
    event, floor = hosted.event, hosted.floor
    round = event.round(number)
    if round.draft:
        event.check_running()
        event = with_tie_as_seated(event)
        _note_lot(hub, id, hosted.event, event, by)
        tables = tuple(_started(hub, hosted, number, table) for table in round.tables)
        event = event.with_round(number, round.but(draft=False, tables=tables)).with_terms_kept()
        fresh = Clock.full(event).started(hub.now()) if clock else Clock.full(event)
        hub.save(hosted, event.but(redraws=0), floor.but(clock=fresh, named_clock=None))
        hub.note(id, by, "round_started", round=number)
        play_late_presses(hub)
    elif clock and number == event.started and floor.clock.is_full(event):
        hub.save(hosted, floor=floor.but(clock=floor.clock.started(hub.now())))
    return hosted.event.round(number)


def _started(hub: Hub, hosted: HostedEvent, number: int, table: Table) -> Table:
    """Only a table of a round that was taken back has a match already, and maybe a result."""
    event = hosted.event
    if table.done:
        return table
    if not table.key:
        return format_of(event, number).at_start(event, table)
    return resumed(event, number, table, hub.match(hosted, table))


def take_back(hub: Hub, id: str, number: int, by: str = ORGANISER) -> Round:
    """The last round is a draft again. A table that is left as it is keeps its match."""
    hosted = hub.hosted(id)
    event = hosted.event
    event.check_running()
    round = event.round(number)
    if number < len(event.rounds):
        raise Conflict(
            "wrong_round", "Take back and discard round %(round)s first.", round=len(event.rounds)
        )
    if event.is_league_round(number) and round.last_table:
        raise Conflict("league_begun", "A league cannot be taken back once it has had a match.")
    if not round.draft:
        tables = tuple(t if t.is_bye else paused(t, hub.play_time(hosted)) for t in round.tables)
        draft = round.but(draft=True, tables=tables, best_of=None, minutes=None, team_winners=())
        event = event.with_round(number, draft)
        hub.save(hosted, event, hosted.floor.but(clock=Clock.full(event)))
        lost = [
            write_table(table)
            for table in round.tables
            if table.status == "entered" and table.decided
        ]
        hub.note(id, by, "round_taken_back", round=number, results=lost)
        play_late_presses(hub)  # the round before has its tickets again
    return hosted.event.round(number)


def call_cut(hub: Hub, id: str, size: int | None, by: str = ORGANISER) -> None:
    """With no size, the cut is called off."""
    hosted = hub.hosted(id)
    if (event := with_cut(hosted.event, size)) is not hosted.event:
        hub.save(hosted, event)
        hub.note(id, by, "cut_called", size=size)


def settle_tie(
    hub: Hub,
    id: str,
    level: Collection[str],
    picked: Collection[str] | None,
    by: str = ORGANISER,
) -> None:
    """Gives the cut's last places to those `picked` of the `level` players, or else by lot."""
    hosted = hub.hosted(id)
    event, tie = hosted.event, open_tie(hosted.event)
    event.check_running()
    if tie is None or set(tie.level) != set(level):
        raise Conflict("stale", "The standings have changed since you last saw them. Look again.")
    lot = with_lot(before_cut(event), picked).lot
    hub.save(hosted, event.but(lot=lot))
    _note_lot(hub, id, event, hosted.event, by)


def _note_lot(hub: Hub, id: str, before: Event, after: Event, by: str) -> None:
    if (lot := after.lot) and lot != before.lot:
        kind = "lot_picked" if lot.picked else "lot_drawn"
        hub.note(id, by, kind, round=after.started + 1, players=lot.through, among=len(lot.level))
