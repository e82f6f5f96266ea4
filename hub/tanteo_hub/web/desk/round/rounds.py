"""The forms that pair a round, rearrange it, publish it and take it back."""

from collections.abc import Callable, Iterator

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ....problems import Conflict, Problem
from ....service.commands import rounds, seating
from ....service.commands.play import held_games
from ....service.commands.teams.seating import swap_teams
from ....service.queries.events import get_event
from ....service.queries.league import waiting_reports
from ....tournament.formats.knockout import open_tie
from ....tournament.model import Event
from ....tournament.next_step import gone
from ....tournament.pairing import check_finished, check_next, is_out_of_date
from ....tournament.tables import Round
from ....tournament.teams.entrants import entrants
from ....tournament.teams.rosters import players_of
from ....validation import checked
from ...context import ask, context
from ...guards.access import author, judges
from ...words.labels import tables_named
from ..doubts import about_contested, about_reports
from ..forms import check_round_is_fresh, confirm, staleness, ticked_pair, whole
from .pods import about_crossing, about_swapping

blueprint = Blueprint("rounds", __name__, url_prefix="/<id>/rounds/<int:number>")


def _floor(id: str) -> ResponseReturnValue:
    return redirect(url_for("desk.floor.index", id=id))


@blueprint.post("/pair")
def pair(id: str, number: int) -> ResponseReturnValue:
    if not open_tie(ask(get_event, id)):  # which the floor then asks about
        context().pairer.pair(id, number, None, author())
    return _floor(id)


@blueprint.post("/cut")
def cut(id: str, number: int) -> ResponseReturnValue:
    size, event = checked(rounds.Cut, {"size": whole("size")}).size, ask(get_event, id)
    check_next(event, number)
    if event.league_is_open:
        _check_league_may_close(id, event)
    check_finished(event)
    ask(rounds.call_cut, id, size, author())
    return pair(id, number)


def _check_league_may_close(id: str, event: Event) -> None:
    if unfinished := tables_named(event, lambda table: not table.done):
        raise Conflict(
            "result_missing",
            "There is no result yet at: %(tables)s. Enter or remove each, then pair the cut.",
            tables=unfinished,
        )
    confirm([*about_contested(event), about_reports(ask(waiting_reports, id))])


@blueprint.post("/no-cut")
def call_off_cut(id: str, number: int) -> ResponseReturnValue:
    ask(rounds.call_cut, id, None, author())
    return _floor(id)


@blueprint.post("/tie")
def settle_tie(id: str, number: int) -> ResponseReturnValue:
    form, picked = request.form, None
    if "draw" not in form:
        picked = form.getlist("through")
    elif "through" in form:
        confirm([Problem("ticks_ignored", "Drawing lots takes no notice of whom you ticked.")])
    ask(rounds.settle_tie, id, form.getlist("level"), picked, author())
    if number > len(ask(get_event, id).rounds):
        return pair(id, number)
    context().pairer.pair_again(id, number, False, author())
    return _floor(id)


