"""Pages for paper. They end up on a wall or a table, so they show no draft either."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ...service.commands.people import links
from ...service.commands.units import table_codes
from ...service.queries.events import get_event
from ...service.queries.table_units import field_tables
from ...tournament.draft_pods import pods_of
from ...tournament.model import Event, Player
from ...tournament.published import matches_in, published
from ...tournament.teams.entrants import entrants
from ..context import ask
from ..doors import is_local
from ..joining.public_url import players_wifi, reachable
from ..joining.qr_codes import qr_code
from ..rankings import listings
from ..words.language import by_name
from ..words.team_ranking_labels import listing_label, tables_by_pod

blueprint = Blueprint("print", __name__, url_prefix="/<id>/print")
_MOST_CARDS = 2048


def _event(id: str) -> Event:
    return published(ask(get_event, id))


def _round(event: Event) -> int:
    """0 if there is none to print. A league's own round has no pairings."""
    number = request.args.get("round", event.started, int)
    return 0 if event.is_league_round(number) else number


def _sheet(name: str, id: str, event: Event, **values: object) -> str:
    """`id` goes by another name, since a sheet that followed the event would shift in preview."""
    address = reachable()
    return render_template(
        f"print/{name}.html",
        event_id=id,
        event=event,
        marks=event.marks,
        hub_address=address,
        unreachable=is_local(address),
        **values,
    )


def joining() -> dict[str, object]:
    """For the sheets that get a phone onto the hub. The code is drawn once for all the cards."""
    wifi = players_wifi()
    return {"wifi": wifi, "wifi_code": wifi and qr_code(wifi.code, wifi.name)}


@blueprint.get("/pairings")
def pairings(id: str) -> ResponseReturnValue:
    event = _event(id)
    number = _round(event)
    seated = matches_in(event, number)
    usual_order = "table" if event.has_teams else "name"  # a team looks for its match together
    by_table = request.args.get("by", usual_order) == "table"
    if by_table and number and event.has_teams:
        return _sheet("team_pairings", id, event, number=number, by_table=True)
    if by_table and number:
        players = [event.by_id[table.seats[0]] for table in tables_by_pod(event, number)]
    else:
        players = by_name([*(match.player for match in seated.values()), *_benched(event, number)])
    values = {"players": players, "matches": seated, "by_table": by_table}
    return _sheet("pairings", id, event, number=number, **values)


def _benched(event: Event, number: int) -> list[Player]:
    """The reserves of the round in play, who look for their names like anyone else."""
    if not (event.has_teams and number and number == event.started):
        return []
    teams, seated = entrants(event).round(number).seated, event.round(number).seated
    here = filter(event.expects, event.players)
    return [player for player in here if player.team in teams and player.id not in seated]


@blueprint.get("/slips")
def slips(id: str) -> ResponseReturnValue:
    event = _event(id)
    number = _round(event)
    tables = [table for table in event.round(number).tables if not table.is_bye] if number else []
    tables.sort(key=lambda table: table.number or 0)
    return _sheet("slips", id, event, number=number, tables=tables)


@blueprint.get("/standings")
def ranking(id: str) -> ResponseReturnValue:
    """The event's first list, or else all its others: its teams' players, or its pods."""
    event = _event(id)
    first, *others = listings(event)
    if not others:
        return _sheet("standings", id, event, shown=[first], choices=[])
    key, label = ("players", _("Players")) if event.has_teams else ("pods", _("By pod"))
    is_other = request.args.get("show") == key
    choices = [({}, listing_label(first), not is_other), ({"show": key}, label, is_other)]
    return _sheet("standings", id, event, shown=others if is_other else [first], choices=choices)


@blueprint.get("/pods")
def pods(id: str) -> ResponseReturnValue:
    event = _event(id)
    by_number = pods_of(event)
    seated = by_name(player for pod in by_number.values() for player in pod)
    return _sheet("pods", id, event, pods=by_number, seated=seated)


@blueprint.get("/cards")
def cards(id: str) -> ResponseReturnValue:
    event, tokens = ask(lambda hub: (get_event(hub, id), links.player_tokens(hub, id)))
    asked = [event.player(player) for player in request.args.getlist("player")]
    players = asked or by_name(player for player in event.players if not player.dropped)
    address = reachable()
    own = [address + url_for("private.index", token=tokens[player.id]) for player in players]
    passes = list(zip(players, own, map(qr_code, own), strict=True))
    return _sheet("cards", id, event, passes=passes, **joining())


@blueprint.get("/numbers")
def numbers(id: str) -> ResponseReturnValue:
    """For every table that the event uses, or from 1 to the number asked for."""
    event, codes = _event(id), ask(table_codes, id)
    paired = event.cut_rounds if event.is_league else event.rounds
    used = {table.number for round in paired for table in round.tables if table.number}
    asked = range(1, min(request.args.get("tables", 0, int), _MOST_CARDS) + 1)
    tables = asked or sorted({*field_tables(event), *used, *codes}) or [1, 2]
    return _sheet("numbers", id, event, tables=tables, codes=codes, most=_MOST_CARDS)


@blueprint.get("/poster")
def poster(id: str) -> ResponseReturnValue:
    return _sheet("poster", id, _event(id), **joining())
