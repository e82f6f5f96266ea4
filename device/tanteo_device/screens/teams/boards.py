"""The page that has every board of the team match."""

from collections.abc import Sequence

from ...drawing import font
from ...drawing.canvas import FOOT, MIDDLE, RIGHT, TOP, Canvas
from ...drawing.names import fit_name, fit_team
from ...keys.controls import Press
from ...team_match import Board, TeamMatch
from ..parts.screen import Host, Screen
from ..parts.status_line import marks_of
from ..parts.widgets import BACK, MENU, OK, STEP, draw_title
from .words import pair_text

_ROWS = 4
_FOUR_TOPS, _FEWER_TOPS = (14, 24, 34, 44), (17, 29, 41)
_COLUMN = 60
_TICK = "✓"


class BoardsScreen(Screen):
    """More boards than there are rows come in two columns, and with their names on later pages."""

    is_for_all = True

    def __init__(self, unit: Host) -> None:
        super().__init__(unit)
        self.stays = not unit.home.is_game  # it then hides no score, and can be watched
        self._page = 0

    @property
    def _pages(self) -> int:
        match = self.unit.link.team_match
        if match is None or len(match.boards) <= _ROWS:
            return 1
        return 1 + len(range(0, len(match.boards), _ROWS))

    def press(self, press: Press) -> None:
        if press in (OK, BACK, MENU):
            self.unit.close()
        elif press.kind == "tap" and press.key in STEP:
            self._page = (self._page - STEP[press.key]) % self._pages

    def draw(self, canvas: Canvas) -> None:
        match = self.unit.link.team_match
        if match is None or match.is_bye:
            draw_title(canvas, self.say("Team match"), "OK")
            canvas.paragraph(20, FOOT - 4, self._why_none(match))
            return
        _draw_teams(canvas, match)
        page = min(self._page, self._pages - 1)
        if self._pages == 1:
            _draw_named(canvas, match.boards)
        elif page == 0:
            _draw_columns(canvas, match.boards)
        else:
            _draw_named(canvas, match.boards[(page - 1) * _ROWS :][:_ROWS])
        self._draw_foot(canvas, match, page)

    def _why_none(self, match: TeamMatch | None) -> str:
        if match:
            return self.say("Your team has a bye")
        if self.unit.link.connected:
            return self.say("Your team has no match now")
        return self.say("No link to a hub")

    def _draw_foot(self, canvas: Canvas, match: TeamMatch, page: int) -> None:
        marks = canvas.text(RIGHT, FOOT, marks_of(self.unit)[-1:], "right")
        pages = canvas.text(0, FOOT, f"▼{page + 1}/{self._pages}") if self._pages > 1 else 0
        room = RIGHT - 2 * max(marks, pages) - 6
        totals = pair_text(match.totals)
        words = self.say("total {score}", score=totals)
        canvas.centred(FOOT, words if font.width(words) <= room else font.fit(totals, room))


def _draw_teams(canvas: Canvas, match: TeamMatch) -> None:
    canvas.box(0, TOP - 3, RIGHT, 12, rounded=True)
    left, right = _draw_score(canvas, TOP, pair_text(match.won), match.won_by, bold=True)
    ours, theirs = match.teams
    canvas.text(2, TOP, fit_team(ours, left, theirs))
    canvas.text(RIGHT - 2, TOP, fit_team(theirs, right, ours), "right")


def _draw_named(canvas: Canvas, boards: Sequence[Board]) -> None:
    tops = _FOUR_TOPS if len(boards) == _ROWS else _FEWER_TOPS
    for board, y in zip(boards, tops, strict=False):
        left, right = _draw_score(canvas, y, _score_text(board), board.won_by, bold=board.done)
        ours, theirs = board.players
        canvas.text(2, y, fit_name(ours, left, theirs))
        canvas.text(RIGHT - 2, y, fit_name(theirs, right, ours), "right")


def _draw_score(canvas: Canvas, y: int, score: str, won_by: int | None, bold: bool) -> list[int]:
    """With a tick on the winner's side. Returns the room for a name on each side."""
    half = canvas.text(MIDDLE, y, font.fit(score, _COLUMN, bold), "centre", bold) // 2 + 3
    rooms = [MIDDLE - half - 4] * 2
    if won_by == 0:
        rooms[0] -= canvas.text(MIDDLE - half, y, _TICK, "right")
    elif won_by == 1:
        rooms[1] -= canvas.text(MIDDLE + half, y, _TICK)
    return rooms


def _draw_columns(canvas: Canvas, boards: Sequence[Board]) -> None:
    canvas.box(MIDDLE - 1, _FOUR_TOPS[0], 1, 37)
    for index, board in enumerate(boards[: 2 * _ROWS]):
        column, row = divmod(index, _ROWS)
        left, y = column * (MIDDLE + 2), _FOUR_TOPS[row]
        room = _COLUMN - canvas.text(left, y, f"{index + 1}.") - 2
        score = _score_text(board)
        if board.won_by is not None:
            score = _TICK + score if board.won_by == 0 else score + _TICK
        score = font.fit(score, room)
        canvas.text(left + _COLUMN - room // 2, y, score, "centre", board.done, room)


def _score_text(board: Board) -> str:
    """A board that has ended with no winner has no tick to show it."""
    score = pair_text(board.score)
    return score.replace("–", "=") if board.done and board.won_by is None else score
