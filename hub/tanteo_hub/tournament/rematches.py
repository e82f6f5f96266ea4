"""Flagging the tables at which players meet again."""

from __future__ import annotations

from .model import Event, Round


def flag_rematches(event: Event, number: int, round: Round) -> Round:
    facing = {table.a: table.b for table in round.tables if table.b}
    facing |= {b: a for a, b in facing.items()}
    again = {
        id
        for earlier in event.rounds[: number - 1]
        for table in earlier.tables
        if facing.get(table.a, "") == table.b
        for _, id in table.seats()
    }
    tables = (
        t if t.rematch == (t.a in again) else t.but(rematch=t.a in again) for t in round.tables
    )
    return round.but(tables=tuple(tables))
