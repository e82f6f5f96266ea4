"""What an organiser takes away: standings for spreadsheets, the event file and its ruleset."""

import csv
import io
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import tomli_w
from flask import Response, send_file

from tanteo_rules import Ruleset
from tanteo_rules.loading.house import as_written
from tanteo_rules.ranking.tiebreaks import TIEBREAKS

from ...names import words
from ...tournament.files.event_file import write_event
from ...tournament.model import Event
from ...tournament.standings import standings, team_standings
from ...tournament.teams.entrants import entrants

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LEAST_WIDTH = 8  # of a workbook's column, in characters
_MOST_WIDTH = 100


class Column(NamedTuple):
    heading: str
    cells: Sequence[object]
    number_format: str = "General"
    figures: bool = False  # even those cells that are text


class Sheet(NamedTuple):
    title: str
    columns: Sequence[Column]
    notes: Sequence[str] = ()  # these go under its rows


def standings_rows(event: Event) -> list[list[object]]:
    """A player's team or pod comes last, so that every event has its other columns alike."""
    group = []
    if event.has_teams:
        group = ["team"]
    elif event.settings.draft_pod:
        group = ["pod"]
    headings = ["rank", "name", "club", "points", *event.tiebreaks, "player", "mark", *group]
    rows: list[list[object]] = [list(headings)]
    for row in standings(event):
        player = row.player
        figures = row.points, *row.tiebreaks.values()
        mark = event.marks.get(player.id)
        within = [getattr(player, name) for name in group]
        rows.append([row.rank, player.name, player.club, *figures, player.id, mark, *within])
    return rows


def team_standings_rows(event: Event) -> list[list[object]]:
    rows: list[list[object]] = [["rank", "team", "points", *entrants(event).tiebreaks, "players"]]
    for row in team_standings(event):
        players = "; ".join(event.label(player.id) for player in event.teams[row.player.id])
        rows.append([row.rank, row.player.name, row.points, *row.tiebreaks.values(), players])
    return rows


def standings_csv(event: Event) -> bytes:
    return _csv(standings_rows(event))


def team_standings_csv(event: Event) -> bytes:
    return _csv(team_standings_rows(event))


def _csv(rows: list[list[object]]) -> bytes:
    """With a byte-order mark, or Excel misreads the accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
    )


def standings_xlsx(event: Event) -> bytes:
    sheets = [_plain_sheet("standings", standings_rows(event))]
    if event.has_teams:
        sheets.append(_plain_sheet("team-standings", team_standings_rows(event)))
    return workbook(*sheets)


def _plain_sheet(title: str, rows: list[list[object]]) -> Sheet:
    shares = [name for name, tiebreak in TIEBREAKS.items() if tiebreak.shown_as == "share"]
    columns = [
        Column(str(key), cells, "0.00%" if key in shares else "General")
        for key, *cells in zip(*rows, strict=True)
    ]
    return Sheet(title, columns)


def workbook(*sheets: Sheet) -> bytes:
    """No text in it can be a formula."""
    from openpyxl import Workbook  # slow to import, and seldom needed

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, columns, notes in sheets:
        _fill(book.create_sheet(title), columns, notes)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _fill(sheet: "Worksheet", columns: Sequence[Column], notes: Sequence[str]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    for row in zip(*([column.heading, *column.cells] for column in columns), strict=True):
        sheet.append(row)
    for number, (column, cells) in enumerate(zip(columns, sheet.columns, strict=True), 1):
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or a name that starts with = would be a formula
            else:
                cell.number_format = column.number_format
        texts = [cell for cell in column.cells if isinstance(cell, str)]
        cells[0].font = Font(bold=True)
        side = Alignment(horizontal="left" if texts and not column.figures else "right")
        for cell in cells if column.figures else cells[:1]:
            cell.alignment = side
        longest = max(_LEAST_WIDTH, *map(len, [column.heading, *texts]))
        width = min(longest, _MOST_WIDTH) + 2
        sheet.column_dimensions[get_column_letter(number)].width = width
    for line, note in enumerate(notes, sheet.max_row + 2):
        sheet.cell(line, 1, note).data_type = "s"
    sheet.freeze_panes = "A2"


def event_json(event: Event) -> bytes:
    return json.dumps(write_event(event), ensure_ascii=False, separators=(",", ":")).encode()


def ruleset_toml(rules: Ruleset) -> bytes:
    return tomli_w.dumps(as_written(rules)).encode()


def download(event: Event, content: bytes, suffix: str, mimetype: str) -> Response:
    """Named after the event, so that two events' files do not overwrite each other."""
    return download_as(event.name, content, suffix, mimetype)


def download_as(title: str, content: bytes, suffix: str, mimetype: str) -> Response:
    name = "-".join(words(title)) or "tanteo"
    return send_file(io.BytesIO(content), mimetype, True, f"{name}.{suffix}")
