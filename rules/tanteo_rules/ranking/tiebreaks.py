"""The table of tiebreaks. Each entry is all that any part of Tanteo knows of one.

docs/tournaments.md gives the formulas in words. The Spanish is here, and not in the catalogue, so
that a unit can check a ruleset's names without reading that.
"""

from __future__ import annotations

from collections.abc import Callable
from math import lcm
from typing import Literal, NamedTuple

from ..words import Text
from .records import ZERO, Column, Field, Record


class Wording(NamedTuple):
    name: Text  # short enough to head a column
    meaning: Text  # one line


class Tiebreak(NamedTuple):
    work_out: Callable[[Field], Column]
    shown_as: Literal["share", "decimal", "whole"]
    wording: Wording
    lower_is_better: bool = False
    has_floor: bool = False  # it is made of shares that are never below the ruleset's floor
    of_opponents: Tiebreak | None = None  # the figure of each opponent that it is made from
    in_games: Wording | None = None  # where scores count games, if it then reads differently
    needs_games: bool = False  # it means nothing where scores count victory points
    needs_larger_tables: bool = False  # in a duel it only repeats another
    needs_teams: bool = False

    def worded(self, counts_games: bool) -> Wording:
        if counts_games and self.in_games:
            return self.in_games
        return self.wording


def _wording(name: str, meaning: str, spanish_name: str, spanish_meaning: str) -> Wording:
    return Wording(Text(name, spanish_name), Text(meaning, spanish_meaning))


def _points(field: Field) -> Column:
    return Column(field.points)


def _points_a_match(field: Field) -> Column:
    return field.shares(lambda id, record: (field.points[id], record.matches), ZERO)


def _match_wins(field: Field) -> Column:
    return field.shares(lambda id, it: (field.points[id], field.win * it.matches), field.floor)


def _omw(field: Field) -> Column:
    return field.opponents_mean(_match_wins, field.floor)


