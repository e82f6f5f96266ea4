"""One projector page for the whole shop: the clock and the pairings of every running event."""

from math import ceil
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from tanteo_rules import Json

from ...service.queries.public_event import PublicEvent
from ...service.queries.shop import running_events
from ...tournament.formats.bracket import bracket_of
from ...tournament.model import Event
from ..context import context
from ..guards.access import public
from ..joining.public_url import reachable
from ..words.ranking_labels import stage_label
from .projector import who_sits_where
from .public import clock_of, league_news

_EVENTS_A_PAGE = 6  # any more could not be read across a hall

blueprint = Blueprint("shop", __name__)


class _Pane(NamedTuple):
    board: PublicEvent
    clock: Json | None
    listed: Json
    stage: str = ""  # of a round of the cut
    has_all_results: bool = False


@blueprint.app_template_global()
def several_are_running() -> bool:
    return len(running_events(context().public_events)) > 1


def _pane(board: PublicEvent) -> _Pane:
    event = board.event
    if event.is_league_round(event.started):
        return _Pane(board, None, league_news(event))
    has_all_results = bool(event.rounds) and all(table.done for table in event.rounds[-1].tables)
    return _Pane(board, clock_of(board), who_sits_where(event), _stage(event), has_all_results)


def _stage(event: Event) -> str:
    for level in bracket_of(event):
        if level.number == event.started:
            return stage_label(level.size, event.ruleset)
    return ""


def _in_pages(panes: list[_Pane]) -> list[list[_Pane]]:
    """As even as may be, so seven are four and three."""
    if not panes:
        return []
    size = ceil(len(panes) / ceil(len(panes) / _EVENTS_A_PAGE))
    return [panes[start : start + size] for start in range(0, len(panes), size)]


@blueprint.get("/screen")
@public
def index() -> ResponseReturnValue:
    panes = [_pane(board) for board in running_events(context().public_events)]
    return render_template(
        "public/screens/shop.html",
        pages=_in_pages(panes),
        hub_address=reachable(),
        stream="/screen/stream",
    )
