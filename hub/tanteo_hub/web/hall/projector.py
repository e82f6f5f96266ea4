"""The page for a projector: pairings, standings and the bracket, in slides."""

from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from tanteo_rules import Json

from ...service.queries.public_event import PublicEvent
from ...tournament.draft_pods import is_seated
from ...tournament.formats.bracket_view import BracketMatch, levels
from ...tournament.model import Event
from ...tournament.published import matches_in
from ...tournament.standings import standings
from ...tournament.teams.entrants import entrants
from ..context import context, public_event
from ..guards.access import public
from ..joining.public_url import reachable
from ..joining.qr_codes import qr_code
from ..words.language import by_name
from .public import hall_page, league_news

_SLIDES = ("pairings", "standings", "bracket")
_STAGES_SHOWN = 3  # eight names high, which can be read across a room
_MOST_FOUND_BY_TEAM = 48  # players

blueprint = Blueprint("screen", __name__)
blueprint.add_app_template_global(qr_code)


class _Branch(NamedTuple):
    levels: list[list[BracketMatch]]
    to_go: int


def _branches(event: Event) -> list[_Branch]:
    """The bracket from the stage in play on, in pages. The last eight stay on one to the end."""
    whole = levels(event)
    if not whole:
        return []
    in_play = sum(any(match.table for match in stage) for stage in whole) - 1
    first = max(0, min(in_play, len(whole) - _STAGES_SHOWN))
    shown = whole[first : first + _STAGES_SHOWN]
    pages = len(shown[-1])
    return [
        _Branch(
            [stage[n * len(stage) // pages : (n + 1) * len(stage) // pages] for stage in shown],
            len(whole) - first,
        )
        for n in range(pages)
    ]


def _slides(event: Event) -> list[str]:
    """What the hall wants now. Until a first result is in, that is only where to sit."""
    if not event.rounds:
        return ["pairings"]
    round = event.rounds[-1]
    bracket = ["bracket"] if event.is_cut(event.started) else []
    if event.finished:
        return [*bracket, "standings"]
    if all(table.done for table in round.tables):
        ended = ["matches"] if event.has_teams else []
        return [*ended, *bracket, "standings"]
    if bracket:
        return ["pairings", *bracket]
    return ["pairings", "standings"] if any(t.decided for t in round.tables) else ["pairings"]


def _pairing_slides(event: Event, seated: int) -> list[str]:
    """Teams and pods are shown as such. Among many team matches, a name is also listed."""
    if not event.rounds:
        if is_seated(event):
            return ["pods"]
        return ["teams"] if event.has_teams and event.players else ["pairings"]
    if not event.has_teams:
        return ["pairings"]
    return ["matches"] if seated <= _MOST_FOUND_BY_TEAM else ["pairings", "matches"]


def who_sits_where(event: Event) -> Json:
    matches = matches_in(event, event.started)
    listed = (p for p in event.players if (p.id in matches if event.rounds else not p.dropped))
    return {"players": by_name(listed), "matches": matches}


def _round(event: Event, asked: list[str]) -> Json:
    seating, slides = who_sits_where(event), []
    for slide in asked or _slides(event):
        if slide == "pairings":
            slides += _pairing_slides(event, len(seating["players"]))
        else:
            slides.append(slide)
    return {"slides": slides, **seating}


def _league(event: Event, asked: list[str]) -> Json:
    """Its pairings give way to the latest results and the games in play."""
    news, slides = league_news(event), []
    for slide in asked or ["standings", "pairings"]:
        if slide == "pairings":
            slides += [name for name in ("results", "playing") if news[name]]
        else:
            slides.append(slide)
    return {"slides": slides or ["results"], "players": event.players, **news}


def featured_chess(board: PublicEvent) -> Json | None:
    """As it stands now. The featured table's own figures are as old as the last change."""
    event, number = board.event, board.featured and board.featured["table"]
    for table in event.rounds[-1].tables if number else ():
        if table.number == number and not table.decided:
            allowed_s = event.chess_allowed_s(table)
            return board.floor.clock.chess_json(table.live.chess, allowed_s, context().now())
    return None


@blueprint.get("/e/<id>/screen")
@public
def index(id: str) -> ResponseReturnValue:
    board = public_event(id)
    event = board.event
    asked = [slide for slide in _SLIDES if slide in request.args.getlist("show")]
    shown = _league if event.is_league_round(event.started) else _round
    return hall_page(
        "screens/screen",
        board,
        **shown(event, asked),
        branches=_branches(event),
        chess=featured_chess(board),
        rows=standings(entrants(event)),
        hub_address=reachable(),
    )
