"""The desk's page of QR codes, the projector's link, print-outs and results to post."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...problems import Problem
from ...service.commands.people import links
from ...service.queries.events import get_event
from ...tournament.league_matches import latest_results
from ...tournament.published import published
from ..context import ask
from ..doors import is_local
from ..joining import public_url
from ..joining.wifi import Wifi, keep_wifi, kept_wifi
from ..words.language import by_name

blueprint = Blueprint("share", __name__, url_prefix="/<id>/share")
_IN_A_CHAT = 15  # of a league's results


@blueprint.get("")
def index(id: str) -> ResponseReturnValue:
    event, address = ask(get_event, id), public_url.reachable()
    return render_template(
        "desk/share.html",
        id=id,
        event=event,
        players=by_name(event.players),
        marks=event.marks,
        hub_address=address,
        addresses=public_url.addresses(),
        unreachable=is_local(address),
        wifi=ask(kept_wifi),
        players_use_hotspot=public_url.players_use_hotspot(),
    )


@blueprint.get("/text")
def as_text(id: str) -> ResponseReturnValue:
    event = published(ask(get_event, id))
    results = latest_results(event.rounds[0]) if event.is_league_round(event.started) else []
    return render_template("desk/as_text.html", id=id, event=event, results=results[:_IN_A_CHAT])


@blueprint.post("/address")
def address(id: str) -> ResponseReturnValue:
    if request.form["address"] not in public_url.addresses():
        raise Problem("bad_address", "The hub no longer has that address. Choose another.")
    public_url.choose_address(request.form["address"])
    return redirect(url_for(".index", id=id))


@blueprint.post("/wifi")
def wifi(id: str) -> ResponseReturnValue:
    if "forget" in request.form:
        ask(keep_wifi, None)
        flash(_("The poster and the cards no longer have the Wi-Fi."))
    else:
        ask(keep_wifi, Wifi(request.form["network"], request.form["password"]))
        flash(_("The poster and the cards now have the Wi-Fi. Try its code on a phone."))
    return redirect(url_for(".index", id=id))


@blueprint.post("/new-link")
def new_link(id: str) -> ResponseReturnValue:
    player = ask(get_event, id).player(request.form["player"])
    ask(links.replace_lost_link, id, player.id)
    return redirect(url_for("desk.print.cards", id=id, player=player.id))
