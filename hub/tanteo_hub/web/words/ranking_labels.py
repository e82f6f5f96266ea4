"""The words and figures with which pages and spreadsheets show a ranking."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from flask import Flask
from flask_babel import format_decimal, get_locale
from flask_babel import gettext as _

from tanteo_rules import Ruleset
from tanteo_rules.families.table import family_of
from tanteo_rules.ranking.tiebreaks import TIEBREAKS, Tiebreak, useful_tiebreaks

from ...invisible import kept_apart
from ...tournament.explanation import explain_rank
from ...tournament.formats.bracket import bracket_of
from ...tournament.formats.knockout import Reach, open_tie, proposed_cut, reaches
from ...tournament.formats.struck_out import bye_is_a_win, uncounted, would_be_struck_out
from ...tournament.model import Player
from . import team_ranking_labels
from .language import say

_LEAST_PLACES = 4  # in a form's list of tiebreaks
_MOST_DECIMALS = 12


class TiebreakLabel(NamedTuple):
    name: str
    meaning: str


def tiebreak_label(name: str, rules: Ruleset, of_teams: bool = False) -> TiebreakLabel:
    tiebreak = TIEBREAKS[name]
    counts_games = family_of(rules).counts_games
    wording = tiebreak.worded(counts_games)
    meaning = say(wording.meaning)
    if of_teams:
        meaning = team_ranking_labels.team_meaning(name, counts_games) or meaning
    part, whole = rules.tournament.floor
    if tiebreak.has_floor and part:
        floor = format_decimal(part / whole, "0.##%")
        if of_teams:
            meaning += " " + _("No team's share counts as less than %(floor)s.", floor=floor)
        else:
            meaning += " " + _("Nobody's share counts as less than %(floor)s.", floor=floor)
    return TiebreakLabel(say(wording.name), meaning)


def figure_label(tiebreak: Tiebreak, value: float, more_decimals: int = 0) -> str:
    if tiebreak.shown_as == "share":
        return str(format_decimal(value, "0.0" + "0" * more_decimals + "%"))
    if tiebreak.shown_as == "decimal":
        return str(format_decimal(value, "0.00" + "0" * more_decimals))
    return str(round(value))


def tiebreak_value(name: str, value: float) -> str:
    return figure_label(TIEBREAKS[name], value)


def differing_values(name: str, first: float, second: float) -> tuple[str, str]:
    """With as many decimals as it takes to see that they differ."""
    for more in range(_MOST_DECIMALS):
        labels = (
            figure_label(TIEBREAKS[name], first, more),
            figure_label(TIEBREAKS[name], second, more),
        )
        if labels[0] != labels[1]:
            break
    return labels


def tiebreak_places(chosen: list[str] | tuple[str, ...]) -> list[str]:
    """What a form's lists of tiebreaks start from: those in use, and room for one more."""
    used = [name for name in chosen if name]
    return used + [""] * max(1, _LEAST_PLACES - len(used))


def stage_label(players: int, rules: Ruleset) -> str:
    """A cut at larger tables has a final, and at most one stage before it."""
    if rules.has_larger_tables:
        return str(_("Final") if players <= rules.tournament.seats else _("Semi-finals"))
    names = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals")}
    return str(names.get(players) or _("Top %(size)s", size=players))


def reach_label(reach: Reach, rules: Ruleset) -> str:
    if reach.stage == 1:
        return str(_("Winner"))
    if reach.state == "unplayed":
        return str(_("%(stage)s: not played", stage=stage_label(reach.stage, rules)))
    if reach.state == "still_in":
        return str(_("%(stage)s: still in", stage=stage_label(reach.stage, rules)))
    if rules.has_larger_tables:
        return str(_("Finalist") if reach.stage <= rules.tournament.seats else _("Semi-finalist"))
    names = {2: _("Finalist"), 4: _("Semi-finalist"), 8: _("Quarter-finalist")}
    return str(names.get(reach.stage) or stage_label(reach.stage, rules))


def bonuses_label(player: Player) -> str:
    """Such as `+1 Painted a unit; +2 Wrote a report`."""
    return "; ".join(f"+{it.points}\u00a0{kept_apart(it.reason)}" for it in player.bonuses)


def places_label(places: Iterable[int]) -> str:
    """Such as `1st ×2, 3rd`."""
    named = []
    for place, times in Counter(places).items():
        named.append(ordinal(place) if times == 1 else f"{ordinal(place)}\u00a0×{times}")
    return ", ".join(named)


def ordinal(place: int) -> str:
    forms = {
        "one": _("%(place)sst", place=place),
        "two": _("%(place)snd", place=place),
        "few": _("%(place)srd", place=place),
    }
    return str(forms.get(get_locale().ordinal_form(place)) or _("%(place)sth", place=place))


def install(app: Flask) -> None:
    team_ranking_labels.install(app)
    for function in (
        bonuses_label,
        bracket_of,
        bye_is_a_win,
        differing_values,
        explain_rank,
        figure_label,
        open_tie,
        ordinal,
        places_label,
        proposed_cut,
        reach_label,
        reaches,
        stage_label,
        tiebreak_label,
        tiebreak_places,
        tiebreak_value,
        uncounted,
        useful_tiebreaks,
        would_be_struck_out,
    ):
        app.jinja_env.globals[function.__name__] = function
