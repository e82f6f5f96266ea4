"""`tanteo players`: how a player list would be imported."""

from pathlib import Path

import click

from ..lists import SEPARATORS, Choices, Columns, ListedPlayer, PlayerList, column_letter, read_list
from ..lists.sheet import MOST_COLUMNS
from .terminal import FILE, print_json, print_table, reading

_ANSWERS = {
    "which_name": "--name LETTER, and --club and --headings if it has them",
    "which_club": "--club LETTER",
    "which_team": "--team LETTER",
    "long_club": "--club LETTER, or --name LETTER alone for no clubs",
    "ragged": "--name LETTER",
    "which_separator": "--separator none, or --separator comma",
    "which_sheet": "--sheet TITLE",
    "which_encoding": "--encoding, such as cp1250",
}
_REASONS = {"not_coming": " (not coming)", "reserve": " (reserve)", "no_player": ""}


def _column(letter: str) -> int:
    for column in range(MOST_COLUMNS):
        if letter.upper() in (column_letter(column), str(column + 1)):
            return column
    raise click.BadParameter(f"{letter!r} is not a column's letter, such as B.")


def _status(letter: str | None) -> tuple[int, ...] | None:
    if letter is None:
        return None
    return () if letter.lower() == "none" else (_column(letter),)


def _print_players(found: PlayerList) -> None:
    fields = ["line", "name", "club"]
    if found.teams:
        fields.insert(1, "team")
    if any(entry.faction for entry in found.entries):
        fields.append("faction")
    rows = ([getattr(entry, field) or "" for field in fields] for entry in found.entries)
    print_table([field.title() for field in fields], rows, left=(1, 2, 3, 4))


def _as_json(entry: ListedPlayer) -> dict[str, str | None]:
    written = {"name": entry.name, "club": entry.club}
    if entry.team:
        written["team"] = entry.team
    return written


def _print_ignored(found: PlayerList) -> None:
    if found.encoding:
        check = (
            f" If {', '.join(found.accented)} looks wrong," if found.accented else " For another,"
        )
        click.echo(f"Read as {found.encoding}.{check} give --encoding, such as cp1250.", err=True)
    for kind, ignored in (("sheets", found.ignored_sheets), ("columns", found.ignored_columns)):
        if ignored:
            click.echo(f"Ignored {kind}: {', '.join(ignored)}", err=True)
    if found.teams_from_above:
        click.echo("A line with no team of its own is read as in the team above.", err=True)
    if found.teams and len(found.teams) == len(found.entries):
        click.echo("No team has more than one player.", err=True)
    for row in found.left_out:
        click.echo(f"Left out line {row.line}{_REASONS[row.why]}: {row.text[:140]}", err=True)


@click.command()
@click.argument("file", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--name", multiple=True, metavar="LETTER", help="The names' column. Repeat to join.")
@click.option("--club", metavar="LETTER", help="The clubs' column.")
@click.option("--teams", is_flag=True, help="Read it for a team event.")
@click.option("--team", metavar="LETTER", help="The teams' column. It implies --teams.")
@click.option("--faction", metavar="LETTER", help="The factions' column.")
@click.option("--status", metavar="LETTER", help="The column that says who is not coming, or none.")
@click.option("--headings", type=click.IntRange(0), metavar="LINE", help="Their line; 0 for none.")
@click.option("--sheet", metavar="TITLE", help="The workbook's sheet.")
@click.option("--separator", type=click.Choice(SEPARATORS), help="What divides a line.")
@click.option("--encoding", help="The text's encoding, such as cp1250.")
def players(
    file: Path,
    as_json: bool,
    name: tuple[str, ...],
    club: str | None,
    teams: bool,
    team: str | None,
    faction: str | None,
    status: str | None,
    headings: int | None,
    sheet: str | None,
    separator: str | None,
    encoding: str | None,
) -> None:
    """Show how a player list would be imported.

    FILE is CSV, .xlsx or text with a name on each line. The options answer the question that an
    ambiguous file gets.
    """
    columns = Columns(
        tuple(map(_column, name)),
        _column(club) if club else None,
        _column(faction) if faction else None,
        _column(team) if team else None,
    )
    has_teams = teams or bool(team)
    choices = Choices(encoding, separator, sheet, headings, columns, _status(status), has_teams)
    with reading(file) as content:
        found = read_list(content, choices)
    if problem := found.problem:
        _print_ignored(found)
        answer = f" Answer with {_ANSWERS[problem.code]}." if problem.code in _ANSWERS else ""
        raise click.ClickException(f"{problem.at(str(file))}{answer}")
    if as_json:
        print_json([_as_json(entry) for entry in found.entries])
    else:
        _print_players(found)
    _print_ignored(found)


COMMANDS = (players,)
