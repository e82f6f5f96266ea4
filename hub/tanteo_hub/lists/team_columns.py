"""Which columns of a list of teams hold the team and its players.

Such a list has a row for each player, or else a row for each team. In the second kind, a heading
such as "Player 2 surname" is a *place* in the team, and an ordinary heading within that place.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..problems import Problem
from .headings import role_of, spaced
from .layout import (
    HEADINGS_WITHIN,
    Columns,
    find_headings,
    holds_full_names,
    listed,
    named_by,
    telling_columns,
)
from .sheet import Row, Sheet
from .typed_names import plain

_PLAYER = r"players?|jugador(?:a| a)?|member|miembro|integrante|participante?|board|tablero|seat"
_MATE = r"team ?mate|partner|companer[oa](?: a)?"
_RESERVE = r"reserve|reserva|suplente|substitute|sub|alternate"
_CAPTAIN = r"captain|capitana?|leader"
_PLACE = re.compile(
    rf"\b(?:(?P<player>{_PLAYER})|(?P<mate>{_MATE})|(?P<reserve>{_RESERVE})|(?P<lead>{_CAPTAIN}))"
    r"(?: (?:no |n )?(?P<number>\d\d?|[b-h]|a(?! s\b)))?\b"
)
_PERSON = f"{_PLAYER}|{_MATE}|{_RESERVE}"
_NUMBER_WORDS = (
    "one|first|1st|uno|primer|1er",
    "two|second|2nd|dos|segundo|2o",
    "three|third|3rd|tres|tercer|3er",
    "four|fourth|4th|cuatro|cuarto|4o",
    "five|fifth|5th|cinco|quinto|5o",
)
_OF_A_NAME = "name|surname|nombre|apellido"  # "Player first name" is not the first player's
_OF_THE_TEAM = re.compile(r"\b(team|equipo|optional|opcional)\b")
_NUMBERED = re.compile(r"(.+) (\d\d?)")
_BOARD = re.compile(r"(no |n )?(de )?(board|tablero|seat|asiento)( (no|number|order))?")
_KINDS = ("lead", "player", "mate", "reserve")  # in the order of a team's boards


class _Place(NamedTuple):
    kind: str
    number: int


def _in_figures(heading: str) -> str:
    """Each of "3. Second player", "Player two", "P2" and "Player2Name" then has "player 2"."""
    heading = re.sub(r"^\d+[.)]\s+(?=\w+ \w)", "", heading)  # a form's numbered question
    said = plain(spaced(re.sub(r"(?<=\d)(?=[A-Z][a-zD])", " ", heading)))
    said = re.sub(r"\b[pj]([1-9])\b", r"player \1", said)
    for number, word in enumerate(_NUMBER_WORDS, 1):
        either_side = rf"\b(?:(?:{word}) ({_PERSON})|({_PERSON}) (?:{word})(?! ({_OF_A_NAME})))\b"
        said = re.sub(either_side, rf"\1\2 {number}", said)
    return said


def _place_of(heading: str) -> tuple[_Place, str] | None:
    """With what is left of the heading: "Player 2 surname" leaves "surname"."""
    said = _in_figures(heading[:200])
    for found in _PLACE.finditer(said):
        kind, typed = next(kind for kind in _KINDS if found[kind]), found["number"] or "0"
        place = _Place(kind, int(typed) if typed.isdecimal() else "abcdefgh".index(typed) + 1)
        if place.number or kind != "player":
            rest = _OF_THE_TEAM.sub(" ", _PLACE.sub(" ", said))
            return place, f"player {rest}"
    return None


def _numbered(heading: str, has_surnames: bool) -> tuple[_Place, str] | None:
    """For "Name 2" and "Deck 2". Beside surnames, "Nombre 2" may be a second given name."""
    found = _NUMBERED.fullmatch(plain(spaced(heading[:200])))
    if found is None:
        return None
    role = role_of(found[1])
    if role in ("faction", "club") or (role == "name" and not has_surnames):
        return _Place("player", int(found[2])), found[1]
    return None


def _by_place(headings: Row) -> dict[_Place | None, Row]:
    """Each place's own headings, in their columns. Those of the whole team are under None."""
    has_surnames = any(role_of(cell) == "last" for cell in headings.filled)
    cells: dict[_Place | None, list[str]] = {None: [""] * len(headings.cells)}
    for column, heading in enumerate(headings.cells):
        found = _place_of(heading) or _numbered(heading, has_surnames)
        place, rest = found or (None, heading)
        cells.setdefault(place, [""] * len(headings.cells))[column] = rest
    return {place: headings._replace(cells=tuple(own)) for place, own in cells.items()}


