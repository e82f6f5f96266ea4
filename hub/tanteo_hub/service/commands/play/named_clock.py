"""The clock that the organiser can run before round 1, under a name such as "Deck building"."""

from typing import Annotated

from pydantic import Field, StrictInt

from ....problems import Conflict
from ....validation import Model, Name
from ...state.hosted_event import HostedEvent
from ...state.hub import ORGANISER, Hub
from ...state.round_clock import Clock, NamedClock


class NewClock(Model):
    name: Name
    minutes: Annotated[StrictInt, Field(ge=1, le=1440)]


def run_named_clock(hub: Hub, id: str, wanted: NewClock, by: str = ORGANISER) -> NamedClock:
    """It takes the place of any other. Asking again for the one that is running changes nothing."""
    hosted = hub.hosted(id)
    hosted.event.check_running()
    if hosted.event.started:
        raise Conflict("round_started", "Round %(round)s has started.", round=1)
    was = hosted.floor.named_clock
    is_same = was and (was.name, was.minutes) == (wanted.name, wanted.minutes)
    if was and is_same and was.clock.since is not None and was.clock.remaining_at(hub.now()) > 0:
        return was
    clock = Clock(remaining_s=wanted.minutes * 60).started(hub.now())
    named = NamedClock(name=wanted.name, minutes=wanted.minutes, clock=clock)
    save_named_clock(hub, hosted, named)
    hub.note(id, by, "named_clock_started", text=wanted.name, by_s=wanted.minutes * 60)
    return named


def end_named_clock(hub: Hub, id: str, by: str = ORGANISER) -> None:
    hosted = hub.hosted(id)
    if named := hosted.floor.named_clock:
        save_named_clock(hub, hosted, None)
        hub.note(id, by, "named_clock_ended", text=named.name)


def save_named_clock(hub: Hub, hosted: HostedEvent, named: NamedClock | None) -> None:
    hub.save(hosted, floor=hosted.floor.but(named_clock=named))
