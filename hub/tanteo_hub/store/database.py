"""Opening the database, and its one transaction at a time."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..problems import cannot_store
from .schema import APPLICATION_ID, MIGRATIONS

encode = json.JSONEncoder(separators=(",", ":")).encode


class Database:
    """The first write opens a transaction, which lasts until `commit` or `rollback`."""

    def __init__(self, path: Path | None, image: bytes | None = None) -> None:
        """With no path the database is in memory, and may start from the `image` of another.

        A file that exists is first checked by `folder.DataFolder`, which is how a hub opens one.
        """
        self.path = path
        self.blocked: str | None = None  # why writing is not worth trying just now
        self._light: list[tuple[str, Sequence[object]]] = []
        if path and not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
        self.connection = sqlite3.connect(
            path or ":memory:", isolation_level=None, check_same_thread=False
        )
        try:
            if image:
                self.connection.deserialize(image)
            self._prepare()
        except sqlite3.Error:
            self.close()
            raise

    def _prepare(self) -> None:
        self.connection.execute("PRAGMA journal_mode = WAL")
        self.connection.execute("PRAGMA synchronous = FULL")
        self.connection.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
        self.connection.execute("PRAGMA foreign_keys = ON")
        self.connection.execute("PRAGMA secure_delete = ON")  # an erased name leaves the file
        version = self.rows("PRAGMA user_version")[0][0]
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self.connection.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT"
            )

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    def check_writable(self) -> None:
        """For frequent commands, so that on a full disk each does not end in a costly rollback."""
        if self.blocked:
            raise cannot_store(self.blocked)

    def write(self, sql: str, *values: object) -> None:
        self._begin()
        self.connection.execute(sql, values)

    def write_lightly(self, sql: str, *values: object) -> None:
        """A write that must outlive the process, but is not worth a flush of the disk."""
        self._light.append((sql, values))

    def _begin(self) -> None:
        if not self.connection.in_transaction:
            self.connection.execute("BEGIN IMMEDIATE")
        if self._light:
            light, self._light = self._light, []
            for sql, values in light:
                self.connection.execute(sql, values)

    @property
    def has_writes(self) -> bool:
        return self.connection.in_transaction or bool(self._light)

    def commit(self) -> None:
        if self.connection.in_transaction:
            self._begin()
            self.connection.commit()
        elif self._light:
            self.connection.execute("PRAGMA synchronous = NORMAL")
            try:
                self._begin()
                self.connection.commit()
            finally:
                self.connection.rollback()  # the setting cannot change inside a transaction
                self.connection.execute("PRAGMA synchronous = FULL")

    def rollback(self) -> None:
        self._light.clear()
        self.connection.rollback()

    def close(self) -> None:
        self.connection.close()

    def meta(self, name: str) -> Any:
        found = self.rows("SELECT doc FROM meta WHERE name = ?", name)
        return json.loads(found[0][0]) if found else None

    def set_meta(self, name: str, value: object) -> None:
        self.write("REPLACE INTO meta VALUES (?, ?)", name, encode(value))
