"""The players in a list, and what was left out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tanteo_device.text_files import EXCEL, detect_encoding

from ..invisible import is_visible, without_controls
from ..problems import MOST_NAME, MOST_PLAYERS, Problem
from . import team_columns, teams
from .entries import ListedPlayer, joined, listed_players
from .layout import Columns, find_columns, find_headings, names_players
from .sheet import (
    MOST_ROWS,
    Row,
    Sheet,
    column_label,
    filled_columns,
    not_a_list,
    too_many,
)
from .status import absence, find_status
from .text import read_text
from .typed_names import is_footer, starts_reserves, typed_names
from .workbook import read_workbook

_ZIP = b"PK\x03\x04"
_MOST_ACCENTED = 5


class LeftOut(NamedTuple):
    line: int
    text: str
    why: Literal["not_coming", "reserve", "no_player"]


class Choices(NamedTuple):
    """A person's answers. Whatever is None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    headings: int | None = None  # the line that they are on, or 0 if there are none
    columns: Columns | None = None
    status: tuple[int, ...] | None = None  # the columns that say who is not coming
    teams: bool = False  # it is for a team event, where every player needs one


@dataclass
class PlayerList:
    """As far as a list could be read: up to its `problem`, if it has one."""

    encoding: str | None = None  # of a text file, as it was chosen or detected
    sheets: list[str] = field(default_factory=list)
    sheet: Sheet | None = None
    headings: Row | None = None
    columns: Columns | None = None
    places: tuple[Columns, ...] = ()  # of each player, where a row has a whole team
    board: int | None = None  # the column that orders a team's rows
    teams_from_above: bool = False  # some rows took the team of the row above
    entries: list[ListedPlayer] = field(default_factory=list)
    status: tuple[int, ...] = ()
    left_out: list[LeftOut] = field(default_factory=list)
    problem: Problem | None = None

    @property
    def ignored_columns(self) -> list[str]:
        """Each by its letter and its heading, or its first cell if it has no heading."""
        if not (self.sheet and self.columns and self.entries):
            return []
        lines = {entry.line for entry in self.entries}
        rows = [row for row in self.sheet.rows if row.line in lines or row is self.headings]
        read = {self.board, *self.status}
        for own in (self.columns, *self.places):
            read.update(own.name, (own.club, own.faction, own.team))
        return [
            column_label(column, next(cell for row in rows if (cell := row.cell(column))))
            for column in filled_columns(rows)
            if column not in read
        ]

    @property
    def teams(self) -> dict[str, list[ListedPlayer]]:
        return teams.by_team(self.entries)

    @property
    def accented(self) -> list[str]:
        """A few of the names and clubs that would show a wrong encoding."""
        texts = (text for entry in self.entries for text in entry[1:] if isinstance(text, str))
        return list(dict.fromkeys(text for text in texts if not text.isascii()))[:_MOST_ACCENTED]

    @property
    def ignored_sheets(self) -> list[str]:
        if not self.sheet:
            return []
        others = [title for title in self.sheets if title != self.sheet.title]
        return [f"“{without_controls(title)}”" for title in others]


def read_list(content: bytes | str, choices: Choices | None = None) -> PlayerList:
    """A file's bytes, or pasted text."""
    found = PlayerList()
    try:
        _read_into(found, content, choices or Choices())
    except Problem as problem:
        found.problem = problem
    return found


def _read_into(found: PlayerList, content: bytes | str, choices: Choices) -> None:
    sheets = [sheet for sheet in _sheets(found, content, choices) if sheet.rows]
    found.sheets = [sheet.title for sheet in sheets if sheet.title]
    found.sheet = sheet = _chosen_sheet(sheets, choices)
    if len(sheet.rows) >= MOST_ROWS:
        raise too_many()
    if choices.headings is None:
        found.headings = _headings(sheet, choices)
    else:
        found.headings = next((row for row in sheet.rows if row.line == choices.headings), None)
    _read_players(found, sheet, choices)


def _headings(sheet: Sheet, choices: Choices) -> Row | None:
    return team_columns.find_team_headings(sheet) if choices.teams else find_headings(sheet)


def _find_columns(found: PlayerList, rows: Sequence[Row], choices: Choices) -> Columns:
    headings, chosen = found.headings, choices.columns or Columns()
    if not choices.teams:
        return find_columns(headings, rows, chosen._replace(team=None))
    chosen = chosen._replace(team=team_columns.find_team(headings, rows, chosen))
    if headings is None and chosen.team is None and not chosen.name:
        raise team_columns.no_team_column()
    if headings and not chosen.name:
        found.places = team_columns.find_places(headings, rows)
    if headings and found.places:
        return team_columns.shared_columns(headings, rows, chosen)
    found.board = team_columns.find_board(headings)
    columns = find_columns(headings, rows, chosen)
    if headings and not chosen.name:
        team_columns.check_nobody_is_missed(headings, rows, columns)
    return columns


def _in_teams(
    found: PlayerList, rows: Sequence[Row], coming: Sequence[Row], names: dict[int, str]
) -> list[ListedPlayer]:
    """A row that has no player, or one who is not coming, may still name the team of the next."""
    columns = found.columns
    if columns is None or columns.team is None:
        raise team_columns.no_team_column()
    by_line = teams.teams_by_line(rows, columns.team, fills_down=not found.places)
    if found.places:
        players = teams.players_across(coming, found.places, columns)
    else:
        teams.check_one_in_each_cell({row.line: names[row.line] for row in coming}, by_line)
        players = listed_players(teams.by_board(coming, found.board), names, columns)
    players = teams.in_teams(players, by_line)
    found.teams_from_above = any(by_line[row.line] != row.cell(columns.team) for row in coming)
    return [player for team in teams.by_team(players).values() for player in team]


