"""Words and figures that several pages share."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import groupby
from math import ceil

from flask import Flask
from flask_babel import format_date
from flask_babel import gettext as _

from tanteo_rules import Json
from tanteo_rules.core.seats import SIDES
from tanteo_rules.play.step_words import name_action, tell

from ...invisible import kept_apart
from ...names import first_few
from ...service.queries.live import chess_left_s
from ...service.queries.overview import stamp
from ...service.state.hub import ORGANISER
from ...tournament.files.table_json import sides_of, write_result, write_table
from ...tournament.formats import format_of, planned_rounds
from ...tournament.formats.base import usual_rounds
from ...tournament.formats.bracket_view import levels
from ...tournament.formats.knockout import cut_sizes
from ...tournament.model import Event
from ...tournament.people import labelled
from ...tournament.tables import Result, Round, Table
from ..guards.access import author
from . import league_labels, place_labels, team_labels
from .causes import cause_label
from .place_labels import brief_label, placed_label
from .seat_words import step_label


def status_label(status: str) -> str:
    labels: dict[str, str] = {
        "playing": _("Playing"),
        "disputed": _("Disputed"),
        "agreed": _("Agreed"),
        "entered": _("Entered"),
    }
    return labels[status]


def date_label(day: str) -> str:
    return str(format_date(date.fromisoformat(day), "medium"))


def score_label(result: Result, *names: str) -> str:
    """A decided result, with each figure beside its player's name."""
    if result.places or len(names) > 2:
        return placed_label(result, names)
    named: dict[str, str] = dict(zip(SIDES, map(kept_apart, names), strict=False))
    if result.forfeit == "both":
        return str(_("Both forfeit"))
    if result.forfeit:
        return str(_("%(name)s forfeits", name=named[result.forfeit]))
    assert result.score is not None
    parts = [named["a"], "–".join(map(str, result.score)), named["b"]]
    if result.drawn:
        parts.append(_("(drawn: %(games)s)", games=result.drawn))
    if result.winner:
        parts.append(_("(%(name)s wins)", name=named[result.winner]))
    return " ".join(parts)


def labels_at(event: Event, table: Table) -> list[str]:
    """Of its players, in seat order."""
    return [event.label(player) for player in table.seats]


def result_label(event: Event, table: Table) -> str:
    if not table.result.decided:
        return status_label(table.status)
    label = score_label(table.result, *labels_at(event, table))
    if table.decided:
        return label
    return f"{status_label(table.status)} ({label})"


def match_label(event: Event, table: Table) -> str:
    """All its players, with its result if it has one."""
    names = [kept_apart(name) for name in labels_at(event, table)]
    result = table.result
    if event.ruleset.has_larger_tables:
        players = ", ".join(names)
        return f"{players} · {brief_label(result, names)}" if result.decided else players
    if result.score:
        return score_label(result, *names)
    players = " – ".join(names)
    return f"{players} ({score_label(result, *names)})" if result.forfeit else players


def dated_label(event: Event, number: int, table: Table) -> str:
    """When a match was played: its round, or in a league its number and its day."""
    if not event.is_league_round(number):
        return league_labels.round_label(event, number)
    label = league_labels.table_label(event, number, table.number)
    return f"{label} · {date_label(table.date)}" if table.date else label


def tables_named(event: Event, wanted: Callable[[Table], bool]) -> str:
    """Those of the started rounds, for a question. Empty if there are none."""
    named = [
        _table_named(event, number, table)
        for number, round in enumerate(event.rounds[: event.started], 1)
        for table in round.tables
        if wanted(table)
    ]
    return first_few(named)


def _table_named(event: Event, number: int, table: Table) -> str:
    if event.is_league_round(number):
        return str(_("match %(number)s", number=table.number))
    if number == event.started:
        return str(_("table %(table)s", table=table.number))
    return str(_("table %(table)s of round %(round)s", table=table.number, round=number))


def numbers_label(rising: Iterable[int]) -> str:
    """Such as `2, 5–8`."""
    groups = groupby(enumerate(rising), lambda pair: pair[1] - pair[0])
    runs = [[number for _place, number in run] for _offset, run in groups]
    named = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return first_few(named)


def time_label(seconds: float) -> str:
    """Such as `12:05`, or `−0:30` for time that is overdrawn."""
    minutes, rest = divmod(abs(ceil(seconds)), 60)
    sign = "−" if ceil(seconds) < 0 else ""
    return f"{sign}{minutes}:{rest:02}"


def minus(figure: object) -> str:
    """With a true minus sign, since a hyphen is lost across a table."""
    return str(figure).replace("-", "−")


def author_label(name: str) -> str:
    return str(_("Organiser")) if name == ORGANISER else name


def in_table_order(round: Round) -> list[Table]:
    """In order of their numbers, and then the byes."""
    return sorted(round.tables, key=lambda table: (table.is_bye, table.number or 0))


def seats_of(live: Json) -> list[Json]:
    return [live[side] for side in sides_of(live)]


def bare_card(table: Table) -> Json:
    """As a live table is drawn, but with no figures, for a round that is over."""
    return {**write_table(table), **{side: {"player": id} for side, id in table.lettered()}}


def install(app: Flask) -> None:
    league_labels.install(app)
    place_labels.install(app)
    team_labels.install(app)
    app.add_template_filter(minus)
    app.jinja_env.globals.update(
        bracket_levels=levels,
        in_table_order=in_table_order,
        chess_left_s=chess_left_s,
        cut_sizes=cut_sizes,
        format_of=format_of,
        name_action=name_action,
        sides_of=sides_of,
        seats_of=seats_of,
        bare_card=bare_card,
        planned_rounds=planned_rounds,
        usual_rounds=usual_rounds,
        stamp=stamp,
        step_label=step_label,
        tell=tell,
        write_result=write_result,
    )
    for function in (
        date_label,
        dated_label,
        labels_at,
        match_label,
        status_label,
        result_label,
        score_label,
        numbers_label,
        time_label,
        author,
        author_label,
        labelled,
        cause_label,
    ):
        app.jinja_env.globals[function.__name__] = function
