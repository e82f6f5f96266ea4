"""The teams of a list's players, however its rows give them."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from .. import names
from ..problems import MOST_NAME, Problem
from .entries import ListedPlayer, checked_text, joined, listed_players, says_none
from .layout import Columns
from .sheet import Row
from .typed_names import is_vacant

_DITTO = re.compile(r"[\"'〃»]+|[ií]dem\.?|ditto", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;/&+|]|\s(?:and|y)\s")


def teams_by_line(rows: Sequence[Row], column: int, fills_down: bool) -> dict[int, str]:
    """A merged cell, like one that is typed once for its team, is only on the first of its rows.

    An empty cell is not taken for that where any team is written twice, nor where an empty line
    parts it from a team that already has as many rows as another.
    """
    cells = [row.cell(column) for row in rows]
    firsts = [at for at, cell in enumerate(cells) if cell and not _DITTO.fullmatch(cell)]
    fills_down = fills_down and len({_key(cells[at]) for at in firsts}) == len(firsts)
    fewest = min((end - start for start, end in pairwise([*firsts, len(rows)])), default=0)
    after_gap = {below.line for above, below in pairwise(rows) if below.line > above.line + 1}
    teams, team, first = {}, "", 0
    for at, (row, cell) in enumerate(zip(rows, cells, strict=True)):
        stands_apart = row.line in after_gap and at - first >= fewest
        is_merged = not cell and fills_down and not stands_apart
        if not (is_merged or _DITTO.fullmatch(cell)):
            team, first = cell, at
        teams[row.line] = team
    return teams


def _key(team: str) -> str:
    """Unlike a club's, it keeps signs: "A+" and "A-" are two teams."""
    return names.plain(team).rstrip(".")


def players_across(
    rows: Sequence[Row], places: Sequence[Columns], shared: Columns
) -> list[ListedPlayer]:
    """From a row for each team."""
    found = []
    for number, own in enumerate(places, 1):
        club = shared.club if own.club is None else own.club
        faction = shared.faction if own.faction is None else own.faction
        typed = {row.line: joined([row.cell(column) for column in own.name]) for row in rows}
        filled = [row for row in rows if not is_vacant(typed[row.line])]
        players = listed_players(filled, typed, Columns(own.name, club, faction))
        found += [player._replace(place=number) for player in players]
    return _each_once(sorted(found, key=lambda player: (player.line, player.place)))


def _each_once(players: Sequence[ListedPlayer]) -> list[ListedPlayer]:
    """A captain may be named again among the players, and then has that place."""
    others = {(it.line, names.folded(it.name)) for it in players if it.place > 1}
    return [it for it in players if it.place > 1 or (it.line, names.folded(it.name)) not in others]


def in_teams(players: Sequence[ListedPlayer], teams: Mapping[int, str]) -> list[ListedPlayer]:
    """Names that differ only in capitals, accents or a full stop are one team."""
    spellings: dict[str, str] = {}
    found = []
    for player in players:
        team = _checked_team(player, teams[player.line])
        found.append(player._replace(team=spellings.setdefault(_key(team), team)))
    return found


def _checked_team(player: ListedPlayer, team: str) -> str:
    if says_none(team):
        raise Problem(
            "no_team",
            "Line %(line)s has no team for %(name)s. Give them one, or take that line out.",
            line=player.line,
            name=player.name,
        )
    if len(team) > MOST_NAME:
        raise Problem(
            "long_team",
            "Line %(line)s has a team of more than %(most)s characters.",
            line=player.line,
            most=MOST_NAME,
        )
    return checked_text(player.line, team)


def check_one_in_each_cell(typed: Mapping[int, str], teams: Mapping[int, str]) -> None:
    """A cell such as "Soler, Ana" is one player, unless that is all that each team has."""
    alone = len({teams[line] for line in typed}) == len(typed)
    several = [line for line, name in typed.items() if _BETWEEN_NAMES.search(name)]
    if alone and 2 * len(several) > len(typed):
        raise Problem(
            "several_in_a_cell",
            "Line %(line)s seems to have several players in one cell. Give each a row, or a column"
            " headed “Player 1”, “Player 2” and so on.",
            line=several[0],
        )


def by_board(rows: Sequence[Row], column: int | None) -> list[Row]:
    """Boards are numbered or lettered. A row that says anything else, as "Reserve", goes last."""

    def board(row: Row) -> int:
        cell = row.cell(column).lower()
        if number := re.fullmatch(r"(?:board |tablero |#)?(\d\d?)(?:\.0|[.ºo°])?", cell):
            return int(number[1])
        return "abcdefgh".index(cell) + 1 if re.fullmatch("[a-h]", cell) else 100

    return sorted(rows, key=board)


def by_team(players: Sequence[ListedPlayer]) -> dict[str, list[ListedPlayer]]:
    """In the order in which the list first names each. It is empty for a list without teams."""
    teams: dict[str, list[ListedPlayer]] = {}
    for player in sorted(players, key=lambda player: player.line):
        if player.team:
            teams.setdefault(player.team, [])
    for player in players:
        if player.team:
            teams[player.team].append(player)
    return teams
