"""The forms that seat a booster draft's pods."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from ....fast_json import json_bytes
from ....problems import Problem
from ....service.commands import draft_pods
from ....service.queries.events import get_event
from ....tournament.draft_pods import pods_among, pods_at
from ....tournament.model import Event
from ....tournament.tables import Table
from ...context import ask
from ...guards.access import author
from ..forms import back, confirm, staleness_of, ticked_pair

blueprint = Blueprint("pods", __name__, url_prefix="/<id>/pods")


@blueprint.app_template_global()
def pods_stamp(event: Event) -> str:
    """Changes whenever anyone's seat does."""
    seats = [(player.id, player.pod, player.pod_seat) for player in event.players if player.pod]
    return f"{zlib.crc32(json_bytes(seats)):08x}"


@blueprint.app_template_global()
def table_pods(event: Event, number: int, table: Table) -> str:
    """Such as `Pod 2`. It is empty where pods play no part, or are no longer known."""
    pods = pods_at(event, number, table)
    if len(pods) == 2:
        return str(_("Pods %(first)s and %(second)s", first=pods[0], second=pods[1]))
    return str(_("Pod %(number)s", number=pods[0])) if pods else ""


def about_crossing(
    event: Event, number: int, meetings: Iterable[Sequence[str]]
) -> Iterator[Problem]:
    """For tables that are about to be made by hand."""
    for seats in meetings:
        if len(pods_among(event, number, seats)) > 1:
            first, second = map(event.player, seats)
            yield Problem(
                "across_pods",
                "%(first)s, of pod %(first_pod)s, would play %(second)s, of pod %(second_pod)s.",
                first=event.label(first.id),
                first_pod=first.pod,
                second=event.label(second.id),
                second_pod=second.pod,
            )


def about_swapping(event: Event, number: int, first: str, second: str) -> Iterator[Problem]:
    round = event.round(number)
    if round.draft and {first, second} <= round.seated:  # or else the swap is refused
        swapped = (table.replacing({first: second, second: first}) for table in round.tables)
        meetings = round.meetings
        new = [table.seats for table in swapped if frozenset(table.seats) not in meetings]
        yield from about_crossing(event, number, new)


@blueprint.post("")
def seat(id: str) -> ResponseReturnValue:
    before = pods_stamp(ask(get_event, id))
    confirm([staleness_of(before)])
    if pods_stamp(ask(draft_pods.seat_pods, id, "redraw" in request.form, author())) == before:
        flash(_("The seats came out the same."))
    return back(id)


@blueprint.post("/swap")
def swap(id: str) -> ResponseReturnValue:
    confirm([staleness_of(pods_stamp(ask(get_event, id)))])
    ask(draft_pods.swap_seats, id, *ticked_pair("player"), author())
    return back(id)
