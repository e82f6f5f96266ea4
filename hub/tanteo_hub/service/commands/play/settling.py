"""Brings a table's result into line with its seats, tells everyone, and notes what changed."""

from __future__ import annotations

from typing import NamedTuple

from tanteo_rules import Json
from tanteo_rules.core.seats import Side

from ....tournament import result_life
from ....tournament.files.table_json import write_result
from ....tournament.result_life import Heard
from ....tournament.tables import Table
from ...state.hosted_event import HostedEvent
from ...state.hub import Hub
from ...state.match import Match
from .chess import follow_match


class SeatChange(NamedTuple):
    """How a match stood just before one of its seats took an action."""

    side: Side
    flags: list[Json]
    claims: dict[Side, result_life.Claim]
    out: dict[Side, str]
    shared: bool  # it came from a shared counter, so either player may have pressed it

    @classmethod
    def before(cls, match: Match, table: Table, side: Side, shared: bool = False) -> SeatChange:
        return cls(side, match.flags, match.claims(table), match.out, shared)


def heard_at(hub: Hub, hosted: HostedEvent, table: Table) -> Heard:
    """As an entry comes. At a larger table, that depends on who has a counter."""
    heard = hub.match(hosted, table).heard(table)
    if not hosted.event.ruleset.has_larger_tables:
        return heard
    if hosted.event.is_league:  # where nobody confirms on another's counter
        return heard._replace(counted=table.sides)
    counted = [side for side, id in table.lettered() if hub.tickets.counter_of(hosted, id)]
    return heard._replace(counted=counted)


def settle(
    hub: Hub,
    hosted: HostedEvent,
    key: str,
    before: SeatChange,
    by: str,
    reopens: bool = False,
    made_at: float | None = None,
    is_entry: bool = False,
) -> None:
    """Call after each action that a seat has accepted. One that came late was `made_at` before."""
    table = hosted.event.table(key)
    match = hub.match(hosted, table)
    if is_entry and match.ruleset.has_larger_tables:
        heard = heard_at(hub, hosted, table)._replace(more_may_follow=True)
    else:
        heard = match.heard(table)
    claims, side = heard.claims, before.side
    hub.tell(hub.tickets.at(hosted, table))
    if hosted.event.round_of(key) == hosted.event.started:
        hub.changes.tables.add((hosted.id, key))
        follow_match(hub, hosted, table, hub.now() if made_at is None else made_at)
    if hosted.event.has_teams:
        _tell_if_scored(hub, hosted, table, match)
    has_changed = (claims, heard.out) != (before.claims, before.out)
    if has_changed or match.flags != before.flags:
        hub.changes.events.add(hosted.id)
    if reopens or has_changed or heard.counted is not None:
        is_back_in = side in before.out and side not in heard.out
        if side not in claims and (side in before.claims or is_back_in):
            heard = heard._replace(withdrew=side)
        if reopens:
            heard = heard._replace(reopened_at=match.length)
        _hear(hub, hosted, key, heard, by, before.shared)


def _tell_if_scored(hub: Hub, hosted: HostedEvent, board: Table, match: Match) -> None:
    """Most presses leave the score as it was, and then wake no other board."""
    event = hosted.event
    score = match.score_so_far(event.best_of_in(event.round_of(board.key)))
    if score != match.score_told:
        match.score_told = score
        hub.tell_team_match(hosted, board)


def settle_silence(hub: Hub, hosted: HostedEvent, key: str, by: str) -> None:
    """Call once all the entries that came together have been played.

    Only then do seats that are out back a result. Presses that waited for a link, or are sent again
    after a restore, may hold a slip to 0 life that was undone a moment later.
    """
    table = hosted.event.table(key)
    if hosted.event.ruleset.has_larger_tables and table.status == "playing":
        _hear(hub, hosted, key, heard_at(hub, hosted, table), by)


def settle_last_round(hub: Hub, hosted: HostedEvent, by: str) -> None:
    """Call when the last round comes into play again. What both counters asked for then happens."""
    for table in hosted.tables:
        if table.agreement.change_asked:
            heard = hub.match(hosted, table).heard(table)
            _hear(hub, hosted, table.key, heard, by)


def _hear(
    hub: Hub,
    hosted: HostedEvent,
    key: str,
    heard: Heard,
    by: str,
    shared: bool = False,
) -> None:
    number, before = hosted.event.round_of(key), hosted.event.table(key)
    table = result_life.after(hosted.event, number, before, heard)
    if table != before:
        hub.save_table(hosted, table)
    if kind := _worth_noting(before, table):
        players = list(table.seats)
        change: Json = {
            "players": players,
            "result": write_result(table.result),
            "before": write_result(before.result),
        }
        asked = (claim.result for claim in heard.claims.values() if claim.result != table.result)
        if kind == "change_asked" and (wish := next(asked, None)):
            change["result"] = write_result(wish)
        if shared:
            change["shared"] = True
        hub.note(hosted.id, by, kind, round=number, table=table.number, **change)


def _worth_noting(before: Table, table: Table) -> str | None:
    if before.status != "agreed":
        return None
    if table.result != before.result:
        return "result_changed" if table.decided else "result_reopened"
    if table.agreement.change_asked != before.agreement.change_asked:
        return "change_asked" if table.agreement.change_asked else "change_dropped"
    return None
