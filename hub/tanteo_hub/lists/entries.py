"""From a row's cells to a player's name, club and faction."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..problems import MOST_NAME, Problem
from .layout import Columns
from .sheet import Row, column_letter
from .typed_names import plain

_NO_CLUB = re.compile(r"|no|none|n a|ninguno|ninguna|sin (club|equipo)|no (club|team|tengo)")
_BROKEN = re.compile(r"#(N/[AD]|[¡¿]?(REF|NAME|NOMBRE|VALUE|VALOR|ERROR|DIV/0)[!?])")
_GUARDED_FORMULA = re.compile(r"^'(?=[=+@-])")


class ListedPlayer(NamedTuple):
    line: int
    name: str
    club: str | None = None
    faction: str | None = None
    team: str | None = None
    place: int = 0  # from 1, where a line has a whole team

    @property
    def key(self) -> str:
        """What tells them from the rest of the list."""
        return f"{self.line}/{self.place}" if self.place else str(self.line)


def listed_players(
    rows: Sequence[Row], names: Mapping[int, str], columns: Columns
) -> list[ListedPlayer]:
    clubs = _one_spelling([_club(row, columns.club) for row in rows])
    factions = _one_spelling([row.cell(columns.faction)[:MOST_NAME].strip() for row in rows])
    return [
        ListedPlayer(row.line, checked_text(row.line, names[row.line]), club, faction)
        for row, club, faction in zip(rows, clubs, factions, strict=True)
    ]


def joined(parts: Sequence[str]) -> str:
    """Some people answer "Nombre" with their whole name, and then give their surnames too."""
    name = ""
    for part in parts:
        if part.strip("-") and not (" " in part and name.endswith(f" {part}")):
            name = f"{name} {part}".lstrip()
    return name


def _club(row: Row, column: int | None) -> str:
    if column is not None and len(row.cell(column)) > MOST_NAME:
        raise Problem(
            "long_club",
            "Line %(line)s has a club of more than %(most)s characters, in column %(column)s."
            " Shorten it, or choose the columns.",
            line=row.line,
            most=MOST_NAME,
            column=column_letter(column),
        )
    return checked_text(row.line, row.cell(column))


def checked_text(line: int, text: str) -> str:
    if len(text) > MOST_NAME:
        raise Problem(
            "bad_list",
            "Line %(line)s has a name of more than %(most)s characters.",
            line=line,
            most=MOST_NAME,
        )
    if _BROKEN.fullmatch(text) or "\ufffd" in text:
        raise Problem(
            "bad_list", "Line %(line)s has a damaged name: %(name)s", line=line, name=text
        )
    return _GUARDED_FORMULA.sub("", text)


def _one_spelling(cells: Sequence[str]) -> list[str | None]:
    """Club mates are kept apart only if "NORTE" and "Norte." are the same club."""
    counts = Counter(cells)

    def merit(cell: str) -> tuple[object, ...]:
        usual = unicodedata.is_normalized("NFKC", cell) and not cell.endswith(".")
        return counts[cell], usual, cell not in (cell.upper(), cell.lower())

    keys = {cell: _key(cell) for cell in counts}
    spelling: dict[str, str] = {}
    for cell in sorted(counts, key=merit, reverse=True):
        spelling.setdefault(keys[cell], cell)
    return [None if says_none(cell) else spelling[keys[cell]] for cell in cells]


def _key(cell: str) -> str:
    return plain(cell) or cell.strip("-_./? ")


def says_none(cell: str) -> bool:
    """Of a club or a team, as "-" and "Sin equipo" do."""
    return bool(_NO_CLUB.fullmatch(_key(cell)))
