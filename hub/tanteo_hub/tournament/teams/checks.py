"""What must hold in an event that has teams."""

from collections import Counter

from ...problems import Conflict, Problem
from ..model import Event, Player
from ..tables import Round
from .rosters import size_of


def check_has_team(player: Player) -> None:
    if player.team is None:
        raise Problem(
            "no_team", "%(name)s has no team. Here, every player needs one.", name=player.name
        )


def check_may_change_team(event: Event, player: Player) -> None:
    name = event.label(player.id)
    for number, round in enumerate(event.rounds, 1):
        if player.id not in round.by_player:
            continue
        if round.draft:
            raise Conflict(
                "team_fixed",
                "%(name)s has a seat in round %(round)s. To change their team, discard that first.",
                name=name,
                round=number,
            )
        raise Conflict(
            "team_fixed",
            "%(name)s has played for %(team)s, and so cannot change team.",
            name=name,
            team=player.team,
        )


def check_round(event: Event, round: Round) -> None:
    """Each team meets one other, at no more boards than a match has."""
    opponents: dict[str, str] = {}
    for table in round.tables:
        if table.is_bye:
            continue
        first, second = map(event.team_of, table.seats)
        if first == second:
            names = {"first": event.label(table.seats[0]), "second": event.label(table.seats[1])}
            raise Problem(
                "same_team", "%(first)s and %(second)s are of one team, so cannot meet.", **names
            )
        for team, other in ((first, second), (second, first)):
            if opponents.setdefault(team, other) != other:
                raise Problem(
                    "two_opponents",
                    "The team %(team)s cannot meet both %(first)s and %(second)s in one round.",
                    team=team,
                    first=opponents[team],
                    second=other,
                )
    seats = Counter(event.team_of(id) for table in round.tables for id in table.seats)
    for team, count in seats.items():
        if count > size_of(event):
            raise Problem(
                "too_many_boards",
                "The team %(team)s cannot seat more than %(most)s players in one round.",
                team=team,
                most=size_of(event),
            )
    _check_winners(round, opponents)


def _check_winners(round: Round, opponents: dict[str, str]) -> None:
    if round.team_winners and not round.cut:
        raise Problem("bad_winner", "Only a match of the cut can be given to a team.")
    for team in round.team_winners:
        if team not in opponents:
            raise Problem("bad_winner", "The team %(team)s has no match in this round.", team=team)
        if opponents[team] in round.team_winners:
            raise Problem(
                "bad_winner",
                "%(first)s and %(second)s cannot both win their match.",
                first=team,
                second=opponents[team],
            )
