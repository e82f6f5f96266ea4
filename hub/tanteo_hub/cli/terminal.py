"""What the commands share: reading and writing a file, printing, and waiting for Ctrl-C."""

import json
import os
import secrets
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from pathlib import Path

import click

from tanteo_rules import Json, RulesError
from tanteo_rules.ranking.tiebreaks import TIEBREAKS

from ..invisible import kept_apart
from ..problems import MOST_FILE_BYTES, Problem, file_too_large, from_rules

FILE = click.Path(path_type=Path)


@contextmanager
def reading(path: Path) -> Iterator[bytes]:
    """The file's bytes. Any problem raised inside is said to be this file's."""
    try:
        try:
            with path.open("rb") as file:
                content = file.read(MOST_FILE_BYTES + 1)
        except OSError as error:
            raise Problem(
                "bad_file", "cannot be opened (%(cause)s)", cause=error.strerror
            ) from None
        if len(content) > MOST_FILE_BYTES:
            raise file_too_large()
        yield content
    except RulesError as error:
        raise from_rules(error, "bad_file").at(str(path)) from None
    except Problem as problem:
        raise problem.at(str(path)) from None


def print_any_letter() -> None:
    """Windows gives a file or a pipe its code page, which lacks most of the world's letters."""
    if sys.platform == "win32":
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def write_whole(path: Path, content: bytes, inputs: Sequence[Path]) -> None:
    """Afterwards the file has all of the content, or is as it was. It may be none of `inputs`."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".tanteo-{secrets.token_hex(4)}"
    try:
        if path.exists():
            _check_replaceable(path, inputs)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        problem = Problem("bad_output", "cannot be written (%(cause)s)", cause=error.strerror)
        raise problem.at(str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_replaceable(path: Path, inputs: Sequence[Path]) -> None:
    if not path.is_file():
        raise Problem("bad_output", "is a folder or a device. Name a file to write.").at(str(path))
    if any(each.exists() and path.samefile(each) for each in inputs):
        raise Problem("bad_output", "is an input. Name another file to write.").at(str(path))


def print_json(value: object) -> None:
    """Always in UTF-8, whatever the terminal's encoding, since programs read it."""
    click.echo(json.dumps(value, indent=2, ensure_ascii=False).encode("utf-8", "backslashreplace"))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], left: int | Sequence[int] = 1
) -> None:
    """The columns in `left` hold names, and the others figures. No cell is read as markup."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    names = [left] if isinstance(left, int) else left
    table = Table(box=SIMPLE_HEAD)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index in names else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(kept_apart(str(cell))) for cell in row))
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def _tiebreak(name: str, value: float) -> object:
    return f"{value:.2%}" if TIEBREAKS[name].shown_as == "share" else round(value, 2)


def print_standings(
    rows: Sequence[Json], knockout: Mapping[str, str] | None = None, entrant: str = "Player"
) -> None:
    """`knockout` says how far each player got, where there was one."""
    headings = ["#", entrant, "Points", *(rows[0]["tiebreaks"] if rows else ())]
    lines = [
        [row["rank"], row["name"], row["points"], *starmap(_tiebreak, row["tiebreaks"].items())]
        for row in rows
    ]
    if knockout:
        headings.append("Knock-out")
        for line, row in zip(lines, rows, strict=True):
            line.append(knockout.get(row["player"], ""))
    print_table(headings, lines)


def interruption() -> threading.Event:
    """Set by Ctrl-C, or by a service manager's request to stop."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # On a thread, since the handler may have interrupted a wait that holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    return stop


def wait_for(stop: threading.Event) -> None:
    while not stop.wait(0.2):  # Windows does not interrupt a wait without a time-out
        pass
