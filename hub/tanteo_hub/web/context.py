"""How a Flask view reaches the writer and the hub's other running parts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from flask import current_app

from ..runtime.backup_scheduler import BackupScheduler
from ..runtime.pairer import Pairer
from ..runtime.writer import Writer
from ..service.queries.public_event import PublicEvent, PublicEvents
from ..service.state.club import Season, season_with
from ..service.state.hub import Hub
from ..store.folder import DataFolder

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class Context:
    writer: Writer
    pairer: Pairer
    public_events: PublicEvents
    now: Callable[[], float]  # the hub's time
    key: str
    key_is_given: bool  # by whoever started the hub, so the folder's key is not in use
    folder: DataFolder
    backup_scheduler: BackupScheduler


def context() -> Context:
    found: Context = current_app.extensions["tanteo"]
    return found


def ask(command: Callable[Concatenate[Hub, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Have the writer run a command from `service`, and wait for its commit."""
    return context().writer.call(command, *args, **kwargs)


def public_event(id: str) -> PublicEvent:
    return context().public_events.get(id)


def seasons() -> tuple[Season, ...]:
    """Oldest first."""
    return context().public_events.seasons


def season_of(event_id: str) -> Season | None:
    return season_with(seasons(), event_id)