@blueprint.post("/again")
def again(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    event = ask(get_event, id)
    if open_tie(event):
        return _floor(id)
    old = event.round(number)
    new = context().pairer.pair_again(id, number, "redraw" in request.form, author())
    if new.meetings == old.meetings and event.has_teams:
        flash(_("The pairings came out the same. Swap teams to change them by hand."))
    elif new.meetings == old.meetings:
        flash(_("The pairings came out the same. Swap players to change them by hand."))
    return _floor(id)


@blueprint.post("/bye")
def bye(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    given = "withdraw" not in request.form
    if "team" in request.form:  # which has the bye of any of its players
        player = players_of(ask(get_event, id), request.form["team"])[0].id
    else:
        player = request.form["player"]
    context().pairer.give_bye(id, number, player, given, author())
    return _floor(id)


@blueprint.post("/swap")
def swap(id: str, number: int) -> ResponseReturnValue:
    event, players = ask(get_event, id), ticked_pair("player")
    confirm([staleness(event.round(number)), *about_swapping(event, number, *players)])
    if "team" in request.form:
        ask(swap_teams, id, number, *ticked_pair("team"), author())
    else:
        ask(seating.swap_players, id, number, *players, author())
    return _floor(id)


@blueprint.post("/seat")
def seat(id: str, number: int) -> ResponseReturnValue:
    first, second = request.form["first"], request.form["second"] or None
    if second:
        confirm(about_crossing(ask(get_event, id), number, [(first, second)]))
    for table in ask(seating.seat_players, id, number, first, second, by=author()).tables:
        if table.seats[0] == first and table.rematch:
            flash(_("They sit at table %(number)s. They have met before.", number=table.number))
        elif table.seats[0] == first and second:
            flash(_("They sit at table %(number)s.", number=table.number))
    return _floor(id)


@blueprint.post("/seat-several")
def seat_several(id: str, number: int) -> ResponseReturnValue:
    """In a game of larger tables. `where` is "new", "bye" or a table's number."""
    players, where = request.form.getlist("player"), request.form["where"]
    if not players:
        raise Problem("bad_value", "Tick the players to seat.")
    if where == "bye":
        if len(players) > 1:
            raise Problem("bad_value", "A bye is for one player. Tick only one.")
        ask(seating.seat_players, id, number, players[0], None, by=author())
        return _floor(id)
    if where != "new":
        table = whole("where")
        round = _asking_to_restart(
            lambda restart: ask(seating.join_table, id, number, table, players, restart, author())
        )
    elif len(players) > 1:
        round = ask(seating.seat_players, id, number, *players, by=author())
    else:
        raise Problem("bad_value", "A new table needs at least two players.")
    seated = next(table for table in round.tables if players[0] in table.seats)
    flash(_("Seated at table %(number)s.", number=seated.number))
    if seated.rematch:
        flash(_("Some of its players have met before."))
    return _floor(id)


@blueprint.post("/leave-table")
def leave_table(id: str, number: int) -> ResponseReturnValue:
    event, player = ask(get_event, id), request.form["player"]
    name = event.label(event.player(player).id)
    tables = [it.number for it in event.round(number).tables if player in it.seats and it.number]
    if not tables:
        raise Conflict("not_seated", "%(name)s has no seat in this round.", name=name)
    _asking_to_restart(
        lambda restart: ask(seating.leave_table, id, number, tables[0], player, restart, author())
    )
    flash(_("%(name)s is no longer at table %(number)s.", name=name, number=tables[0]))
    return _floor(id)


def _asking_to_restart(reseat: Callable[[bool], Round]) -> Round:
    """The service refuses to lose a game in play. The desk turns that into a question."""
    try:
        return reseat(False)
    except Conflict as refusal:
        if refusal.code != "game_in_play":
            raise
        confirm([refusal])
        return reseat(True)


@blueprint.post("/unseat")
def unseat(id: str, number: int) -> ResponseReturnValue:
    ask(seating.unseat, id, number, request.form["player"], author())
    return _floor(id)


@blueprint.post("/start")
def start(id: str, number: int) -> ResponseReturnValue:
    event = ask(get_event, id)
    if (round := event.round(number)).draft:
        doubts = [staleness(round), *_doubts_about_starting(event, round)]
        confirm(doubts, _("Publish round %(number)s as it is?", number=number))
    ask(rounds.start_round, id, number, "hold" not in request.form, author())
    return _floor(id)


def _doubts_about_starting(event: Event, draft: Round) -> Iterator[Problem]:
    if left := gone(event):
        names = ", ".join(event.label(player.id) for player in left)
        yield Problem("seats_dropped", "It seats players who have left: %(names)s.", names=names)
    if tie := open_tie(event):
        yield Problem(
            "open_tie",
            "These are level for the cut's last places: %(names)s. Those whom it seats would count"
            " as your pick.",
            names=", ".join(map(entrants(event).label, tie.level)),
        )
    if is_out_of_date(event):
        yield Problem(
            "standings_changed", "The standings or settings have changed since it was paired."
        )
    yield from about_contested(event)


@blueprint.post("/take-back")
def take_back(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    ask(rounds.take_back, id, number, author())
    return _floor(id)


@blueprint.post("/discard")
def discard(id: str, number: int) -> ResponseReturnValue:
    check_round_is_fresh(id, number)
    ask(rounds.discard_draft, id, number, author())
    return _floor(id)


@blueprint.post("/bring-back")
@judges
def bring_back(id: str, number: int) -> ResponseReturnValue:
    table = whole("table") if "table" in request.form else None
    ask(held_games.bring_back, id, number, table, author())
    return _floor(id)
