"""A team and its match, each in one line."""

from ...drawing import font
from ...drawing.canvas import RIGHT
from ...drawing.names import fit_team
from ...drawing.numerals import figure
from ...team_match import TeamMatch
from ..parts.screen import Host
from ..parts.standing import points_text


def pair_text(figures: tuple[int, int]) -> str:
    return "–".join(map(figure, figures))


def match_line(unit: Host, match: TeamMatch, room: int = RIGHT, end: str = "") -> str:
    """The boards won and the running totals, in as many words as there is room for."""
    if match.is_bye:
        return font.fit(unit.say("Your team has a bye"), room)
    state, won, totals = _state(unit, match), pair_text(match.won), pair_text(match.totals)
    ways = (
        f"{state} {won} · " + unit.say("total {score}", score=totals),
        f"{state} {won} ({totals})",
        f"{won} ({totals})",
    )
    return next((way for way in ways if font.width(way + end) <= room), won) + end


def _state(unit: Host, match: TeamMatch) -> str:
    if not match.done:
        return unit.say("Boards")
    if match.won_by is None:
        return unit.say("Teams level")
    if unit.stored.holds_two or unit.stored.view.on_table:
        return unit.say("Boards")  # both teams read this unit
    return unit.say("Team won") if match.won_by == 0 else unit.say("Team lost")


def ranked_team(unit: Host, room: int) -> str:
    view = unit.stored.view
    rank = f"#{view.team_rank.rank} " if view.team_rank else ""
    return rank + fit_team(view.team, room - font.width(rank) - 1)


def team_standing(unit: Host) -> str:
    """Empty while a round is in play."""
    if not (standing := unit.stored.view.team_rank):
        return ""
    place = f"{standing.rank}/{standing.teams} · {points_text(unit, standing.points)}"
    whole = unit.say("Team {place}", place=place)
    return whole if font.width(whole) <= RIGHT else f"#{place}"


def level_words(unit: Host) -> str:
    """Empty unless the match is level in the cut, and has yet to be given to a team."""
    match = unit.link.team_match
    return unit.say("The organiser decides") if match and match.awaits_winner else ""
