"""Seating a draft's pods."""

from ...tournament.draft_pods import is_seated, with_pods, with_seats_swapped
from ...tournament.model import Event
from ..state.hub import ORGANISER, Hub


def seat_pods(hub: Hub, id: str, redraw: bool = False, by: str = ORGANISER) -> Event:
    """Without `redraw`, the same players sit as they were last drawn, so a second click is safe."""
    hosted = hub.hosted(id)
    event = hosted.event
    if redraw and is_seated(event):
        event = event.but(redraws=event.redraws + 1)
    event = with_pods(event)
    if event.players != hosted.event.players or redraw:
        hub.save(hosted, event)
        hub.note(id, by, "pods_seated")
    return hosted.event


def swap_seats(hub: Hub, id: str, first: str, second: str, by: str = ORGANISER) -> Event:
    hosted = hub.hosted(id)
    hub.save(hosted, with_seats_swapped(hosted.event, first, second))
    hub.note(id, by, "pod_seats_swapped", players=[first, second])
    return hosted.event
