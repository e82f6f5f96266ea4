"""Tournament formats. Each of an event's stages names the one that pairs it."""

from functools import cache

from ...problems import Conflict, Problem
from ..model import Event
from .base import Format
from .for_teams import ForTeams
from .knockout import Knockout
from .league import League
from .pods import Pods
from .round_robin import RoundRobin
from .swiss import Swiss
from .within_pods import WithinPods

FORMATS: dict[str, Format] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "open": League(),
    "knockout": Knockout(),
}
_PODS, _WITHIN_PODS = Pods(), WithinPods()
_for_teams = cache(ForTeams)  # so that each format has one, and `is` tells them apart


def format_of(event: Event, number: int) -> Format:
    """For a round that exists, or for the next. Before any round it is that of the first."""
    return _format(event, event.stage_of(number).system)


def opening_format(event: Event) -> Format:
    """That of the rounds before any cut."""
    return _format(event, event.opening.system)


def _format(event: Event, system: str) -> Format:
    if system == "swiss" and event.ruleset.has_larger_tables:
        return _PODS
    if system == "swiss" and event.settings.draft_pod:
        return _WITHIN_PODS
    if event.has_teams:
        return _for_teams(FORMATS[system])
    return FORMATS[system]


def planned_rounds(event: Event) -> int:
    return opening_format(event).planned_rounds(event)


def check_settings(event: Event) -> None:
    """Some exclude each other, and some are only for games of two seats."""
    settings = event.settings
    if settings.team_size and settings.draft_pod:
        raise Problem("settings_clash", "An event can have teams or draft pods, but not both.")
    if settings.team_size and event.is_league:
        raise Problem("settings_clash", "A league cannot have teams.")
    if settings.draft_pod and settings.system != "swiss":
        raise Problem("settings_clash", "Draft pods are only for Swiss rounds.")
    if not event.ruleset.has_larger_tables:
        return
    if settings.team_size or settings.draft_pod:
        raise Problem("two_seats_only", "Teams and draft pods are only for games of two seats.")
    if settings.system == "round_robin":
        raise Problem("two_seats_only", "A round robin is only for games of two seats.")
    if settings.chess_minutes:
        raise Problem("two_seats_only", "Chess clocks are only for games of two seats.")
    if {settings.best_of, settings.cut_best_of} - {None, 1}:
        raise Problem("two_seats_only", "A best of several is only for games of two seats.")


def check_edit(before: Event, after: Event) -> None:
    check_settings(after)
    if before.rounds and before.settings.team_size != after.settings.team_size:
        raise Conflict("system_fixed", "The team size cannot change once a round has been paired.")
    if before.rounds and opening_format(before) is not opening_format(after):
        raise Conflict("system_fixed", "The system cannot change once a round has been paired.")
    opening_format(after).check_edit(before, after)
