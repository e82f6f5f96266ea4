"""What spans events: the list of them, the members and the seasons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...problems import NotFound
from ...store.database import Database
from ...store.events import Listing, load_players
from ...tournament.event_results import EventResults, results_of
from ...tournament.members import Member, gather
from ...tournament.model import Event, Part, Player
from ...tournament.season import Scoring
from ...validation import Name
from .shelf import Shelf

SEASONS = "seasons"  # their name in the database


class Season(Part):
    id: str
    name: Name
    scoring: Scoring = Scoring()
    events: tuple[str, ...] = ()  # an event is in one season at most


def season_with(seasons: Sequence[Season], event: str) -> Season | None:
    return next((season for season in seasons if event in season.events), None)


def find_season(seasons: Sequence[Season], id: str) -> Season:
    for season in seasons:
        if season.id == id:
            return season
    raise NotFound("no_season", "There is no such season on this hub.")


def oldest_first(listings: Mapping[str, Listing]) -> dict[str, Listing]:
    """By date, and then as they were made."""
    return dict(sorted(listings.items(), key=lambda pair: pair[1].date or ""))


class Club:
    """It keeps the little that it has had to read of finished events, and not the events."""

    def __init__(self, db: Database, events: Shelf) -> None:
        self._db, self._events = db, events
        self._members: dict[str, Member] | None = None
        self._rosters: dict[str, Sequence[Player]] = {}
        self._results: dict[str, EventResults] = {}
        self.seasons = tuple(map(Season.model_validate, db.meta(SEASONS) or ()))  # oldest first

    def listings(self) -> dict[str, Listing]:
        return oldest_first(self._events.listings)

    def rosters(self) -> list[tuple[str, Sequence[Player]]]:
        """Each event's id and players, oldest first."""
        listings = self.listings()
        for id in listings.keys() - self._rosters.keys():
            self._rosters[id] = load_players(self._db, id, listings[id].players)
        return [(id, self._rosters[id]) for id in listings]

    def results(self, id: str) -> EventResults:
        if id not in self._results:
            self._results[id] = results_of(self._events[id].event)
        return self._results[id]

    def unreckoned(self, season: Season) -> list[str]:
        """Its events whose `results` would take some work."""
        return [id for id in season.events if id in self._events and id not in self._results]

    @property
    def members(self) -> Mapping[str, Member]:
        if self._members is None:
            games = {id: listing.ruleset.id for id, listing in self._events.listings.items()}
            self._members = gather((id, games[id], players) for id, players in self.rosters())
        return self._members

    def member(self, id: str) -> Member:
        if id not in self.members:
            raise NotFound("no_member", "There is no such member on this hub.")
        return self.members[id]

    def hear(self, id: str, before: Event | None, after: Event | None) -> None:
        """Call when an event is made, changed or deleted."""
        self._results.pop(id, None)
        if after and id in self._rosters:
            self._rosters[id] = after.players
        if not (before and after and _same_to_members(before, after)):
            self._members = None


def _same_to_members(before: Event, after: Event) -> bool:
    def people(event: Event) -> list[object]:
        return [(p.id, p.member, p.name, p.club, p.faction) for p in event.players if p.member]

    if (before.date, before.ruleset.id) != (after.date, after.ruleset.id):
        return False
    return before.players is after.players or people(before) == people(after)
