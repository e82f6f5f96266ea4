"""The bracket as it is drawn: who is in each match, with their seeds and figures."""

from typing import NamedTuple

from ..model import Event, Player
from ..ranking import score_of
from ..tables import Table
from ..teams.entrants import entrants
from .bracket import Level, Match, bracket_of, winners_for
from .seeding import seeding


class BracketSeat(NamedTuple):
    player: Player
    seed: int
    figure: int | None = None
    won: bool = False


class BracketMatch(NamedTuple):
    seats: tuple[BracketSeat, ...]  # fewer than two while an opponent is unknown, or for a bye
    table: Table | None = None  # None until it is paired


def levels(event: Event, drafts: bool = False) -> list[list[BracketMatch]]:
    """From the first level to the final. Empty until the cut's first round can be shown."""
    event = entrants(event)
    bracket = bracket_of(event, drafts)
    if not bracket:
        return []
    first = event.round(bracket[0].number or 0)
    qualified, seated = list(first.seeds), first.seated
    if not qualified:  # a file need not say
        qualified = [row.player.id for row in seeding(event) if row.player.id in seated]
    seeds = {id: seed for seed, id in enumerate(qualified, 1)}
    drawn = []
    for index, level in enumerate(bracket):
        if number := level.number:
            drawn.append([_paired(event, number, match.table, seeds) for match in level.matches])
        else:
            before = bracket[index - 1]
            drawn.append([_awaited(event, match, before, seeds) for match in level.matches])
    return drawn


def _paired(event: Event, number: int, table: Table | None, seeds: dict[str, int]) -> BracketMatch:
    if table is None:
        return BracketMatch(())
    seats = []
    for side, id in table.lettered():
        has_figures = table.decided and (table.result.score or not table.result.places)
        figure = score_of(event, number, table, side)[0] if has_figures else None
        won = table.winning_player == id
        seats.append(BracketSeat(event.by_id[id], seeds.get(id, 0), figure, won))
    return BracketMatch(tuple(seats), table)


def _awaited(event: Event, match: Match, before: Level, seeds: dict[str, int]) -> BracketMatch:
    players = (event.by_id[id] for id in winners_for(match, before))
    return BracketMatch(
        tuple(BracketSeat(it, seeds.get(it.id, 0)) for it in players if not it.dropped)
    )
