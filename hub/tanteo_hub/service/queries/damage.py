"""What damage the hub has found, by the names that the organiser knows."""

from __future__ import annotations

from typing import NamedTuple

from ...store.salvage import Finding
from ...store.units import tickets_for
from ..state.hub import Hub

_MOST_TABLES = 20


class Damage(NamedTuple):
    kind: str  # of group, or none for the file as a whole
    fate: str
    event: str | None = None  # its name, or its id if that is lost
    round: int | None = None
    table: int | None = None


def damage_found(hub: Hub) -> list[Damage]:
    """The worst first. Matches beyond the first few go unnamed, since each takes a search."""
    worst_first = sorted(hub.findings, key=lambda it: ("lacking", "older", "mended").index(it.fate))
    named = (_named(hub, it, n < _MOST_TABLES) for n, it in enumerate(worst_first))
    return list(dict.fromkeys(named))


def _named(hub: Hub, finding: Finding, with_table: bool) -> Damage:
    kind, _, id = finding.group.partition(" ")
    damage, listings = Damage(kind, finding.fate), hub.events.listings
    if kind in ("event", "notes"):
        return damage._replace(event=listings[id].name if id in listings else finding.name or id)
    events = [it.event for it in tickets_for(hub.db, id)] if kind == "match" and with_table else []
    in_play = [hosted.id for hosted in hub.events.in_play] if kind == "match" else []
    for event in (hub.hosted(it).event for it in (*events, *in_play) if it in listings):
        for number, round in enumerate(event.rounds, 1):
            if table := next((table for table in round.tables if table.key == id), None):
                return damage._replace(event=event.name, round=number, table=table.table)
    return damage
