"""Builds the view that a unit is sent."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple, cast

from tanteo_device.protocol import Notice, Opponent, OtherSeat, SecondSeat, SyncView
from tanteo_rules import Json
from tanteo_rules.core.seats import Side
from tanteo_rules.loading.versions import game_for_counters
from tanteo_rules.play.chess_clock import ChessClock

from ...fast_json import json_bytes
from ...tournament.formats import format_of
from ...tournament.model import Event
from ...tournament.next_step import outlook
from ...tournament.published import published
from ...tournament.ranking import score_of
from ...tournament.result_life import is_backed, is_closed
from ...tournament.tables import Table
from ..commands.play.playing import confirmers
from ..commands.play.settling import heard_at
from ..state.hosted_event import HostedEvent
from ..state.hub import Hub
from ..state.match import Match
from ..state.pace import pace_of
from ..state.round_clock import Clock, NamedClock
from ..state.ticketing import Sitting
from ..state.unit_registry import Unit
from .group_view import group_view
from .league_sync import league_view
from .request import SyncRequest

_SECOND_KEYS = SecondSeat.__optional_keys__
_UPDATE = "Update this unit to play this game. / Actualiza la unidad para jugar a este juego."
_DAMAGED = "The figures may be wrong: call a judge. / Las cifras pueden estar mal: llama al juez."


class _AtTable(NamedTuple):
    """What a view has beside its digested fields: these follow from the ticket, or tick."""

    ruleset: Mapping[str, Any]
    clock: Clock
    extra_s: int
    chess: ChessClock
    chess_allowed_s: tuple[int, int] | None


class Answer(NamedTuple):
    """What one unit is to be told. It never changes, so any thread may send it, at any time."""

    acked: int
    version: int
    view: SyncView
    bases: dict[str, list[Json]]  # by ticket
    at_table: _AtTable | None
    named_clock: NamedClock | None = None

    def to_json(self, request: SyncRequest, now: float) -> Json:
        view = self.view.copy()
        if self.named_clock:
            view["named_clock"] = self.named_clock.to_json(now)
        if at_table := self.at_table:
            if clock := at_table.clock.to_json(now, at_table.extra_s):
                view["clock"] = clock
            if chess := at_table.clock.chess_json(at_table.chess, at_table.chess_allowed_s, now):
                view["chess"] = chess
            if request.have != view["ticket"]:
                view["ruleset"], view["base"] = at_table.ruleset, self.bases[view["ticket"]]
            if (second := view.get("second")) and request.have_second != second["ticket"]:
                view["second"] = {**second, "base": self.bases[second["ticket"]]}
            if "others" in view:
                view["others"] = [self._with_base(other, request) for other in view["others"]]
        return {"acked": self.acked, "version": self.version, "view": view}

    def _with_base(self, other: OtherSeat, request: SyncRequest) -> OtherSeat:
        ticket = other.get("ticket")
        if ticket is None or ticket in (request.have_second, *request.have_others):
            return other
        return {**other, "base": self.bases[ticket]}


def current_answer(hub: Hub, unit: Unit) -> Answer:
    """The version is a digest of the view, so it can never stand for two, even after a restore."""
    view: SyncView = {"code": unit.code, "status": "unclaimed", "identify": unit.identify}
    bases, at_table, named_clock = {}, None, None
    ticking: object = None
    if unit.too_late:
        view["too_late"] = unit.too_late
    if unit.counted_late:
        view["counted_late"] = unit.counted_late
    if order := hub.open_order(unit):
        view["update"] = order.id
    if unit.event:
        hosted, sittings = hub.events[unit.event], hub.tickets.sittings(unit)
        view.update(_in_event(hosted, unit))
        if named_clock := hosted.floor.named_clock:
            ticking = named_clock.name, named_clock.clock.remaining_s, named_clock.clock.since
        if hosted.event.league_is_open:
            view["league"] = league_view(hub, hosted, unit)
        if player := sittings[0].player if sittings else unit.player:
            view.update(_of_player(hub, hosted, player))
        if sittings:
            view.update(_at_table(hub, hosted, unit, sittings))
            event, clock = hosted.event, hosted.floor.clock
            table = hosted.table_at(sittings[0].place)
            seats = hosted.matches[table.key].seats
            bases = {each.id: seats[each.seat].log[: each.base] for each in unit.tickets}
            clocks = table.judged.extra_s, table.live.chess, event.chess_allowed_s(table)
            at_table = _AtTable(game_for_counters(event.ruleset), clock, *clocks)
            ticking = clock.remaining_s, clock.since, clock.untimed, clock.pauses, *clocks
            if hosted.matches[table.key].damaged and unit.acked >= unit.taken:
                view["announcement"] = {"id": 0, "text": _DAMAGED}
        elif not unit.can_play(hosted.event.ruleset):
            # An announcement is the only thing that a unit of any version will show unasked.
            view["announcement"] = {"id": 0, "text": _UPDATE}
    elif unit.final:
        view["final"] = unit.final
    asked_again = unit.acked < unit.taken
    version = int.from_bytes(
        blake2b(json_bytes([view, ticking, asked_again]), digest_size=6).digest()
    )
    return Answer(unit.acked, version, view, bases, at_table, named_clock)


def seat_view(hub: Hub, hosted: HostedEvent, unit: Unit, sitting: Sitting) -> SyncView:
    """The view as it would be with this seat first, and no second."""
    player = _of_player(hub, hosted, sitting.player)
    return {**_in_event(hosted, unit), **player, **_at_table(hub, hosted, unit, [sitting])}


def _in_event(hosted: HostedEvent, unit: Unit) -> SyncView:
    event, floor = hosted.event, hosted.floor
    view: SyncView = {
        "event": event.name,
        "event_id": hosted.id,
        "round": event.started or None,
        "status": "finished" if event.finished else "waiting",
    }
    if unit.table:
        view["on_table"] = unit.table
    if floor.announcement:
        view["announcement"] = {"id": floor.announcements, "text": floor.announcement}
    return view


def _of_player(hub: Hub, hosted: HostedEvent, player_id: str) -> SyncView:
    event, place = hosted.event, hosted.places.get(player_id)
    player, table = event.player(player_id), hosted.table_at(place) if place else None
    view: SyncView = {"player": event.label(player.id), "dropped": player.dropped}
    if not event.finished and (player.dropped or (table and table.is_bye)):
        view["status"] = "dropped" if player.dropped else "bye"
    if table is None or table.done:
        view["outlook"] = outlook(published(event), player)
    if player_id in (ranks := hub.ranks(hosted)):
        view["rank"], view["points"] = ranks[player_id]
        view["players"] = len(ranks)
    if event.has_teams or event.settings.draft_pod:
        view.update(group_view(hub, hosted, player))
    return view


def _at_table(hub: Hub, hosted: HostedEvent, unit: Unit, sittings: list[Sitting]) -> SyncView:
    event, place = hosted.event, sittings[0].place
    table, ticket = hosted.table_at(place), sittings[0].ticket.id
    match, number = hub.match(hosted, table), event.round_of(table.key)
    to_confirm = confirmers(hub, hosted, place)
    confirms = bool(to_confirm)
    # One counter's word cannot change a result, so it is the organiser's to decide.
    one_word = confirms or any(each.is_shared for each in hub.tickets.at(hosted, table))
    is_enough = confirms
    if event.ruleset.has_larger_tables and match.claim(table, place.side):
        heard = heard_at(hub, hosted, table)
        one_word = one_word or len(heard.counted or ()) < len(table.seats) - len(table.absent)
        is_enough = table.status == "playing" and is_backed(event.ruleset, table, heard)
    view: SyncView = {
        "table": table.number,
        "seat": place.side,
        "ticket": ticket,
        "status": table.status,
        "best_of": event.best_of_in(number),
        "cut": event.is_cut(number),
        "no_draws": not format_of(event, number).may_draw,
        "setup": match.setup.to_json() if match.setup else None,
        "corrections": match.corrections(ticket),
        "state": match.seats[place.side].state.to_json(),
        "opponent_confirms": confirms,
        "flags": match.flags,
        "result": _result(event, table, place.side) if table.decided else None,
        "change_asked": table.agreement.change_asked,
        "notice": _notice(event, match, table, place.side, is_enough, one_word),
        "judge_called": table.live.called,
        "call_taken": table.live.call_taken_at is not None,
        "extra_turn": table.live.extra_turn,
    }
    others = {side: _opponent(hub, hosted, match, table, side) for side in table.others(place.side)}
    if len(others) == 1:
        [view["opponent"]] = others.values()
    if event.ruleset.has_larger_tables:
        held = {each.place.side: _second(hub, hosted, match, each) for each in sittings[1:]}
        view["others"] = [
            cast(OtherSeat, {"seat": side, **other, **held.get(side, {})})
            for side, other in others.items()
        ]
        view["confirmers"], view["absent"] = list(to_confirm), list(table.absent)
    if table.arranged.meeting:
        view["nth_meeting"] = table.arranged.meeting
    if hosted.floor.clock.is_paused:
        view["round_paused"] = True
    if (pace := pace_of(hub, hosted, table)) and (warning := pace.to_json()):
        view["pace"] = warning
    if len(sittings) == len(table.seats) == 2:
        view["second"] = _second(hub, hosted, match, sittings[1])
    elif (confirms or len(others) > 1) and hub.tickets.may_share(unit):
        view["may_share"] = True
    return view


def _second(hub: Hub, hosted: HostedEvent, match: Match, sitting: Sitting) -> SecondSeat:
    ticket, side, table = sitting.ticket.id, sitting.place.side, hosted.table_at(sitting.place)
    player = _of_player(hub, hosted, sitting.player).items()
    return {
        **cast(SecondSeat, {key: value for key, value in player if key in _SECOND_KEYS}),
        "ticket": ticket,
        "seat": side,
        "corrections": match.corrections(ticket),
        "state": match.seats[side].state.to_json(),
        "notice": _notice(hosted.event, match, table, side, confirms=False, one_word=True),
    }


def _opponent(hub: Hub, hosted: HostedEvent, match: Match, table: Table, side: Side) -> Opponent:
    player, state = hosted.event.player(table.player(side)), match.public_state(table, side)
    opponent: Opponent = {"name": hosted.event.label(player.id), "state": None}
    if player.dropped:
        opponent["dropped"] = True
    if state["report"] and not match.claim(table, side):
        state["report"] = None
    if match.damaged:
        return opponent
    if hub.tickets.counter_of(hosted, player.id):
        opponent["state"] = state
    elif match.entries[side]:
        opponent["last_state"] = state
    return opponent


def _result(event: Event, table: Table, side: Side) -> Json:
    result = table.result
    shown: Json = {"drawn": result.drawn, "forfeit": result.forfeit}
    if len(table.seats) == 2:
        shown["score"] = list(score_of(event, event.round_of(table.key), table, side))
    if result.places:
        shown["places"] = list(result.places)
    if result.places and result.score:
        shown["scores"] = list(result.score)
    if result.winner:
        shown["winner"] = result.winner
    return shown


def _notice(
    event: Event, match: Match, table: Table, side: Side, confirms: bool, one_word: bool
) -> Notice | None:
    claim = match.claim(table, side)
    if table.agreement.change_asked:
        too_late = is_closed(event, event.round_of(table.key), table)
        return "organiser_decides" if too_late or one_word else "change_asked"
    if table.status == "entered":
        return "overruled" if claim and claim.result != table.result.but(winner=None) else None
    if table.decided or match.damaged or not match.seats[side].state.report:
        return None
    if claim is None:
        return "reopened"
    is_confirmed = claim.alone and not event.ruleset.has_larger_tables
    return "confirm_here" if confirms and not is_confirmed else None
