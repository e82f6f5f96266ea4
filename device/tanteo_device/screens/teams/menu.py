"""The menu in a team event.

The match is in the top line, and not in a first row, so that the keys that a player knows by heart
still do the same. No menu has a use for ▶.
"""

from ...drawing import font
from ...drawing.canvas import RIGHT, Canvas
from ...keys.controls import Press
from ..parts.widgets import RIGHT_KEY, Menu
from .boards import BoardsScreen
from .words import match_line


class TeamMenu(Menu):
    def press(self, press: Press) -> None:
        if press == RIGHT_KEY:
            self.unit.open(BoardsScreen(self.unit))
        else:
            super().press(press)

    def draw(self, canvas: Canvas) -> None:
        unit, match = self.unit, self.unit.link.team_match
        self.hint = ""
        if match and not match.is_bye:
            room = RIGHT - font.width(canvas.owner) - 8 if canvas.owner else RIGHT
            self.hint = match_line(unit, match, room, " ▶" if unit.link.connected else " ⊠ ▶")
        super().draw(canvas)
