"""The lobby of a team's player who has no board to play at."""

from ...drawing.canvas import FOOT, RIGHT, Canvas
from ...drawing.names import fit_team
from ..parts.screen import Host
from ..parts.standing import outlook_text
from .words import level_words, match_line, team_standing


def draw_team(unit: Host, canvas: Canvas, has_foot: bool) -> None:
    """Below the top line. Without `has_foot`, the last line is left for a clock."""
    view, match = unit.stored.view, unit.link.team_match
    lines = [team_standing(unit)]
    if match and match.is_bye:
        lines.append(match_line(unit, match))
    elif match:
        lines[0] = lines[0] or "vs " + fit_team(match.teams[1], RIGHT - 16, view.team)
        lines.append(match_line(unit, match, end=" ▶"))
    lines = [line for line in lines if line]
    top = 17 if lines else 23
    canvas.centred(top, fit_team(view.team, RIGHT), bold=True)
    for row, line in enumerate(lines, 1):
        canvas.centred(top + 12 * row, line)
    if has_foot:
        canvas.centred(FOOT if lines else 39, _what_next(unit), bold=bool(lines))
    elif not lines:
        canvas.centred(37, _what_next(unit))


def _what_next(unit: Host) -> str:
    view, match = unit.stored.view, unit.link.team_match
    is_over = match is not None and match.done
    if view.reserve and not is_over:
        return unit.say("You are a reserve")
    if view.status == "bye" and not is_over:
        return unit.say("You have a bye")
    return level_words(unit) or outlook_text(unit) or unit.say("Wait for your table")
