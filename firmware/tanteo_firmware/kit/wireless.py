"""The `wifi`, `hotspot` and `password` lines of `tanteo.txt`, which only make sense in order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .lines import Line
from .mistakes import Mistake

_MOST_NAME_BYTES = 32


class Network(NamedTuple):
    name: str
    password: str = ""


@dataclass
class Entry:
    """A `wifi` or `hotspot` line, with the `password` line under it."""

    heading: Line
    password: Line | None = None

    @property
    def is_hotspot(self) -> bool:
        return self.heading.name == "hotspot"

    @property
    def network(self) -> Network:
        return Network(self.heading.value, self.password.value if self.password else "")


def pair_up(lines: Iterable[Line]) -> tuple[list[Entry], list[Mistake]]:
    """A hub's card has an empty line of each kind, and one password for whichever is used."""
    entries, mistakes = [], []
    waiting: Entry | None = None
    unnamed = "no_wifi"
    for line in lines:
        if line.name == "hotspot":
            unnamed = "no_hotspot"
        if not line.value:
            if line.name != "hotspot" and waiting and not waiting.is_hotspot:
                waiting = None
        elif line.name != "password":
            waiting = Entry(line)
            entries.append(waiting)
        elif waiting:
            waiting.password = line
            waiting = None
        else:
            mistakes.append(Mistake(unnamed, line.number))
    return entries, mistakes


def wifi_mistake(entry: Entry) -> Mistake | None:
    if len(entry.network.name.encode()) > _MOST_NAME_BYTES:
        return Mistake("wifi", entry.heading.number)
    if entry.password and not _is_password(entry.password.value):
        return Mistake("password", entry.password.number)
    return None


def hotspot_mistake(entry: Entry, entries: Sequence[Entry], key: str | None) -> Mistake | None:
    """Stricter than for a router's network, since every phone must be able to join this one."""
    name, at_heading = entry.network.name, entry.heading.number
    if not all(each.is_hotspot for each in entries):
        return Mistake("hotspot_and_wifi", at_heading)
    if entry is not entries[0]:
        return Mistake("twice", at_heading, "hotspot")
    if len(name.encode()) > _MOST_NAME_BYTES:
        return Mistake("wifi", at_heading)
    if name.isspace() or re.search(r"[\x00-\x1f\x7f]", name):
        return Mistake("hotspot_name", at_heading)
    if entry.password is None:
        return Mistake("hotspot_open", at_heading)
    if not re.fullmatch("[ -~]{8,63}", entry.password.value):
        return Mistake("hotspot_password", entry.password.number)
    if entry.password.value == key:
        return Mistake("password_is_key", entry.password.number)
    return None


def _is_password(text: str) -> bool:
    return 8 <= len(text.encode()) <= 63 or bool(re.fullmatch("[0-9a-fA-F]{64}", text))
