"""The desk's list of players: entering, finding, checking in, handing out units and dropping."""

from collections.abc import Callable, Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from tanteo_rules import Json

from ....names import folded, words
from ....service.commands.people import members, phones, players, signup
from ....service.commands.teams.rosters import order_team
from ....service.commands.units import free_unit, table_codes, unit_codes
from ....service.queries.events import get_event
from ....service.state.hub import Hub
from ....tournament.model import Event, Player
from ....tournament.next_step import left_out, short_teams, unseated
from ....tournament.teams.rosters import reserves_of, size_of
from ...context import ask
from ...fields import changed, number_in
from ...guards.access import author
from ...joining import public_url
from ...joining.qr_codes import qr_code
from ...paging import Pages
from ...words.language import by_name
from ..doubts import about_changing
from ..forms import confirm, done, saved
from ..units import hand_out
from .lineups import Lineup, lineups
from .rosters import forfeited

blueprint = Blueprint("players", __name__, url_prefix="/<id>/players")

_PAGE = 100  # every change draws the page again, on every open copy of it
_RANKED_BY = {"dropped", "checked_in", "penalty", "ringer"}


def _done(id: str, message: str = "", warning: bool = False) -> ResponseReturnValue:
    return done(redirect(url_for(".index", id=id)), message, warning)


def _matching(event: Event, codes: Mapping[str, str], typed: str) -> list[Player]:
    wanted = words(typed)

    def matches(player: Player) -> bool:
        team = player.team if event.has_teams else None
        known = (player.name, team, player.club, player.faction, codes.get(player.id))
        text = folded(" ".join(filter(None, known)))
        return all(word in text for word in wanted)

    return by_name(filter(matches, event.players))


def _roster(hub: Hub, id: str) -> tuple[Event, dict[str, str], set[str]]:
    """With the units' codes by player, and the players whose unit is their own phone."""
    codes = unit_codes(hub, id)
    on_phones = {p for p in codes if (held := phones.holder(hub, id, p)) and held.is_phone}
    return get_event(hub, id), codes, on_phones


def _has_units(hub: Hub) -> bool:
    """A phone is one to hand out only while it shows a code. Players take their own by link."""
    for unit in hub.units.by_id.values():
        shows_code = not unit.claimed and unit.heard_at is not None
        if shows_code or not unit.is_phone:
            return True
    return False


def _has_late_entries(event: Event) -> bool:
    running = bool(event.started) and not event.finished
    if event.has_teams:  # where a reserve has no seat, and needs none
        return running and bool(left_out(event))
    return running and any(map(event.expects, unseated(event)))