def _read_players(found: PlayerList, sheet: Sheet, choices: Choices) -> None:
    headings = found.headings
    rows = [row for row in sheet.rows if not headings or row.line > headings.line]
    reserves = rows[next((i for i, row in enumerate(rows) if starts_reserves(row)), len(rows)) :]
    rows = [row for row in rows[: len(rows) - len(reserves)] if not is_footer(row)]
    rows = [row for row in rows if not headings or row.cells != headings.cells]
    if not rows:
        raise _nobody()
    chosen = choices.columns or Columns()
    found.columns = columns = _find_columns(found, rows, choices)
    if headings and not sheet.title and not chosen.name:
        _check_widths(headings, rows)
    found.status = find_status(headings, rows) if choices.status is None else choices.status
    absent = {row.line: why for row in rows if (why := absence(headings, row, found.status))}
    if found.places:
        names = {row.line: row.cell(columns.team) or row.text for row in rows}
    else:
        names = _names(rows, columns, typed=not headings or len(headings.filled) == 1)
    if not headings and not chosen.name:
        _check_not_prose(list(names.values()))
    coming = [row for row in rows if is_visible(names.get(row.line, "")) and row.line not in absent]
    if choices.teams:
        entries = _in_teams(found, rows, coming, names)
    else:
        entries = listed_players(coming, names, columns)
    if len(entries) > MOST_PLAYERS:
        raise too_many()
    if not (headings or sheet.title or choices.separator):
        _check_commas(entries)
    found.entries = entries
    read = {entry.line for entry in entries}
    waiting = {row.line for row in reserves[1:]}
    found.left_out = [
        _left_out(row, names.get(row.line), absent.get(row.line), row.line in waiting)
        for row in sheet.rows
        if row.line not in read and row is not headings
    ]
    if not entries:
        raise _nobody()


def _left_out(row: Row, name: str | None, absent: str | None, reserve: bool) -> LeftOut:
    if name and absent:
        return LeftOut(row.line, f"{name} · {absent}", "not_coming")
    return LeftOut(row.line, row.text, "reserve" if reserve else "no_player")


def _nobody() -> Problem:
    return Problem("no_players", "There are no players in this list.")


def _sheets(found: PlayerList, content: bytes | str, choices: Choices) -> list[Sheet]:
    if isinstance(content, str):
        return [read_text(content, choices.separator)]
    if content.startswith(_ZIP):
        return read_workbook(content)
    try:
        found.encoding = choices.encoding or detect_encoding(content, EXCEL)
    except ValueError:
        raise not_a_list() from None
    try:
        text = content.decode(found.encoding)
    except (LookupError, ValueError):
        raise Problem(
            "which_encoding", "This is not text in the encoding %(name)s.", name=found.encoding
        ) from None
    return [read_text(text, choices.separator)]


def _chosen_sheet(sheets: Sequence[Sheet], choices: Choices) -> Sheet:
    if not sheets:
        raise _nobody()
    if choices.sheet is not None:
        likely = [sheet for sheet in sheets if sheet.title in (choices.sheet, "")]
    elif len(sheets) > 1:
        likely = [sheet for sheet in sheets if _has_players(sheet, choices)]
    else:
        likely = list(sheets)
    if len(likely) != 1:
        titles = ", ".join(f"“{sheet.title}”" for sheet in likely or sheets)
        raise Problem("which_sheet", "Which sheet holds the players: %(sheets)s?", sheets=titles)
    return likely[0]


def _has_players(sheet: Sheet, choices: Choices) -> bool:
    headings = _headings(sheet, choices)
    if choices.teams and headings and team_columns.heads_a_row_for_each_team(headings):
        return True
    return names_players(headings)


def _check_widths(headings: Row, rows: Sequence[Row]) -> None:
    """A separator inside a name would push half of it into the club's column."""
    for row in rows:
        if len(row.cells) > len(headings.cells) and row.span > headings.span:
            raise Problem(
                "ragged",
                "Line %(line)s has more cells than the headings. Put quotes around any text that"
                " holds the separator, or choose the columns.",
                line=row.line,
            )


def _check_commas(entries: Sequence[ListedPlayer]) -> None:
    """One comma may belong to a name. More are a pattern, such as clubs for those who have one."""
    divided = [entry for entry in entries if "," in entry.name]
    if len(divided) > 1 or any(", " not in entry.name for entry in divided):
        raise Problem(
            "which_separator",
            "Is line %(line)s one name, or does its comma divide it? Choose the separator.",
            line=divided[0].line,
        )


def _check_not_prose(names: Sequence[str]) -> None:
    """One long line is a slip in a list. Many are a letter or a log."""
    long = sum(len(name) > MOST_NAME for name in names)
    if long > 1 and 2 * long >= len(names):
        raise not_a_list()


def _names(rows: Sequence[Row], columns: Columns, typed: bool) -> dict[int, str]:
    names = {row.line: joined([row.cell(column) for column in columns.name]) for row in rows}
    return typed_names([(line, name) for line, name in names.items() if name]) if typed else names