def _omw_distinct(field: Field) -> Column:
    """Each opponent counts once, and a bye as a table of opponents at the floor."""
    shares, unmet = field.column(_match_wins), field.seats - 1
    floor = shares.whole * field.floor[0] // field.floor[1]
    totals = {}
    for id, record in field.records.items():
        met = [shares.parts[opponent] for opponent in set(record.met)]
        met += [floor] * (unmet * record.byes)
        totals[id] = (sum(met), len(met)) if met else (floor, 1)
    scale = lcm(*{count for _, count in totals.values()})
    parts = {id: total * scale // count for id, (total, count) in totals.items()}
    return Column(parts, shares.whole * scale)


def _game_wins(field: Field) -> Column:
    return field.shares(lambda id, it: (3 * it.own + it.drawn, 3 * it.games), field.floor)


def _losses(field: Field) -> Column:
    return field.shares(lambda id, record: (record.losses, record.matches), ZERO)


def _sos(field: Field) -> Column:
    return field.counts(lambda record: sum(map(field.points.__getitem__, record.met)))


def _late_losses(field: Field) -> Column:
    return field.counts(lambda record: sum(number * number for number in record.lost_in))


def _cumulative(field: Field) -> Column:
    """After each round it is a quarter of itself, plus the points so far.

    So a point counts in full for the last round, and a quarter as much again for each earlier one
    by which it had been won. That gives each round a weight, which serves every player.
    """
    last = field.rounds
    weights = [0] * (last + 2)  # by round. The one past the last is a draft's
    for number in range(last, 0, -1):
        weights[number] = weights[number + 1] + 4**number
    weight = weights.__getitem__
    parts = {}
    for id, record in field.records.items():
        if record.placings:
            parts[id] = sum(it.points * weight(it.round) for it in record.placings)
            continue
        parts[id] = (
            field.win * sum(map(weight, record.won_in))
            + field.draw * sum(map(weight, record.drawn_in))
            + field.loss * sum(map(weight, record.lost_in))
        )
    return Column(parts, 4**last)


def _head_to_head(field: Field) -> Column:
    standing = {
        id: (points, *[column.parts[id] for column in field.earlier])
        for id, points in field.points.items()
    }
    parts = {}
    for id, record in field.records.items():
        meetings = _meetings(field, record)
        parts[id] = sum(won for opponent, won in meetings if standing[opponent] == standing[id])
    return Column(parts)


def _meetings(field: Field, record: Record) -> list[tuple[str, int]]:
    """Each opponent, with the points that the player won at that table."""
    if record.placings:
        return [(opponent, it.points) for it in record.placings for opponent in it.opponents]
    return [
        (opponent, field.win if lead > 0 else field.loss if lead else field.draw)
        for opponent, lead in zip(record.met, record.leads, strict=True)
    ]


# A player's own figures, which are no tiebreaks but which some are made from.
_POINTS = Tiebreak(_points, "whole", _wording("Points", "", "Puntos", ""))
_POINTS_A_MATCH = Tiebreak(
    _points_a_match, "decimal", _wording("Points a match", "", "Puntos por encuentro", "")
)
_MATCH_WINS = Tiebreak(_match_wins, "share", _wording("Counts as", "", "Cuenta como", ""))

_OMW = Tiebreak(
    _omw,
    "share",
    _wording(
        "Opp. wins",
        "The share of matches that your opponents won.",
        "Victorias rivales",
        "El porcentaje de sus encuentros que ganaron tus rivales.",
    ),
    of_opponents=_MATCH_WINS,
    has_floor=True,
)
_GW = Tiebreak(
    _game_wins,
    "share",
    _wording(
        "Games won",
        "The share of your games that you won.",
        "Partidas ganadas",
        "El porcentaje de tus partidas que ganaste.",
    ),
    has_floor=True,
    needs_games=True,
)
_CUMULATIVE = Tiebreak(
    _cumulative,
    "decimal",
    _wording(
        "Early wins",
        "Your points, plus a quarter of this same figure as it stood a round earlier.",
        "Victorias tempranas",
        "Tus puntos, más la cuarta parte de esta misma cifra en la ronda anterior.",
    ),
)
_LOSSES = Tiebreak(
    _losses,
    "share",
    _wording(
        "Losses",
        "The share of your matches that you lost. Less is better.",
        "Derrotas",
        "El porcentaje de tus encuentros que perdiste. Menos es mejor.",
    ),
    lower_is_better=True,
)

TIEBREAKS: dict[str, Tiebreak] = {
    "omw": _OMW,
    "omw_distinct": Tiebreak(
        _omw_distinct,
        "share",
        _wording(
            "Opp. share",
            "The share of points that your opponents won, with each counted once.",
            "Cuota rivales",
            "El porcentaje de puntos de tus rivales, contando a cada uno una vez.",
        ),
        of_opponents=_MATCH_WINS,
        has_floor=True,
        needs_larger_tables=True,
    ),
    "gw": _GW,
    "ogw": Tiebreak(
        lambda field: field.opponents_mean(_game_wins, field.floor),
        "share",
        _wording(
            "Opp. games",
            "The share of games that your opponents won.",
            "Partidas rivales",
            "El porcentaje de sus partidas que ganaron tus rivales.",
        ),
        of_opponents=_GW,
        has_floor=True,
        needs_games=True,
    ),
    "diff": Tiebreak(
        lambda field: field.counts(lambda record: record.own - record.against),
        "whole",
        _wording(
            "Difference",
            "Your victory points less your opponents'.",
            "Diferencia",
            "Tus puntos de victoria menos los de tus rivales.",
        ),
        in_games=_wording(
            "Difference",
            "The games that you won less those that you lost.",
            "Diferencia",
            "Las partidas que ganaste menos las que perdiste.",
        ),
    ),
    "vp": Tiebreak(
        lambda field: field.counts(lambda record: record.own),
        "whole",
        _wording("VP", "All your victory points.", "PV", "Todos tus puntos de victoria."),
        in_games=_wording(
            "Games", "All the games that you won.", "Partidas", "Todas las partidas que ganaste."
        ),
    ),
    "sos": Tiebreak(
        _sos,
        "whole",
        _wording(
            "Opp. points",
            "All the points that your opponents won.",
            "Puntos rivales",
            "Todos los puntos que ganaron tus rivales.",
        ),
        of_opponents=_POINTS,
    ),
    "sos_mean": Tiebreak(
        lambda field: field.opponents_mean(_points_a_match, ZERO),
        "decimal",
        _wording(
            "Opp. average",
            "The points that your opponents won in each match, on average.",
            "Media rivales",
            "Los puntos que ganaron tus rivales en cada encuentro, de media.",
        ),
        of_opponents=_POINTS_A_MATCH,
    ),
    "oomw": Tiebreak(
        lambda field: field.opponents_mean(_omw, field.floor),
        "share",
        _wording(
            "Opp. opp. wins",
            "The share of matches that your opponents' opponents won.",
            "Rivales de rivales",
            "El porcentaje de victorias de los rivales de tus rivales.",
        ),
        of_opponents=_OMW,
        has_floor=True,
    ),
    "late_losses": Tiebreak(
        _late_losses,
        "whole",
        _wording(
            "Late losses",
            "Losing later is better: each round that you lost adds its number squared.",
            "Perder tarde",
            "Es mejor perder tarde: cada ronda que perdiste suma su número al cuadrado.",
        ),
    ),
    "cumulative": _CUMULATIVE,
    "opp_cumulative": Tiebreak(
        lambda field: field.opponents_mean(_cumulative, ZERO),
        "decimal",
        _wording(
            "Opp. early wins",
            "Your opponents' figure for early wins, on average.",
            "Tempranas rivales",
            "La media de las victorias tempranas de tus rivales.",
        ),
        of_opponents=_CUMULATIVE,
    ),
    "losses": _LOSSES,
    "opp_losses": Tiebreak(
        lambda field: field.opponents_mean(_losses, ZERO),
        "share",
        _wording(
            "Opp. losses",
            "The share of matches that your opponents lost. Less is better.",
            "Derrotas rivales",
            "El porcentaje de sus encuentros que perdieron tus rivales. Menos es mejor.",
        ),
        lower_is_better=True,
        of_opponents=_LOSSES,
    ),
    "head_to_head": Tiebreak(
        _head_to_head,
        "whole",
        _wording(
            "Head to head",
            "The points that you won against those who are level with you so far.",
            "Duelos directos",
            "Los puntos que ganaste contra quienes empatan contigo hasta aquí.",
        ),
    ),
    "boards": Tiebreak(
        lambda field: field.counts(lambda record: record.boards_won),
        "whole",
        _wording(
            "Boards",
            "All the boards that your team won.",
            "Tableros",
            "Todos los tableros que ganó tu equipo.",
        ),
        needs_teams=True,
    ),
}


def work_out_tiebreaks(field: Field, names: tuple[str, ...]) -> dict[str, Column]:
    """In their order, since one may depend on who is level in those before it."""
    columns = {}
    for name in names:
        columns[name] = field.column(TIEBREAKS[name].work_out)
        field.earlier.append(columns[name])
    return columns


def useful_tiebreaks(
    counts_games: bool, chosen: tuple[str, ...], seats: int = 2, teams: bool = False
) -> tuple[str, ...]:
    """Those that mean something in such a game, and any others that are in use."""

    def is_useful(tiebreak: Tiebreak) -> bool:
        if tiebreak.needs_teams:
            return teams
        if tiebreak.needs_larger_tables:
            return seats > 2
        return counts_games or not tiebreak.needs_games

    return tuple(name for name, it in TIEBREAKS.items() if name in chosen or is_useful(it))
