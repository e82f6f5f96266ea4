"""A hub's data folder: its lock, its secrets, its database and its backups."""

from __future__ import annotations

import logging
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from ..problems import CannotStore, Conflict, NotFound, Problem
from . import backups, schema
from .checks import Damaged
from .database import Database
from .integrity import checked_format, is_disk_trouble
from .salvage import salvage

ORGANISER_KEY = "organiser.key"
log = logging.getLogger(__name__)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "tanteo.sqlite"
        self.backups = path / "backups"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's own lock: it works on every system, and dies with the process that holds it."""
        with self.explaining():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(self.path / "hub.lock", timeout=0.5, check_same_thread=False)
        with closing(lock):
            with self.explaining():
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns what the disk or the database raises into what to do about it."""
        try:
            yield
        except backups.FAILURES as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                problem: Problem = Conflict(
                    "folder_in_use", "is in use by a running hub. Stop that one first."
                )
            elif is_disk_trouble(error):
                problem = CannotStore(
                    "bad_folder",
                    "cannot be written (%(cause)s). If its disk is full or read-only, make room, "
                    "or copy the folder to another disk and give that with --data.",
                    cause=getattr(error, "strerror", None) or error,
                )
            else:
                raise self._damage(error) from None
            raise problem.at(str(self.path)) from None

    def _damage(self, cause: Exception) -> Problem:
        if backup := backups.last_good(self.backups):
            return Problem(
                "bad_database",
                "is damaged (%(cause)s), and is untouched. The last good backup is %(backup)s. "
                'To go back to it: tanteo restore --data "%(folder)s"',
                cause=cause,
                backup=backup,
                folder=self.path,
            ).at(str(self.database))
        return Problem(
            "bad_database",
            "is damaged (%(cause)s), and is untouched. This folder has no good backup: give one "
            "to tanteo restore, or start afresh with another --data.",
            cause=cause,
        ).at(str(self.database))

    def open(self) -> Database:
        """Call while `locked` and `explaining`."""
        if self.database.exists():
            format = checked_format(self.database)
            if not format and backups.list_backups(self.backups):
                raise Damaged("the file is empty")
            if 0 < format < len(schema.MIGRATIONS):  # out of the way of pruning
                backups.copy_database(self.database, self.path / f"before-format-{format}.sqlite")
        elif backup := backups.last_good(self.backups):
            log.warning("Starting with no events. `tanteo restore` would bring back %s", backup)
        return Database(self.database)

    def mend(self, second_folder: Path | None = None) -> None:
        """Replace the database with what can be saved of it. Call while it is closed.

        Raises `Damaged`, and changes nothing, if that is too little.
        """
        arriving = self.path / "arriving.sqlite"
        findings = salvage(self.database, arriving, self._spares(second_folder))
        for finding in findings:
            log.error("Damage was found in %s: %s", finding.group or "the database", finding.fate)
        if any(finding.fate != "mended" for finding in findings):
            aside = self._unused("damaged")
            aside.mkdir(mode=0o700)
            for path in self._database_files():
                shutil.copy(path, aside)
        for path in self._database_files()[:-1]:
            path.unlink()
        arriving.replace(self.database)

    def _spares(self, second_folder: Path | None = None) -> list[Path]:
        folders = [self.backups, *filter(None, [second_folder])]
        return [backup.path for folder in folders for backup in backups.list_backups(folder)]

    def _database_files(self) -> list[Path]:
        """The database itself is the last."""
        return sorted(self.path.glob(f"{self.database.name}*"), reverse=True)

    def _unused(self, name: str) -> Path:
        return next(path for n in count(1) if not (path := self.path / f"{name}-{n}").exists())

    def restore(self, backup: Path | None = None, mend: bool = False) -> tuple[Path, Path | None]:
        """Returns the backup that was used, and where the database that it replaced now is.

        With `mend`, a damaged file gives what it can.
        """
        backup = _usable(backup or self.backups, mend)
        with self.locked(), self.explaining():
            arriving = self.path / "arriving.sqlite"
            if backups.is_sound(backup):
                backups.copy_database(backup, arriving)
            else:
                with _refusing(backup):
                    salvage(backup, arriving, self._spares())
            present, aside = self._database_files(), self._unused("replaced")
            for path in present:
                aside.mkdir(mode=0o700, exist_ok=True)
                path.replace(aside / path.name)
            arriving.replace(self.database)
        return backup, aside if present else None

    def secret(self, name: str) -> str:
        """Made when first asked for, in a file that only its owner can read."""
        with suppress(FileNotFoundError):
            if secret := (self.path / name).read_text("utf-8-sig", "replace").strip():
                return secret
        return self.new_secret(name)

    def new_secret(self, name: str) -> str:
        secret, draft = secrets.token_hex(12), self.path / f"{name}.new"
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(secret + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)
        return secret


def _usable(source: Path, mend: bool) -> Path:
    """The file itself, or the last good backup in a folder."""
    backup = source if source.is_file() else backups.last_good(source)
    if backup is None:
        raise NotFound("no_backup", "is not a backup, nor a folder with a good one").at(str(source))
    with _refusing(backup), suppress(*([Damaged] if mend else [])):
        if not checked_format(backup, every_row=True):
            raise Damaged("the file is empty")
    return backup


@contextmanager
def _refusing(backup: Path) -> Iterator[None]:
    try:
        yield
    except backups.FAILURES as error:
        problem = Problem(
            "bad_backup",
            "is not a usable backup (%(cause)s). Give another. If it is a damaged backup and you "
            "have no other, --mend takes what can be saved of it.",
            cause=error,
        )
        raise problem.at(str(backup)) from None