def heads_a_row_for_each_team(row: Row) -> bool:
    places = _by_place(row)
    of_team = {role_of(cell) for cell in places.pop(None).filled}
    named = [own for own in places.values() if any(map(role_of, own.filled))]
    return len(named) > 1 or (bool(named) and "team" in of_team and len(of_team) > 1)


def find_team_headings(sheet: Sheet) -> Row | None:
    """The players themselves may be called "Player 1", so the upper of two candidates is taken."""
    usual = find_headings(sheet)
    for row in sheet.rows[:HEADINGS_WITHIN]:
        if row is usual or heads_a_row_for_each_team(row):
            return row
    return usual


def find_places(headings: Row, rows: Sequence[Row]) -> tuple[Columns, ...]:
    """The columns of each of a row's players, by board. Empty if each player has a row."""
    by_place = _by_place(headings)
    of_team = by_place.pop(None)
    found = {place: _columns(own, rows) for place, own in by_place.items() if place}
    found = {place: columns for place, columns in found.items() if columns.name}
    if not any(place.kind == "mate" or place.number for place in found):
        return ()
    has_first = _Place("player", 1) in found or any(place.kind == "lead" for place in found)
    if not has_first and (sender := _columns(of_team, rows)).name:
        found[_Place("lead", 0)] = sender  # whoever filled the form in
    order = sorted(found, key=lambda place: (_KINDS.index(place.kind), place.number))
    return tuple(found[place] for place in order)


def _columns(headings: Row, rows: Sequence[Row]) -> Columns:
    clubs, factions = (telling_columns(headings, rows, role) for role in ("club", "faction"))
    return Columns(named_by(headings, rows), next(iter(clubs), None), next(iter(factions), None))


def shared_columns(headings: Row, rows: Sequence[Row], chosen: Columns) -> Columns:
    """In a row for each team: those that hold for all its players."""
    found = _columns(_by_place(headings)[None], rows)
    club = found.club if chosen.club is None else chosen.club
    return chosen._replace(club=None if club == chosen.team else club)


def find_team(headings: Row | None, rows: Sequence[Row], chosen: Columns) -> int | None:
    """Whoever has chosen the name's columns has chosen them all."""
    if chosen.team is not None or chosen.name or headings is None:
        return chosen.team
    found = telling_columns(_by_place(headings)[None], rows, "team")
    found = [column for column in found if column not in (chosen.club, chosen.faction)]
    surer = [c for c in found if not re.search("group|grupo", plain(headings.cell(c)))] or found
    if len(surer) > 1:
        raise Problem(
            "which_team",
            "Which column holds the teams? It could be %(columns)s.",
            columns=listed(headings, surer),
        )
    return next(iter(surer), None)


def no_team_column() -> Problem:
    return Problem(
        "which_team",
        "Which column holds the teams? Choose it, or give the list headings: “Team” and “Name”, or"
        " “Team”, “Player 1”, “Player 2” and so on.",
    )


def find_board(headings: Row | None) -> int | None:
    """In a row for each player: the column that gives their order within the team."""
    cells = headings.cells if headings else ()
    return next((at for at, cell in enumerate(cells) if _BOARD.fullmatch(plain(cell))), None)


def check_nobody_is_missed(headings: Row, rows: Sequence[Row], columns: Columns) -> None:
    """Where each team has one row, its other players may be under headings that are not known."""
    if len({row.cell(columns.team) for row in rows}) < len(rows) or len(rows) < 2:
        return
    read = {*columns.name, columns.team, columns.club, columns.faction}
    unknown = [at for at, cell in enumerate(headings.cells) if not (at in read or role_of(cell))]
    if missed := [column for column in unknown if holds_full_names(rows, column)]:
        raise Problem(
            "which_name",
            "There seem to be more players in %(columns)s. Head each player's column “Player 1”,"
            " “Player 2” and so on, or choose the columns.",
            columns=listed(headings, missed),
        )
