"""What the hall's pages are made from. A draft never gets past this."""

from __future__ import annotations

from typing import NamedTuple

from tanteo_rules import Json

from ...tournament.model import Event
from ...tournament.published import published
from ..state.hosted_event import Floor, HostedEvent
from ..state.hub import Changes, Hub, no_event
from .live import live_table


class PublicEvent(NamedTuple):
    id: str
    event: Event
    floor: Floor
    featured: Json | None  # as in `live`, so without secrets


class PublicEvents:
    """Every event as of the last commit, which any thread may read without waiting for the disk.

    `hear` is one of the writer's listeners. It replaces the whole table, and never changes one.
    """

    def __init__(self, hub: Hub) -> None:
        self.by_id = {id: _public(hub, hosted) for id, hosted in hub.events.items()}
        self.seasons = hub.club.seasons

    def get(self, id: str) -> PublicEvent:
        if (found := self.by_id.get(id)) is None:
            raise no_event(id)
        return found

    def hear(self, hub: Hub, changes: Changes) -> None:
        self.seasons = hub.club.seasons
        featuring = {id for id, _ in changes.tables if id in self.by_id and self.by_id[id].featured}
        if changed := changes.events | featuring:
            self.by_id = {
                id: _public(hub, hosted) if id in changed else self.by_id[id]
                for id, hosted in hub.events.items()
            }


def _public(hub: Hub, hosted: HostedEvent) -> PublicEvent:
    event, floor = published(hosted.event), hosted.floor
    tables = event.rounds[-1].tables if event.rounds and floor.featured else ()
    shown = (i for i, table in enumerate(tables) if table.table == floor.featured and table.b)
    featured = next((live_table(hub, hosted, position) for position in shown), None)
    return PublicEvent(hosted.id, event, floor, featured)
