"""An event as the hall knows it: no draft, and each match told from one player's side."""

from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from tanteo_rules.core.seats import Side

from .model import Event, Player
from .ranking import lead_of, place_of, score_of
from .tables import Table

_published: WeakKeyDictionary[Event, Event] = WeakKeyDictionary()
Outcome = Literal["won", "drawn", "lost"]
_OUTCOMES: dict[int, Outcome] = {1: "won", 0: "drawn", -1: "lost"}


class PlayerMatch(NamedTuple):
    round: int
    player: Player
    table: Table
    opponents: tuple[Player, ...]  # none for a bye
    score: tuple[int, ...] | None  # the player's own figure first
    outcome: Outcome | None
    place: int | None = None  # in a game of larger tables, where `score` may be all zeros

    @property
    def opponent(self) -> Player | None:
        """In a duel."""
        return self.opponents[0] if self.opponents else None


def published(event: Event) -> Event:
    """The same object each time, so that its standings are worked out once."""
    if event.started == len(event.rounds):
        return event
    if event not in _published:
        _published[event] = event.but(rounds=event.rounds[: event.started])
    return _published[event]


def matches_in(event: Event, number: int) -> dict[str, PlayerMatch]:
    """By player. Empty for round 0, which is how an event that has not begun numbers itself."""
    tables = event.round(number).tables if number else ()
    return {
        id: match_at(event, number, table, side)
        for table in tables
        for side, id in table.lettered()
    }


def matches_of(event: Event, player_id: str) -> list[PlayerMatch]:
    return [
        match_at(event, number, table, table.side_of(player_id))
        for number, round in enumerate(event.rounds, 1)
        for table in round.tables
        if player_id in table.seats
    ]


def match_at(event: Event, number: int, table: Table, side: Side) -> PlayerMatch:
    player = event.by_id[table.player(side)]
    opponents = tuple(event.by_id[id] for id in table.opponents(side))
    if not table.done:
        return PlayerMatch(number, player, table, opponents, None, None)
    score = score_of(event, number, table, side)
    if table.tally and table.is_bye:  # a team's figures are boards, and not one board's score
        score = table.tally.boards
    outcome = _OUTCOMES[lead_of(table, side)]
    place = place_of(table, side) if table.result.places else None
    return PlayerMatch(number, player, table, opponents, score, outcome, place)
