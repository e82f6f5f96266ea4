"""Which row holds a sheet's headings, and which columns its names and clubs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..names import words
from ..problems import Problem
from .headings import NAMING, SECOND_BEST, Role, is_group_or_place, is_only_heading, role_of
from .sheet import Row, Sheet, column_label, filled_columns
from .typed_names import could_be_name, is_proper_name, is_title, is_vacant, plain, says_which

HEADINGS_WITHIN = 40
_SECOND = re.compile(r"2|segundo|second|materno")
_ID = re.compile(r"[A-Za-z]{0,2}[-#]?\d+")


class Columns(NamedTuple):
    """Counted from 0. A name is made of its columns in this order."""

    name: tuple[int, ...] = ()
    club: int | None = None
    faction: int | None = None
    team: int | None = None  # only for a team event. In any other, a team is taken for a club


def find_headings(sheet: Sheet) -> Row | None:
    """The row near the top with the most known headings. Titles and export details lie above."""
    best, most = None, 0
    top = sheet.rows[:HEADINGS_WITHIN]
    for index, row in enumerate(top):
        if not any(map(is_only_heading, row.filled)):
            continue
        roles = [role for cell in row.filled if (role := role_of(cell))]
        named = bool(NAMING.intersection(roles))
        if not named and 2 * sum(map(is_only_heading, row.filled)) <= len(row.filled):
            continue
        if (len(roles) == 1 or not named) and not _only_titles(top[:index], row):
            continue
        below = sheet.rows[index + 1 : index + 1 + HEADINGS_WITHIN]
        if _is_caption(row, below) or _is_like_the_rest(row, below):
            continue
        if (
            best
            and len(row.filled) <= len(best.filled)
            and not all(map(is_only_heading, row.filled))
        ):
            continue  # a player's row may say "Club Norte", "Pagado" and "Jugador"
        if (score := len(roles) + 2 * named) > most:
            best, most = row, score
    return best


def _is_caption(row: Row, below: Sequence[Row]) -> bool:
    """Above one column of names, "Jugadores" is its heading. Above anything else, a title."""
    if len(row.filled) > 1 or not below:
        return False
    wide = 2 * sum(len(other.filled) > 1 for other in below) > len(below)
    return is_only_heading(below[0].filled[0]) or (wide and is_title(row.text))


def _is_like_the_rest(row: Row, below: Sequence[Row]) -> bool:
    """A kind of ticket may be called "Jugador", in every row."""
    return any(
        2 * sum(other.cell(column) == cell for other in below) > len(below)
        for column, cell in enumerate(row.cells)
        if role_of(cell) in NAMING
    )


def _only_titles(above: Sequence[Row], row: Row) -> bool:
    """Whether these rows can be left out as no players, on the word of one heading."""
    if not above or (len(above) <= 6 and above[-1].line < row.line - 1):
        return True
    return all(len(r.filled) < len(row.filled) or is_title(r.filled[0]) for r in above) or (
        len(above) == 1 and role_of(row.filled[0]) in NAMING
    )


def names_players(headings: Row | None) -> bool:
    return bool(headings and NAMING.intersection(map(role_of, headings.filled)))


def find_columns(headings: Row | None, rows: Sequence[Row], chosen: Columns) -> Columns:
    """Unless there is just one way to read them, raises a `Problem` that asks which.

    Whoever has chosen the name's columns has chosen them all. Otherwise the rest is worked out.
    """
    if chosen.name:
        return chosen
    taken = {chosen.club, chosen.faction, chosen.team}
    if headings is None:
        return chosen._replace(name=_unheaded(rows, taken))
    found: dict[Role | None, list[int]] = {}
    for column, heading in enumerate(headings.cells):
        if column not in taken:
            found.setdefault(role_of(heading), []).append(column)

    def having(role: Role) -> list[int]:
        """A column of order numbers may be headed "Name"."""
        return [column for column in found.get(role, []) if _is_wordy(rows, column)]

    def telling(role: Role) -> list[int]:
        return [c for c in telling_columns(headings, rows, role) if c not in taken]

    name = _name_columns(headings, {role: having(role) for role in (*NAMING, "middle")})
    if not name and len(found.get("name", [])) == 1 and not having("last"):
        alone = found["name"][0]
        if not any(_is_wordy(rows, column) for column in found.get(None, [])):
            name = (alone,)  # players known by numbers, or nobody at all
    if not name:
        raise _which_names(headings, range(len(headings.cells)))
    if role_of(headings.cell(name[0])) in ("nick", "account"):
        # The real names may be under a heading that is not known.
        unknown = [column for column in found.get(None, []) if holds_full_names(rows, column)]
        if unknown:
            raise _which_names(headings, sorted([*name, *unknown]))
    clubs = telling("club") if chosen.club is None else [chosen.club]
    if not clubs and chosen.team is None:
        clubs = telling("team")
    # Beside "Club.Name", "Club.City" is only where the club is.
    clubs = [column for column in clubs if not is_group_or_place(headings.cell(column))] or clubs
    clubs = [column for column in clubs if is_only_heading(headings.cell(column))] or clubs
    if len(clubs) > 1:
        raise Problem(
            "which_club",
            "Which column holds the clubs? It could be %(columns)s.",
            columns=listed(headings, clubs),
        )
    factions = telling("faction") if chosen.faction is None else [chosen.faction]
    return Columns(name, next(iter(clubs), None), next(iter(factions), None), chosen.team)


def telling_columns(headings: Row, rows: Sequence[Row], role: Role) -> list[int]:
    """A column headed "Club member" may hold only yes and no."""
    headed = (column for column, cell in enumerate(headings.cells) if role_of(cell) == role)
    return [column for column in headed if any(says_which(row.cell(column)) for row in rows)]


def named_by(headings: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    """The columns of a name by their headings alone, or none."""
    found: dict[Role, list[int]] = {role: [] for role in (*NAMING, "middle")}
    for column, role in enumerate(map(role_of, headings.cells)):
        filled = [row for row in rows if not is_vacant(row.cell(column))] if role in found else []
        if role and _is_wordy(filled, column):
            found[role].append(column)
    return _name_columns(headings, found)


def _name_columns(headings: Row, found: dict[Role, list[int]]) -> tuple[int, ...]:
    surnames = sorted(found["last"], key=lambda c: bool(_SECOND.search(plain(headings.cell(c)))))
    if found["first"] and surnames:
        given = found["first"]
    elif found["full"]:
        given, surnames = found["full"], []
    elif found["name"] and found["first"]:
        given = found["name"] + found["first"]
    else:
        given = found["name"] or found["first"]
    if not given and not surnames:
        given = next((found[role] for role in SECOND_BEST if found[role]), [])
    given = [column for column in given if "real" in words(headings.cell(column))] or given
    if len(given) > 1 or len({plain(headings.cell(c)) for c in surnames}) < len(surnames):
        raise _which_names(headings, sorted(given + surnames))
    middle = [] if given == found["full"] else found["middle"]
    return (*given, *middle, *surnames) if given else ()


def _is_wordy(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(could_be_name(cell) and not _ID.fullmatch(cell) for cell in cells) > len(cells)


def holds_full_names(rows: Sequence[Row], column: int) -> bool:
    """Whether most rows have one of their own, such as "Ana Soler" or "Soler, Ana"."""
    cells = {row.cell(column) for row in rows}
    names = [cell for cell in cells if " " in cell and is_proper_name(cell)]
    return len(names) > 0.75 * len(rows)


def _unheaded(rows: Sequence[Row], taken: set[int | None]) -> tuple[int, ...]:
    used = [column for column in filled_columns(rows) if column not in taken]
    table = [row for row in rows if len(row.filled) > 1]
    wordy = [column for column in used if _is_wordy(table or rows, column)]
    if len(used) == 1 and not wordy and not all("@" in row.text for row in rows):
        wordy = used if any(could_be_name(row.text) for row in rows) else []
    if len(wordy) != 1:
        raise _which_names((table or rows)[0], wordy or used)
    # Words above a column of numbers or addresses are headings, though none that is known.
    others = [column for column in used if column not in wordy]
    if len(table) > 1 and any(could_be_name(table[0].cell(column)) for column in others):
        raise _which_names(table[0], used)
    return (wordy[0],)


def _which_names(example: Row, columns: Sequence[int]) -> Problem:
    return Problem(
        "which_name",
        "Which column holds the players' names? Line %(line)s has %(columns)s.",
        line=example.line,
        columns=listed(example, columns),
    )


def listed(row: Row, columns: Sequence[int]) -> str:
    return ", ".join(column_label(c, row.cell(c)) for c in columns[:8])
