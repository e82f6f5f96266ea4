"""The one thing that an event's organiser should do next, and who lacks a place in its round."""

from collections import Counter
from typing import Literal, NamedTuple

from tanteo_device.protocol import Outlook

from .draft_pods import is_seated
from .formats import format_of
from .formats.knockout import open_tie
from .model import Event, Player
from .pairing import is_out_of_date
from .published import published
from .teams.boards import refilled
from .teams.entrants import entrants
from .teams.matches import level_matches
from .teams.rosters import boards_of, size_of

Step = Literal[
    "add_players",
    "check_in",
    "seat_pods",
    "team_winner",
    "lot",
    "pair",
    "pair_again",
    "fill_boards",
    "start",
    "league",
    "results",
    "finish",
    "done",
]


class Next(NamedTuple):
    step: Step
    round: int = 0


def next_step(event: Event) -> Next:
    last = len(event.rounds)
    if event.finished:
        return Next("done")
    if event.is_league and event.cut is None and not event.cut_rounds:
        return _step_for_league(event)
    for number, round in enumerate(event.rounds[: event.started], 1):
        if not round.is_done:
            return Next("results", number)
    if level := level_matches(event):
        return Next("team_winner", level[0].round)
    if open_tie(event):
        return Next("lot", event.started + 1)
    if last > event.started:
        return Next(_step_for_draft(event), last)
    field = entrants(event).players
    if admits_players(event) and sum(map(event.expects, field)) < 2:
        if sum(not entrant.dropped for entrant in field) >= 2:
            return Next("check_in")
        return Next("finish" if last else "add_players")
    if event.settings.draft_pod and not is_seated(event):
        return Next("seat_pods", 1)
    return Next("finish") if format_of(event, last + 1).is_over(event) else Next("pair", last + 1)


def _step_for_league(event: Event) -> Next:
    """It may open with nobody in it, since players can come at any time."""
    if not event.started:
        return Next("start" if event.rounds else "pair", 1)
    if event.rounds[0].is_done and format_of(event, 1).is_over(event):
        return Next("finish")
    return Next("league", 1)


def _step_for_draft(event: Event) -> Step:
    if not admits_players(event) and format_of(event, len(event.rounds)).is_over(published(event)):
        return "finish"
    field = entrants(event)
    if left_out(field) or gone(field) or is_out_of_date(event):
        return "pair_again"
    if event.has_teams and refilled(event, len(event.rounds)).seated != event.rounds[-1].seated:
        return "fill_boards"
    return "start"


def short_teams(event: Event) -> dict[str, int]:
    """Those that are still in, but have too few players here for their boards: with how many."""
    coming, short = format_of(event, event.started + 1), {}
    hall = published(event)
    for team, players in event.teams.items():
        has_left = all(player.dropped for player in players)
        count = len(boards_of(event, team))
        if count < size_of(event) and not (has_left or coming.is_out(hall, players[0].id)):
            short[team] = count
    return short


def outlook(event: Event, player: Player) -> Outlook:
    """What lies ahead of a player who is not in a match, in an event without its draft."""
    if event.finished:
        return "finished"
    if player.dropped:
        return "dropped"
    coming = format_of(event, len(event.rounds) + 1)
    if coming.is_out(event, player.id):
        return "out"
    if not event.expects(player):
        return "check_in"
    if event.league_is_open:
        return "league"
    return "none_planned" if event.rounds and coming.is_over(event) else "table"


def admits_players(event: Event) -> bool:
    """Whether someone who has no place in the last round could still be given one."""
    return not event.cut_rounds


def unseated(event: Event) -> list[Player]:
    """Those with no place in the last round, if they could be given one."""
    if not (event.rounds and admits_players(event)) or event.is_league:
        return []
    seated = event.rounds[-1].seated
    return [player for player in event.players if player.id not in seated]


def left_out(event: Event) -> list[Player]:
    """Those who came, or came back, after the last round was paired. A reserve is not left out."""
    waiting = [player for player in unseated(event) if event.expects(player) and not player.ringer]
    if not (event.has_teams and waiting):
        return waiting
    seats = Counter(map(event.team_of, event.rounds[-1].seated))
    return [player for player in waiting if seats[event.team_of(player.id)] < size_of(event)]


def gone(event: Event) -> list[Player]:
    """Those who have a place in the last round, but have left."""
    is_paired = event.rounds and not event.is_league_round(len(event.rounds))
    seated = event.rounds[-1].seated if is_paired else ()
    return [player for player in event.players if player.id in seated and not event.expects(player)]
