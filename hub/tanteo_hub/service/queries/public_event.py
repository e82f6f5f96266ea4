"""What the hall's pages are made from. A draft never gets past this."""

from typing import NamedTuple

from tanteo_device.protocol import TeamMatchView
from tanteo_rules import Json

from ...tournament.model import Event
from ...tournament.published import published
from ..state.hosted_event import Floor, HostedEvent
from ..state.hub import Changes, Hub
from ..state.team_scores import team_scores
from .live import live_table


class PublicEvent(NamedTuple):
    id: str
    event: Event
    floor: Floor
    featured: Json | None  # as in `live`, so without secrets
    team_matches: list[TeamMatchView]  # of the latest started round, as they stand


class PublicEvents:
    """The events at hand as of the last commit, which any thread may read without waiting.

    `hear` is one of the writer's listeners. It replaces the whole table, and never changes one.
    """

    def __init__(self, hub: Hub) -> None:
        self.by_id: dict[str, PublicEvent] = {}
        self.hear(hub, Changes())

    def hear(self, hub: Hub, changes: Changes) -> None:
        self.seasons, self.listings = hub.club.seasons, hub.events.listings
        self.reminders = hub.reminders
        self.damage_found = bool(hub.findings)
        known, at_hand = self.by_id, hub.events.at_hand
        featuring = {id for id, _ in changes.tables if id in known and known[id].featured}
        if (changed := changes.events | featuring) or known.keys() != at_hand.keys():
            self.by_id = {
                id: known[id] if id in known and id not in changed else _of(hub, hosted)
                for id, hosted in at_hand.items()
            }

    def players_in_play(self) -> int:
        return sum(it.players for it in self.listings.values() if not it.finished)


def public_event(hub: Hub, id: str) -> PublicEvent:
    return _of(hub, hub.hosted(id))


def _of(hub: Hub, hosted: HostedEvent) -> PublicEvent:
    event, floor = published(hosted.event), hosted.floor
    featured = None
    for table in hosted.tables if floor.featured else ():
        if table.number == floor.featured:
            featured = live_table(hub, hosted, table)
    return PublicEvent(hosted.id, event, floor, featured, team_scores(hub, hosted))
