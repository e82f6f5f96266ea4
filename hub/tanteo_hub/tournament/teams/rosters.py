"""Who is in each team, and which of them play."""

from collections.abc import Iterable, Sequence
from itertools import count

from ...names import plain
from ...problems import Conflict, NotFound, Problem
from ..model import Event, Lot, Player


def size_of(event: Event) -> int:
    """The boards of a team match."""
    if event.settings.team_size is None:
        raise Conflict("no_teams", "This event has no teams.")
    return event.settings.team_size


def players_of(event: Event, team: str) -> tuple[Player, ...]:
    size_of(event)
    if team not in event.teams:
        raise NotFound("no_team", "This event has no team %(team)s.", team=team)
    return event.teams[team]


def present(event: Event, team: str) -> list[str]:
    """Those who could play now, in their order."""
    return [player.id for player in event.teams[team] if event.expects(player)]


def boards_of(event: Event, team: str) -> list[str]:
    return present(event, team)[: size_of(event)]


def reserves_of(event: Event, team: str) -> list[str]:
    return present(event, team)[size_of(event) :]


def check_has_players(event: Event, team: str) -> None:
    if not any(map(event.expects, players_of(event, team))):
        raise Conflict("team_empty", "The team %(team)s has nobody left to play.", team=team)


def spelt_alike(players: Iterable[Player], known: Iterable[str] = ()) -> tuple[Player, ...]:
    """Names that differ only in capitals or accents are one team, spelt as it was first."""
    spellings = {plain(team): team for team in known}
    alike = []
    for player in players:
        team = player.team and spellings.setdefault(plain(player.team), player.team)
        alike.append(player if team == player.team else player.but(team=team))
    return tuple(alike)


def with_numbered_teams(event: Event, word: str) -> Event:
    """Those with no team fill new ones in their order: "Team 1", "Team 2" and so on."""
    taken = {plain(team) for team in event.teams}
    names = (f"{word} {number}" for number in count(1))
    free = (name for name in names if plain(name) not in taken)
    places = (name for name in free for _ in range(size_of(event)))
    players = (it if it.team else it.but(team=next(places)) for it in event.players)
    return event.but(players=tuple(players))


def with_order(event: Event, team: str, ids: Sequence[str]) -> Event:
    """The team's players change places with each other, and nobody else moves."""
    if sorted(ids) != sorted(player.id for player in players_of(event, team)):
        raise Problem("bad_order", "List each player of %(team)s once.", team=team)
    ordered = (event.by_id[id] for id in ids)
    return event.but(players=tuple(next(ordered) if p.team == team else p for p in event.players))


def renamed(event: Event, team: str, name: str) -> Event:
    players_of(event, team)
    if plain(name) in (plain(other) for other in event.teams if other != team):
        raise Conflict("team_exists", "There is already a team %(team)s.", team=name)
    if event.rounds and event.opening.has_schedule:  # which is drawn from the names
        raise Conflict("fixed_schedule", "In a round robin, a team keeps its name once paired.")

    def among(teams: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name if it == team else it for it in teams)

    lot: Lot | None = event.lot
    if lot:
        lot = lot.but(level=tuple(sorted(among(lot.level))), through=among(lot.through))
    players = tuple(it.but(team=name) if it.team == team else it for it in event.players)
    cut = (
        it.but(seeds=among(it.seeds), team_winners=among(it.team_winners))
        for it in event.cut_rounds
    )
    return event.but(players=players, rounds=(*event.opening.rounds, *cut), lot=lot)
