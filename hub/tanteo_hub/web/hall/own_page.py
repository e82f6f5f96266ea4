"""A player's own page. Whoever has its link is that player."""

from typing import NamedTuple

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from tanteo_device.protocol import SyncView

from ...service.commands.people import phones
from ...service.queries.league import OwnLeague, own_league
from ...service.queries.own_matches import InHand, in_hand
from ...service.queries.own_team import has_winning_bye, own_team
from ...service.queries.public_event import PublicEvent, public_event
from ...service.state.hub import Hub
from ...service.sync.group_view import group_view
from ...tournament.next_step import outlook
from ...tournament.published import matches_of
from ...tournament.standings import final_ranks
from ..context import ask
from ..guards.access import public
from ..paging import Pages
from ..words.language import by_name
from . import own_league as league_pages
from . import own_match
from .offline import let_phone_keep
from .own_link import ask_as, is_refresh, linked, to_own_page, while_linked
from .public import career, hall_page
from .reader import remember_reader

_MATCHES_A_PAGE = 50

blueprint = Blueprint("private", __name__, url_prefix="/p/<token>")
blueprint.register_blueprint(own_match.blueprint)
blueprint.register_blueprint(league_pages.blueprint)


class _Found(NamedTuple):
    board: PublicEvent
    player: str
    in_hand: InHand
    league: OwnLeague | None
    holder: phones.Holder | None
    sharer: phones.Sharer | None
    group: SyncView  # their team or their draft pod, as a counter is told of it


def _find(hub: Hub, id: str, player: str) -> _Found:
    """All at one moment, so that no two parts of the page disagree."""
    hosted = hub.hosted(id)
    return _Found(
        public_event(hub, id),
        player,
        in_hand(hub, id, player),
        own_league(hub, id, player),
        phones.holder(hub, id, player),
        phones.sharer(hub, id, player),
        group_view(hub, hosted, hosted.event.player(player)),
    )


@blueprint.get("")
@public
@while_linked
def index(token: str) -> ResponseReturnValue:
    found = ask_as(token, _find)
    board, event = found.board, found.board.event
    if not is_refresh():
        remember_reader(board.id, found.player)
    own, current = career(event, found.player), found.in_hand.current
    let_phone_keep()
    return hall_page(
        "private",
        board,
        current.played.table.judged.extra_s if current else 0,
        token=token,
        **own,
        latest=own_match.latest_first(own["matches"]),
        **found.in_hand._asdict(),
        league=found.league,
        opponents=by_name(found.league.opponents) if found.league else [],
        holder=found.holder,
        sharer=found.sharer,
        group=found.group,
        team=own_team(event, own["player"]),
        has_winning_bye=has_winning_bye(event, found.player),
        outlook=outlook(event, own["player"]),
        final=final_ranks(event).get(found.player),
    )


@blueprint.get("/matches")
@public
@while_linked
def matches(token: str) -> ResponseReturnValue:
    board, player = ask_as(token, linked)
    pages = Pages(own_match.latest_first(matches_of(board.event, player)), _MATCHES_A_PAGE)
    return hall_page("own/all_matches", board, token=token, pages=pages)


@blueprint.post("/drop")
@public
def drop(token: str) -> ResponseReturnValue:
    ask(phones.drop, token)
    flash(_("You have dropped. Thanks for playing!"))
    return to_own_page(token)


@blueprint.post("/release")
@public
def release(token: str) -> ResponseReturnValue:
    ask(phones.release, token)
    return to_own_page(token)
