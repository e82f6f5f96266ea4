"""Entering members in an event, by a few letters or by ticks, and saying which one a player is."""

from collections.abc import Iterator

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from ....problems import MOST_NAME, Problem
from ....service.commands.people import members, phones
from ....service.queries.events import get_event
from ....service.queries.members import begun_with, last_regulars
from ....tournament.club.members import Member
from ....tournament.model import Player
from ...context import ask
from ...guards.access import author
from ...words.language import by_name
from ..forms import confirm

blueprint = Blueprint("entering", __name__, url_prefix="/<id>/players")

_MOST_SUGGESTED = 6


@blueprint.get("/suggestions")
def suggestions(id: str) -> ResponseReturnValue:
    typed = request.args.get("q", "")[:MOST_NAME]
    found = ask(begun_with, ask(members.absent_members, id), typed)
    game = ask(get_event, id).ruleset.id
    return render_template(
        "desk/people/suggestions.html", members=found[:_MOST_SUGGESTED], game=game
    )


@blueprint.get("/members")
def index(id: str) -> ResponseReturnValue:
    absent, last = by_name(ask(members.absent_members, id)), ask(last_regulars, id)
    came = last.members if last else ()
    return render_template(
        "desk/people/add_members.html",
        id=id,
        event=ask(get_event, id),
        last=last,
        regulars=[member for member in absent if member.id in came],
        others=[member for member in absent if member.id not in came],
    )


@blueprint.post("/members")
def add(id: str) -> ResponseReturnValue:
    ticked = request.form.getlist("regular") + request.form.getlist("other")
    if not ticked:
        raise Problem("no_players", "Nobody was added. Tick at least one player.")
    details = {"checked_in": "here" in request.form, "team": request.form.get("team")}
    added = ask(members.enter_members, id, ticked, details, author())
    flash(ngettext("%(num)s player is added.", "%(num)s players are added.", len(added)))
    return redirect(url_for("desk.players.index", id=id))


@blueprint.post("/identify")
def identify(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    player, member = event.player(request.form["player"]), request.form["member"] or None
    if player.person.has_record:
        confirm(_about_ending_link(id, player, event.label(player.id)))
    elif player.person.is_unconfirmed and member:
        confirm([about_linking(ask(lambda hub: hub.club.member(member)))])
    ask(members.identify, id, player.id, member, author())
    if player.person.has_record:
        flash(_("Saved. They need their new link: show them their QR card."))
        return redirect(url_for("desk.players.edit", id=id, player=player.id))
    flash(_("Saved."))
    return redirect(url_for("desk.players.index", id=id))


def _about_ending_link(id: str, player: Player, label: str) -> Iterator[Problem]:
    yield Problem(
        "ending_link",
        "The link that %(name)s has in this event will stop working, and they will need a new one.",
        name=label,
    )
    counter = ask(phones.holder, id, player.id)
    if counter and counter.is_phone:
        yield Problem("ending_seat", "Their phone stops counting until they open the new link.")


def about_linking(member: Member) -> Problem:
    """For a player who signed up under this member's name."""
    return Problem(
        "linking_sign_up",
        "Whoever signed up keeps their link, which will open the page of %(name)s and act for them"
        " in that event. Be sure that it is the same person.",
        name=member.label,
    )
