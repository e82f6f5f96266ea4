"""A team event's matches and their boards, as sheets for people to read."""

from collections.abc import Sequence

from flask_babel import gettext as _

from ...tournament.model import Event
from ...tournament.tables import Table
from ...tournament.teams.matches import TeamMatch, as_table, board_score, facing, tally_of
from ..words.language import say
from ..words.team_ranking_labels import matches_by_table
from .exports import Column, Sheet

_NO_FIGURES = (None, None)


def matches_sheet(event: Event) -> Sheet:
    """A match has its figures once all its boards have a result."""
    rows = []
    for match in _matches(event):
        tally, table = tally_of(event, match), as_table(event, match)
        figures = (*tally.boards, *tally.score) if match.done else _NO_FIGURES * 2
        note = _("Bye") if match.is_bye else _decision(table)
        rows.append((match.round, *_teams(match), *figures, table.winning_player, note))
    boards = _("Boards won"), _("Boards lost")
    headings = _("Round"), _("Team"), _("Opposing team"), *boards, *_score_headings(event)
    return _sheet(_("Team matches"), headings, rows)


def boards_sheet(event: Event) -> Sheet:
    rows = []
    for match in _matches(event):
        team, opposing = _teams(match)
        for board in match.boards:
            player, opponent = (id and event.label(id) for id in facing(event, match, board))
            score = board_score(event, match, board) if board.done else _NO_FIGURES
            winner = board.winning_player and event.label(board.winning_player)
            note = _("Bye") if board.is_bye else _decision(board)
            sides = team, player, opposing, opponent
            rows.append((match.round, board.number, *sides, *score, winner, note))
    names = _("Team"), _("Player"), _("Opposing team"), _("Opponent")
    return _sheet(_("Boards"), (_("Round"), _("Table"), *names, *_score_headings(event)), rows)


def _matches(event: Event) -> list[TeamMatch]:
    numbers = range(1, event.started + 1)
    return [match for number in numbers for match in matches_by_table(event, number)]


def _teams(match: TeamMatch) -> tuple[str, str | None]:
    return match.teams[0], None if match.is_bye else match.teams[1]


def _score_headings(event: Event) -> tuple[str, str]:
    score = say(event.family.score_name)
    return score, _("%(score)s (opponent)", score=score)


def _decision(table: Table) -> str | None:
    if table.result.forfeit:
        return str(_("Both forfeit") if table.result.forfeit == "both" else _("Won by forfeit"))
    if table.result.winner:
        return str(_("Winner named by the organiser"))
    return None


def _sheet(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Sheet:
    """Each row ends with its winner and a note."""
    every = enumerate([*headings, _("Won by"), _("Note")])
    return Sheet(title, [Column(heading, [row[at] for row in rows]) for at, heading in every])
