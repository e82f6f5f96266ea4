"""The log of who changed what."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import NamedTuple

from tanteo_rules import Json

from .database import Database, encode


class Note(NamedTuple):
    at: float
    author: str
    kind: str
    details: Json


def add_note(db: Database, event: str | None, note: Note) -> None:
    sql = "INSERT INTO notes (event, at, author, kind, doc) VALUES (?, ?, ?, ?, ?)"
    db.write(sql, event, note.at, note.author, note.kind, encode(note.details))


def load_notes(db: Database, event: str, most: int = 1000) -> list[Note]:
    """Newest first."""
    sql = "SELECT at, author, kind, doc FROM notes WHERE event = ? ORDER BY id DESC LIMIT ?"
    return [Note(at, by, kind, json.loads(doc)) for at, by, kind, doc in db.rows(sql, event, most)]


def rewrite_notes(db: Database, event: str, rewritten: Callable[[Note], Note]) -> None:
    """`rewritten` is given each note of the event, newest first."""
    sql = "SELECT id, at, author, kind, doc FROM notes WHERE event = ? ORDER BY id DESC"
    for id, at, by, kind, doc in db.rows(sql, event):
        before = Note(at, by, kind, json.loads(doc))
        if (note := rewritten(before)) != before:
            sql = "UPDATE notes SET author = ?, doc = ? WHERE id = ?"
            db.write(sql, note.author, encode(note.details), id)
