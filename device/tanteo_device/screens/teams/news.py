"""Says how the team match stands when a board ends, in a notice that takes no key."""

import math

from ...drawing.canvas import RIGHT
from ...team_match import TeamMatch
from ..parts.screen import Host
from .words import match_line

_SHOWN_S = 6.0


class BoardNews:
    def __init__(self, unit: Host, quiet_s: float) -> None:
        self._unit = unit
        self._quiet_s = quiet_s
        self._match: TeamMatch | None = None
        self._round = 0
        self._is_due = False

    @property
    def wakes_at(self) -> float:
        if self._is_due and self._unit.now < self._quiet_at:
            return self._quiet_at
        return math.inf

    @property
    def _quiet_at(self) -> float:
        return self._unit.saver.touched_at + self._quiet_s

    def tell(self) -> None:
        unit, match = self._unit, self._unit.link.team_match
        if match is not self._match:
            self._hear(match)
        if not self._is_due:
            return
        if match is None or not unit.home.is_game:
            self._is_due = False  # the lobby and the result's screen have it on show
        elif self._is_in_nobodys_way:
            self._is_due = False
            words = match_line(unit, match, RIGHT - 4)
            unit.notify(words, _SHOWN_S, holds=lambda: _standing(self._match) == _standing(match))

    def _hear(self, match: TeamMatch | None) -> None:
        unit, number = self._unit, self._unit.stored.view.round
        if match and self._match and number == self._round:
            if _standing(match) != _standing(self._match):
                self._is_due = True
                unit.saver.wake(unit.now)
        else:
            self._is_due = False
        self._match, self._round = match, number

    @property
    def _is_in_nobodys_way(self) -> bool:
        """It waits for the game's screen, for a pause in the tapping, and for any other notice."""
        unit = self._unit
        is_free = unit.screen is unit.home and unit.home.question is None and not unit.peeking
        return is_free and unit.notice is None and unit.now >= self._quiet_at


def _standing(match: TeamMatch | None) -> object:
    """All that changes when a board ends, or when its result does."""
    return match and (match.won, match.boards_done, match.won_by)
