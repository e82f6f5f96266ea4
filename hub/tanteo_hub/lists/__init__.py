"""Player lists as people save them: from bytes to names and clubs, or to a question.

`text` and `workbook` turn a file into sheets of cells. `headings` and `layout` work
out which cells hold what, and `status` who is not coming. `players` reads the players, with
`entries`, and with `team_columns` and `teams` for a team event. Nothing here knows of events.
"""

from .entries import ListedPlayer
from .layout import Columns
from .players import Choices, PlayerList, read_list
from .sheet import column_letter
from .text import SEPARATORS

__all__ = [
    "SEPARATORS",
    "Choices",
    "Columns",
    "ListedPlayer",
    "PlayerList",
    "column_letter",
    "read_list",
]