def _pages(event: Event, found: list[Player]) -> Pages[Player] | Pages[Lineup]:
    if event.has_teams:
        return Pages(lineups(event, found), _PAGE // size_of(event))
    return Pages(found, _PAGE)


@blueprint.get("")
def index(id: str) -> ResponseReturnValue:
    event, codes, on_phones = ask(_roster, id)
    namesakes, short = players.namesakes(event), short_teams(event)
    groups: dict[str, Callable[[Player], bool]] = {
        "absent": lambda player: not player.dropped and not event.expects(player),
        "no_unit": lambda player: not player.dropped and player.id not in codes,
        "dropped": lambda player: player.dropped,
        "namesakes": lambda player: player.id in namesakes,
        "short": lambda player: player.team in short,
    }
    typed, group = request.args.get("q", ""), request.args.get("show", "")
    found = list(filter(groups.get(group), _matching(event, codes, typed)))
    join = None
    if signup.is_open(event):
        address = public_url.reachable() + url_for("join.index", id=id)
        join = {"address": address, "qr": qr_code(address)}
    return render_template(
        "desk/people/players.html",
        id=id,
        event=event,
        codes=codes,
        on_phones=on_phones,
        has_units=ask(_has_units),
        on_tables=len(ask(table_codes, id)),
        namesakes=namesakes,
        short=short,
        counts={name: sum(map(belongs, event.players)) for name, belongs in groups.items()},
        typed=typed,
        group=group if group in groups else "",
        pages=_pages(event, found),
        absent_members=bool(ask(members.absent_members, id)),
        unidentified=ask(members.unidentified, id),
        join=join,
        late=_has_late_entries(event),
    )


def _added(event: Event, player: Player, name: str) -> str:
    if not event.has_teams:
        return str(_("%(name)s is added.", name=name))
    if player.id in reserves_of(event, event.team_of(player.id)):
        return str(_("%(name)s is added to %(team)s, as a reserve.", name=name, team=player.team))
    return str(_("%(name)s is added to %(team)s.", name=name, team=player.team))


@blueprint.post("")
def add(id: str) -> ResponseReturnValue:
    form = request.form
    optional = ("club", "faction", "team")
    typed = {name: form[name] for name in optional if form.get(name, "").strip()}
    details = {**typed, "checked_in": "here" in form}
    if "member" in form:
        added = ask(members.enter_members, id, [form["member"]], details, author())
        label = ask(lambda hub: hub.club.member(form["member"]).label)
        if not added:
            return _done(id, _("%(name)s is already in this event.", name=label))
        return _done(id, _added(ask(get_event, id), added[0], label))
    player = ask(members.enter_typed, id, {"name": form["name"], **details}, author())
    event = ask(get_event, id)
    if player.id in players.namesakes(event):
        name = event.label(player.id)
        warning = _("%(name)s is added, but someone else has that name.", name=name)
        return _done(id, warning, warning=True)
    if before := ask(members.seen_before, id, player.id):
        said = _("%(name)s is added, as the member who was in %(event)s.", **before._asdict())
        return _done(id, said)
    return _done(id, _added(event, player, player.name))


@blueprint.post("/unit")
def give_unit(id: str) -> ResponseReturnValue:
    return _done(id, *hand_out(id))


@blueprint.post("/take-back")
def take_back(id: str) -> ResponseReturnValue:
    ask(free_unit, id, request.form["player"], author())
    return _done(id)


def _change(id: str, changes: Json) -> None:
    player_id = request.form["player"]
    if changes.keys() & _RANKED_BY:
        event = ask(get_event, id)
        before = event.player(player_id)
        after = players.changed_player(before, changes)
        if any(getattr(before, name) != getattr(after, name) for name in _RANKED_BY):
            confirm(about_changing(event, event.with_player(after)))
    ask(players.change_player, id, player_id, changes, author())


@blueprint.post("/<any(dropped, checked_in):mark>/<any(yes, no):value>")
def mark(id: str, mark: str, value: str) -> ResponseReturnValue:
    _change(id, {mark: value == "yes"})
    is_back = (mark, value) == ("dropped", "no")
    if is_back and (table := forfeited(ask(get_event, id), request.form["player"])):
        said = _(
            "They lost table %(number)s by forfeit. To let them play, remove its result.",
            number=table,
        )
        return _done(id, said, warning=True)
    return _done(id)


@blueprint.post("/check-in-all")
def check_in_all(id: str) -> ResponseReturnValue:
    ask(players.check_in_all, id, author())
    return _done(id)


@blueprint.post("/remove")
def remove(id: str) -> ResponseReturnValue:
    label = ask(get_event, id).label(request.form["player"])
    player = ask(players.remove_player, id, request.form["player"], author())
    said = _("%(name)s is removed.", name=label)
    is_namesake = player.mark and player.person.has_record
    if is_namesake and not ask(lambda hub: hub.club.appearances(player.member or "")):
        said += " " + _("If that was a second record of one person, merge the two under Members.")
    return _done(id, said)


@blueprint.get("/edit")
def edit(id: str) -> ResponseReturnValue:
    event = ask(get_event, id)
    player = event.player(request.args["player"])
    return render_template(
        "desk/people/player.html",
        id=id,
        event=event,
        player=player,
        paired=player.id in players.paired_ids(event),
        namesakes=[p for p in players.namesakes(event).get(player.id, []) if p is not player],
        member=ask(lambda hub: hub.club.members.get(player.member or "")),
        could_be=ask(members.could_be, id, player.id),
        other_events=ask(members.seen_before, id, player.id) is not None,
    )


@blueprint.post("/edit")
def save(id: str) -> ResponseReturnValue:
    fields = {
        **{name: request.form[name] for name in ("name", "club", "faction")},
        "fixed_table": number_in("fixed_table"),
        "penalty": number_in("penalty") or 0,
        "ringer": "ringer" in request.form,
    }
    if "team" in request.form:
        fields["team"] = request.form["team"]
    if "pod" in request.form:
        fields["pod"] = number_in("pod")
    changes, before = changed(fields), ask(get_event, id).player(request.form["player"])
    _change(id, changes)
    _put_last_in_new_team(id, before)
    return _done(id, saved(changes))


def _put_last_in_new_team(id: str, before: Player) -> None:
    """Having been entered earlier must not take a board from anyone there."""
    event = ask(get_event, id)
    if event.has_teams and (team := event.team_of(before.id)) != before.team:
        others = [player.id for player in event.teams[team] if player.id != before.id]
        ask(order_team, id, team, [*others, before.id], author())
