"""Flagging the tables at which entrants meet again."""

from .model import Event
from .tables import Round
from .teams.entrants import entrants


def flag_rematches(event: Event, number: int, round: Round) -> Round:
    earlier = entrants(event).rounds[: number - 1]
    again: set[int] = set()
    if event.has_teams:
        for at, table in enumerate(round.tables):
            teams = tuple(sorted(map(event.team_of, table.seats)))
            if any(teams in before.pairs for before in earlier):
                again.add(at)
    else:
        for before in earlier:
            again.update(round.pairs[pair] for pair in round.pairs.keys() & before.pairs.keys())
    tables = list(round.tables)
    for at, table in enumerate(tables):
        if table.rematch != (at in again):
            tables[at] = table.but(rematch=at in again)
    return round.but(tables=tuple(tables))
