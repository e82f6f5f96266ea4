"""What a team event adds to the screen after a report."""

from ...drawing.canvas import TOP, Canvas
from ..parts.screen import Host
from ..parts.standing import outlook_text
from ..parts.status_line import draw_marks
from .words import level_words, match_line, ranked_team, team_standing


def with_team_match(unit: Host, lines: list[str], has_score: bool) -> list[str]:
    """What the screen has to say of its own result comes first, where there is no room for both."""
    match = unit.link.team_match
    if match is None or len(lines) >= (2 if has_score else 3):
        return lines
    return [*lines, match_line(unit, match, end=" ▶")]


def settled_foot(unit: Host) -> str:
    words = level_words(unit) or outlook_text(unit) or team_standing(unit)
    return words or unit.say("Wait for your table")


def draw_team_status(unit: Host, canvas: Canvas) -> None:
    """The top line, once the table no longer matters."""
    canvas.text(0, TOP, ranked_team(unit, draw_marks(unit, canvas)))
