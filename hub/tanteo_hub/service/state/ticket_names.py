"""A ticket's name says which seat it is for, so a restored hub can place one that it forgot."""

from __future__ import annotations

import zlib

from ...tournament.model import Side, Table, other
from .hosted_event import HostedEvent


def round_prefix(event: str, number: int) -> str:
    return _digest(event, number)


def seat_prefix(hosted: HostedEvent, table: Table, side: Side) -> str:
    """The same for a player against that opponent in that round, on any table and side."""
    players = _digest(table.player(side), table.player(other(side)))
    return f"{round_prefix(hosted.id, hosted.event.started)}{players}-"


def _digest(*values: object) -> str:
    return f"{zlib.crc32(ascii(values).encode()):08x}"


def ticket_name(prefix: str, base: int, token: str) -> str:
    return f"{prefix}{base}-{token}"


def base_of(name: str) -> int | None:
    """A counter may send anything as a ticket."""
    _, base, *_ = name.split("-")
    return int(base) if base.isdecimal() else None
