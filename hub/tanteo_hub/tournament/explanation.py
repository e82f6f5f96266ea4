"""Why a player stands where they do: the figure that parts them from each neighbour."""

from typing import Literal, NamedTuple

from tanteo_rules.ranking.tiebreaks import TIEBREAKS, Tiebreak

from .model import Event
from .published import PlayerMatch, matches_of
from .ranking import Advance, Standing
from .standings import pod_standings, ranking_of


class Gap(NamedTuple):
    """Two neighbours in the standings, and the first thing in which they differ."""

    above: Standing
    below: Standing
    kind: Literal["knockout", "lot", "points", "tiebreak", "level"]
    tiebreak: str | None = None


class Meeting(NamedTuple):
    match: PlayerMatch
    opponent: Standing | None  # None for a bye
    figure: float | None  # the opponent's, as `Explanation.behind` works it out


class Explanation(NamedTuple):
    row: Standing
    gaps: list[Gap]  # to the player above and to the one below, where there is one
    meetings: list[Meeting]  # those that count towards points and tiebreaks
    tiebreak: str | None  # the one that the opponents' figures make up
    behind: Tiebreak | None  # which figure of theirs that is


def explain_rank(event: Event, player_id: str, pod: int | None = None) -> Explanation | None:
    """None for a player who is not ranked. With a `pod`, their neighbours are those in it."""
    ranking = ranking_of(event)
    rows = pod_standings(event, pod) if pod else ranking.ranked
    place = next((at for at, row in enumerate(rows) if row.player.id == player_id), None)
    if place is None:
        return None
    gaps = []
    if place > 0:
        gaps.append(_gap(event, rows[place - 1], rows[place]))
    if place + 1 < len(rows):
        gaps.append(_gap(event, rows[place], rows[place + 1]))
    tiebreak = _made_of_opponents(event, gaps)
    behind = TIEBREAKS[tiebreak].of_opponents if tiebreak else None
    figures = ranking.field.column(behind.work_out) if behind else None
    record, by_id = rows[place].record, {row.player.id: row for row in ranking.rows}
    counted = {*record.won_in, *record.drawn_in, *record.lost_in}
    meetings = []
    for match in matches_of(event, player_id):
        if match.round not in counted or match.outcome is None:
            continue
        if not match.opponents:
            meetings.append(Meeting(match, None, None))
        for opponent in match.opponents:
            figure = figures.of(opponent.id) if figures else None
            meetings.append(Meeting(match, by_id[opponent.id], figure))
    return Explanation(rows[place], gaps, meetings, tiebreak, behind)


def _gap(event: Event, above: Standing, below: Standing) -> Gap:
    if above.merit.advance == below.merit.advance:
        return _gap_in_figures(above, below)
    if below.merit.advance == Advance():  # they missed the cut, and want to know by what
        own, theirs = ((row.points, row.merit.tiebreaks) for row in (above, below))
        if own > theirs:
            return _gap_in_figures(above, below)
        if own == theirs and event.lot and below.player.id in event.lot.level:
            return Gap(above, below, "lot")
    return Gap(above, below, "knockout")


def _gap_in_figures(above: Standing, below: Standing) -> Gap:
    if above.points != below.points:
        return Gap(above, below, "points")
    both = zip(above.tiebreaks, above.merit.tiebreaks, below.merit.tiebreaks, strict=True)
    for name, better, worse in both:
        if better != worse:
            return Gap(above, below, "tiebreak", name)
    return Gap(above, below, "level")


def _made_of_opponents(event: Event, gaps: list[Gap]) -> str | None:
    """The tiebreak whose workings are worth showing: one that decided, or the first if none did."""
    deciding = [gap.tiebreak for gap in reversed(gaps) if gap.tiebreak]
    for name in deciding or event.tiebreaks:
        if TIEBREAKS[name].of_opponents:
            return name
    return None
