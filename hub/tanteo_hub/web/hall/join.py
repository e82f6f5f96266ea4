"""The page on which players sign themselves up."""

import secrets

from flask import Blueprint, flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...names import folded
from ...problems import Conflict
from ...service.commands.people import card_claims, links, signup
from ...service.queries.events import get_event
from ...tournament.model import Event
from ..context import ask
from ..guards.access import public
from ..words.language import explain
from . import phone_memory
from .front_door import remembered_visits
from .reader import reader_in
from .team_pages import chosen_team

blueprint = Blueprint("join", __name__, url_prefix="/e/<id>/join")


def _visitor() -> str:
    visitor: str = session.setdefault("visitor", secrets.token_hex(8))
    return visitor


@blueprint.get("")
@public
def index(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    _visitor()  # now, so that a first answer that is lost on its way does not take it along
    return render_template(
        "public/join.html",
        id=id,
        event=event,
        open=signup.is_open(event),
        reader=reader_in(id, event),
        regulars={card: it for card, it in remembered_visits().items() if id in it.within_reach},
    )


def _is_a_known_name(event: Event) -> bool:
    """Such a form signs nobody up."""
    typed = folded(request.form.get("name", "").strip())
    return any(folded(player.name) == typed for player in event.players)


def _team(event: Event) -> str | None:
    if not signup.is_open(event) or _is_a_known_name(event):
        return None
    return chosen_team(event)


def _ask_before_replacing_reader(id: str) -> None:
    """A phone keeps one player's link for each event, and may be the only place that has it."""
    event, typed = ask(get_event, id), request.form.get("name", "").strip()
    reader = reader_in(id, event)
    if not (reader and typed and signup.is_open(event)):
        return
    if _is_a_known_name(event):
        return
    question = Conflict(
        "unconfirmed",
        "“Me” on this phone is %(reader)s, who stays signed up. It will open the new player's page"
        " instead, and %(reader)s will need their own link or card. Sign up another player?",
        reader=event.label(reader.id),
    )
    if request.form.get("sure") != explain(question):
        raise question


@blueprint.post("")
@public
def enter(id: str) -> ResponseReturnValue:
    details = {**request.form.to_dict(), "team": _team(ask(get_event, id))}
    _ask_before_replacing_reader(id)
    token, claim = ask(card_claims.sign_up, id, details, _visitor())
    if claim:
        phone_memory.offer(claim)
    _id, player_id = ask(links.token_owner, token)
    if ask(get_event, id).player(player_id).dropped:
        flash(_("You have dropped. To come back, ask the organiser."))
    else:
        flash(_("You are signed up. This page is yours alone: keep its link."))
    return redirect(f"/p/{token}")
