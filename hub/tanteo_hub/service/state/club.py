"""What spans events: the list of them, the members and the seasons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tanteo_rules import Ruleset

from ...problems import NotFound
from ...store.database import Database
from ...tournament.members import Member, gather
from ...tournament.model import Event, Part, Player
from ...tournament.season import Scoring
from ...validation import Name
from .hosted_event import HostedEvent

SEASONS = "seasons"  # their name in the database


class Season(Part):
    id: str
    name: Name
    scoring: Scoring = Scoring()
    events: tuple[str, ...] = ()  # an event is in one season at most


class Listing(NamedTuple):
    """An event, as a list of events shows it."""

    name: str
    date: str | None
    ruleset: Ruleset
    players: int
    paired: bool  # it has a round, or the draft of one
    started: int
    finished: bool

    @classmethod
    def of(cls, event: Event) -> Listing:
        progress = bool(event.rounds), event.started, event.finished
        return cls(event.name, event.date, event.ruleset, len(event.players), *progress)


def season_with(seasons: Sequence[Season], event: str) -> Season | None:
    return next((season for season in seasons if event in season.events), None)


def find_season(seasons: Sequence[Season], id: str) -> Season:
    for season in seasons:
        if season.id == id:
            return season
    raise NotFound("no_season", "There is no such season on this hub.")


class Club:
    def __init__(self, db: Database, events: Mapping[str, HostedEvent]) -> None:
        self._events = events
        self._members: dict[str, Member] | None = None
        self.seasons = tuple(map(Season.model_validate, db.meta(SEASONS) or ()))  # oldest first

    def listings(self) -> dict[str, Listing]:
        """Oldest first: by date, and then as they were made."""
        listed = ((id, Listing.of(hosted.event)) for id, hosted in self._events.items())
        return dict(sorted(listed, key=lambda pair: pair[1].date or ""))

    def rosters(self) -> list[tuple[str, Sequence[Player]]]:
        """Each event's id and players, oldest first."""
        return [(id, self._events[id].event.players) for id in self.listings()]

    @property
    def members(self) -> Mapping[str, Member]:
        if self._members is None:
            self._members = gather(self.rosters())
        return self._members

    def member(self, id: str) -> Member:
        if id not in self.members:
            raise NotFound("no_member", "There is no such member on this hub.")
        return self.members[id]

    def hear(self, before: Event | None, after: Event | None) -> None:
        """Call when an event is made, changed or deleted."""
        if not (before and after and before.date == after.date and _same_people(before, after)):
            self._members = None


def _same_people(before: Event, after: Event) -> bool:
    def people(event: Event) -> list[object]:
        return [(p.id, p.member, p.name, p.club) for p in event.players if p.member]

    return before.players is after.players or people(before) == people(after)
