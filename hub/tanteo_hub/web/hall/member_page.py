"""What a member's lasting card opens. Whoever has its link is that member."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...problems import NotFound
from ...service.commands.people import member_cards
from ...service.commands.people.card_claims import claim_on
from ...service.commands.people.links import token_member
from ...service.commands.people.member_cards import Visit
from ...service.queries.member_matches import read_some
from ...tournament.club.member_record import MemberRecord, Played, member_record
from ...tournament.club.members import Appearance
from ..context import ask, public_event, season_of
from ..guards.access import public
from . import phone_memory
from .front_door import visit_of
from .own_link import is_refresh
from .reader import forget_reader
from .remember import remember_and_say_so
from .team_pages import chosen_team

blueprint = Blueprint("card", __name__, url_prefix="/m/<token>")


def _own_page(token: str) -> ResponseReturnValue:
    return redirect(url_for("private.index", token=token))


def _front_door() -> ResponseReturnValue:
    return redirect(url_for("public.index"))


def _record(visit: Visit) -> MemberRecord:
    """Its events are read one at a time, so that presses get their turn in between."""
    appearances = [Appearance(id, player) for id, player in visit.own.items()]
    by_event: list[tuple[Played, ...]] = []
    while len(by_event) < len(appearances):
        by_event += ask(read_some, appearances[len(by_event) :])
    matches = [match for played in by_event for match in played]
    return member_record(visit.member.id, matches, ask(lambda hub: hub.club.register))


@blueprint.get("")
@public
def index(token: str) -> ResponseReturnValue:
    """It leads on to the `event` that is asked for, or the obvious one. With `all` it stays."""
    visit = visit_of(token)
    phone_memory.offer(claim_on(token))
    wanted = visit.ready_in(request.args["event"]) if "event" in request.args else visit.obvious
    if wanted and "all" not in request.args and not is_refresh():
        return _own_page(wanted.token)
    played = (Appearance(id, player) for id, player in visit.own.items() if id in visit.past)
    return render_template(
        "public/member.html",
        token=token,
        visit=visit,
        played_in={season: it for it in played if (season := season_of(it.event))},
        record=_record(visit),
        is_remembered=phone_memory.is_remembered(token),
        **visit._asdict(),
    )


@blueprint.post("/check-in")
@public
def check_in(token: str) -> ResponseReturnValue:
    own = ask(member_cards.check_in, token, request.form["event"])
    flash(_("You are checked in."))
    return _front_door() if request.form.get("stay") else _own_page(own)


@blueprint.post("/sign-up")
@public
def sign_up(token: str) -> ResponseReturnValue:
    id = request.form["event"]
    team = chosen_team(public_event(id).event) if id in visit_of(token).inviting else None
    ask(member_cards.sign_up, token, id, request.form.get("faction"), team)
    flash(_("You are signed up."))
    if request.form.get("stay"):
        return _front_door()
    if public_event(id).event.is_league:  # which the card would pass over for tonight's event
        return redirect(url_for(".index", token=token, event=id))
    return redirect(url_for(".index", token=token))


@blueprint.post("/remember")
@public
def remember(token: str) -> ResponseReturnValue:
    ask(token_member, token)
    remember_and_say_so(token)
    return redirect(url_for(".index", token=token, all=""))


@blueprint.post("/forget")
@public
def forget(token: str) -> ResponseReturnValue:
    phone_memory.forget(token)
    with suppress(NotFound):  # a card that has been replaced can be forgotten too
        forget_reader(visit_of(token).own)
    flash(_("This phone has forgotten that member."))
    return _front_door()
