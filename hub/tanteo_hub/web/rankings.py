"""Which standings an event has to show. Most have one list, but teams and draft pods add others."""

from typing import NamedTuple

from flask import request

from ..names import name_search
from ..tournament.model import Event
from ..tournament.ranking import Standing
from ..tournament.standings import pod_standings, standings
from ..tournament.teams.entrants import entrants


class Listing(NamedTuple):
    """One list of an event's standings."""

    event: Event
    key: str = ""  # its `show` in an address. The event's first list has none
    pod: int | None = None

    @property
    def of_teams(self) -> bool:
        return self.event.has_teams and not self.key

    @property
    def field(self) -> Event:
        """The event whose players are this list's rows."""
        return entrants(self.event) if self.of_teams else self.event

    @property
    def rows(self) -> tuple[Standing, ...]:
        return pod_standings(self.event, self.pod) if self.pod else standings(self.field)

    @property
    def query(self) -> dict[str, str]:
        return {"show": self.key} if self.key else {}

    def row_of(self, player_id: str) -> Standing | None:
        """A player's own, or among teams their team's."""
        id = self.event.team_of(player_id) if self.of_teams else player_id
        return next((row for row in self.rows if row.player.id == id), None)

    def found(self, typed: str) -> list[Standing]:
        """A team is also found by its players' names, and they by its name."""
        fits = name_search(typed)
        return [row for row in self.rows if any(map(fits, self._names(row)))]

    def _names(self, row: Standing) -> list[str]:
        names = [row.player.name]
        if self.of_teams:
            names.extend(player.name for player in self.event.teams[row.player.id])
        elif self.event.has_teams:
            names.append(self.event.team_of(row.player.id))
        return names


def listings(event: Event) -> list[Listing]:
    """Teams and then their players, or the whole event and then each of its pods."""
    if event.has_teams:
        return [Listing(event), Listing(event, "players")]
    return [Listing(event), *(Listing(event, f"pod{pod}", pod) for pod in several_pods(event))]


def asked_listing(event: Event) -> Listing:
    """The first stands in for one that is gone, as a pod may be once they are seated again."""
    every, key = listings(event), request.args.get("show")
    return next((listing for listing in every if listing.key == key), every[0])


def several_pods(event: Event) -> list[int]:
    """Their numbers. A draft's only pod is the whole event, so it is not worth naming."""
    if not event.settings.draft_pod:
        return []
    numbers = sorted({player.pod for player in event.players if player.pod})
    return numbers if len(numbers) > 1 else []
