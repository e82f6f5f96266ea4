"""Teams as the desk lists them: who is at which board, and who is missing."""

from collections.abc import Collection
from typing import NamedTuple

from ....tournament.model import Event, Player
from ....tournament.next_step import short_teams
from ....tournament.teams.entrants import entrants
from ....tournament.teams.rosters import boards_of, players_of, reserves_of
from ...words.language import by_name


class Lineup(NamedTuple):
    name: str
    shown: list[Player]  # in the team's order
    boards: list[str]
    reserves: list[str]
    staying: int  # those who have not dropped, whether or not they are here yet
    is_short: bool

    @property
    def awaited(self) -> int:
        """Those who have yet to check in."""
        return self.staying - len(self.boards) - len(self.reserves)


def lineup(event: Event, team: str, short: Collection[str] | None = None) -> Lineup:
    players = list(players_of(event, team))
    return Lineup(
        name=team,
        shown=players,
        boards=boards_of(event, team),
        reserves=reserves_of(event, team),
        staying=sum(not player.dropped for player in players),
        is_short=team in (short_teams(event) if short is None else short),
    )


def lineups(event: Event, wanted: Collection[Player]) -> list[Lineup]:
    """By name: the teams of these players, each showing only them."""
    ids, short = {player.id for player in wanted}, short_teams(event)
    found = []
    for team in by_name(entrants(event).players):
        if shown := [player for player in event.teams[team.id] if player.id in ids]:
            found.append(lineup(event, team.id, short)._replace(shown=shown))
    return found
