"""An event as it is paired and ranked: between its entrants, which are its players or its teams.

For a team event, `entrants` derives an ordinary event of duels. Each of its players is a team,
whose id is its name, and each of its tables is a team match. So Swiss, the round robin, the cut,
the standings and their explanations serve teams as they are. That event is never stored.

    standings(entrants(event))  # of the teams, if there are any, and otherwise of the players
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..model import Event, Player
from ..tables import Round
from .matches import as_table, team_matches
from .rosters import size_of


class _OfTeams(Event):
    is_of_teams = True


class _Known(NamedTuple):
    """A round between teams, with all that it was derived from."""

    round: Round
    grounds: object
    derived: Round


_derived: WeakKeyDictionary[Event, Event] = WeakKeyDictionary()


def entrants(event: Event) -> Event:
    if not event.has_teams:
        return event
    if event not in _derived:
        teams = _teams(event)
        same = {field.name: getattr(event, field.name) for field in fields(Event)}
        own = {
            "players": tuple(teams.values()),
            "rounds": _rounds(event),
            "leavers": _leavers(event, teams),
            "memo": event.memo.setdefault("entrants", {}),
        }
        _derived[event] = _OfTeams(**(same | own))
        _derived[event].__dict__.update(by_id=teams, marks={})  # no two teams have one name
    return _derived[event]


def _teams(event: Event) -> Mapping[str, Player]:
    known = event.memo.get("teams")
    if known is None or known[0] is not event.teams or known[1] != size_of(event):
        teams = {name: _as_player(event, name) for name in event.teams}
        known = event.memo["teams"] = event.teams, size_of(event), teams
    return dict(known[2])


def _as_player(event: Event, team: str) -> Player:
    """A player's penalty and bonuses are their own."""
    players, size = event.teams[team], size_of(event)
    staying = [player for player in players if not player.dropped]
    clubs = {(player.club or "").casefold() for player in players}
    fixed = next((player.fixed_table for player in staying if player.fixed_table), None)
    return Player.model_construct(
        id=team,
        name=team,
        club=players[0].club if len(clubs) == 1 else None,
        dropped=not staying,
        checked_in=any(player.checked_in for player in staying or players),
        fixed_table=fixed and fixed - (fixed - 1) % size,  # the first of that block of tables
        ringer=all(player.ringer for player in players),
        byes=tuple(sorted({number for player in players for number in player.byes})),
    )


def _leavers(event: Event, teams: Mapping[str, Player]) -> tuple[str, ...]:
    """A team has left with the last of its players."""
    ids = (id for id in reversed(event.leavers) if id in event.by_id)
    last_first = dict.fromkeys(event.team_of(id) for id in ids)
    return tuple(team for team in reversed(last_first) if teams[team].dropped)


def _rounds(event: Event) -> tuple[Round, ...]:
    """An unchanged round stays the same object, so that ranking need not read it again."""
    rounds, teams = [], [(player.id, player.team) for player in event.players]
    for number, round in enumerate(event.rounds, 1):
        grounds = teams, event.bye_score(number), event.forfeit_score(number)
        known: _Known | None = event.memo.get(f"team round {number}")
        if known is None or known.round is not round or known.grounds != grounds:
            tables = tuple(as_table(event, match) for match in team_matches(event, number))
            known = _Known(round, grounds, round.but(tables=tables))
            event.memo[f"team round {number}"] = known
        rounds.append(known.derived)
    return tuple(rounds)
