"""Each player against each other: how their match ended, or when it is to be."""

from collections.abc import Sequence
from typing import NamedTuple

from .formats.struck_out import bye_places, uncounted
from .model import Event
from .published import PlayerMatch, match_at
from .ranking import Standing
from .standings import pairing_order
from .tables import Table
from .teams.entrants import entrants


class CrossCell(NamedTuple):
    match: PlayerMatch  # or the bye that stands in its place
    struck_out: bool


class CrossRow(NamedTuple):
    standing: Standing
    cells: list[CrossCell | None]  # against the player of each row in turn
    struck_out: bool
    own_byes: int  # those that are wins and stand in nobody's place


def cross_table(event: Event, rounds: Sequence[Sequence[Table]]) -> list[CrossRow]:
    """Best first, for the entrants who have a place in these rounds, paired or to come."""
    event = entrants(event)
    left_out, in_place_of = uncounted(event), bye_places(event) if rounds else {}
    cells: dict[tuple[str, str | None], CrossCell] = {}
    own_byes: list[str] = []
    for number, tables in enumerate(rounds, 1):
        for table in tables:
            struck_out = left_out.covers(number, table)
            for side, id in table.lettered():
                match = match_at(event, number, table, side)
                other = match.opponent.id if match.opponent else in_place_of.get((number, id))
                cells[id, other] = CrossCell(match, struck_out)
                if other is None and number <= event.started and not struck_out:
                    own_byes.append(id)
    placed = {id for id, _ in cells}
    rows = [row for row in pairing_order(event) if row.player.id in placed]
    rows.sort(key=lambda row: row.player.id in left_out.struck_out)
    return [
        CrossRow(
            row,
            [cells.get((row.player.id, other.player.id)) for other in rows],
            row.player.id in left_out.struck_out,
            own_byes.count(row.player.id),
        )
        for row in rows
    ]
