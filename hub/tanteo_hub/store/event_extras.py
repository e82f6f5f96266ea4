"""An event's retired player ids and last units in the database, and erasing a whole event."""

from __future__ import annotations

from .database import Database


def retired_ids(db: Database, event: str) -> list[str]:
    """Those of removed players. A private link stands for an id, so none is given out again."""
    return db.meta(f"retired:{event}") or []


def retire_id(db: Database, event: str, player: str) -> None:
    db.set_meta(f"retired:{event}", [*retired_ids(db, event), player])


def last_units(db: Database, event: str) -> dict[str, str]:
    """The id of the unit that each player had when the event finished."""
    return db.meta(f"last_units:{event}") or {}


def save_last_units(db: Database, event: str, units: dict[str, str]) -> None:
    db.set_meta(f"last_units:{event}", units)


def last_table_units(db: Database, event: str) -> dict[int, str]:
    """The same, for the units that were left on table numbers."""
    return dict(db.meta(f"last_table_units:{event}") or ())


def save_last_table_units(db: Database, event: str, units: dict[int, str]) -> None:
    db.set_meta(f"last_table_units:{event}", list(units.items()))


def erase_event(db: Database, event: str) -> None:
    """Its loose entries stay, since the sync compares what is sent again with them."""
    db.write("DELETE FROM packed WHERE event = ?", event)
    db.write("DELETE FROM events WHERE id = ?", event)
    db.write("DELETE FROM notes WHERE event = ?", event)
    db.write("DELETE FROM meta WHERE name LIKE ?", f"%:{event}")
