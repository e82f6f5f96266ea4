"""An event with what the hub keeps beside it: its floor, its players' places and its matches."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tanteo_rules.core.seats import Side

from ...tournament.model import Event
from ...tournament.tables import Table
from ...tournament.values import Part
from .match import Match
from .proposals import Proposal
from .round_clock import Clock, NamedClock

_LATEST_AT_HAND = 50  # of a league's matches


class Floor(Part):
    """What is stored with an event, but is no part of its file."""

    clock: Clock = Clock()
    named_clock: NamedClock | None = None  # only until round 1 starts
    announcement: str = ""
    announcements: int = 0  # how many there have been, so that a repeated text shows again
    featured: int | None = None  # the table that the projector shows large
    proposals: tuple[Proposal, ...] = ()  # in a league


class Place(NamedTuple):
    """One seat of one match."""

    key: str
    side: Side


@dataclass(eq=False)
class HostedEvent:
    """Only the `Hub` replaces `event` and `floor`."""

    id: str
    event: Event
    floor: Floor
    places: dict[str, Place] = field(default_factory=dict)  # where each player sits now
    keys: dict[int, str] = field(default_factory=dict)  # the match at each table now, by number
    unfinished: int = 0  # tables of the latest started round that have no result
    matches: dict[str, Match] = field(default_factory=dict)
    ranks: dict[str, tuple[int, int]] | None = None  # rank and points, between rounds

    def __post_init__(self) -> None:
        self.find_places()

    def find_places(self) -> None:
        """Once the event has finished nobody has a place, and so no unit has a ticket."""
        started = self.event.started
        tables = self.event.round(started).tables if started else ()
        self.unfinished = sum(not table.done for table in tables)
        self.places, self.keys = {}, {}
        for table in () if self.event.finished else tables:
            self.seat(table)

    def seat(self, table: Table) -> None:
        """A player who has several matches sits at the last that was begun."""
        if table.arranged.elsewhere:
            return
        for side, id in table.lettered():
            self.places[id] = Place(table.key, side)
        if number := self.spot_of(table):
            self.keys[number] = table.key

    def spot_of(self, table: Table) -> int | None:
        """The number of the table whose unit may hold this match. A league's own names no place."""
        if self.event.is_league and self.event.round_of(table.key) == 1:
            return None if table.arranged.left else table.arranged.on_table
        return table.number

    @property
    def seated_at(self) -> set[str]:
        """The keys of the matches that a counter could hold."""
        return {*self.keys.values(), *(place.key for place in self.places.values())}

    @property
    def between_rounds(self) -> bool:
        return bool(self.event.started) and not (self.unfinished or self.event.league_is_open)

    def table_at(self, place: Place) -> Table:
        return self.event.table(place.key)

    @property
    def tables(self) -> tuple[Table, ...]:
        """The latest started round's. Of a league's, only the latest and those still in hand."""
        started = self.event.started
        tables = self.event.round(started).tables if started else ()
        if not self.event.is_league_round(started):
            return tables
        seated_at = self.seated_at
        earlier = (it for it in tables[:-_LATEST_AT_HAND] if it.key in seated_at or _waits(it))
        return (*earlier, *tables[-_LATEST_AT_HAND:])


def _waits(table: Table) -> bool:
    is_contested = table.agreement.change_asked or table.arranged.disowned
    return bool(is_contested or table.live.called or not table.decided)
