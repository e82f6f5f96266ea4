"""The events that are running in the shop now, for its one projector page."""

from ...tournament.draft_pods import is_seated
from .public_event import PublicEvent, PublicEvents


def running_events(known: PublicEvents) -> list[PublicEvent]:
    """In the order in which they were made, with leagues last."""
    at_hand = known.by_id
    running = [at_hand[id] for id in known.listings if id in at_hand and _is_running(at_hand[id])]
    return sorted(running, key=lambda board: board.event.league_is_open)


def _is_running(board: PublicEvent) -> bool:
    event = board.event
    if event.finished:
        return False
    return bool(event.started or is_seated(event) or board.floor.named_clock)
