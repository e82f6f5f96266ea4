"""Refuses a workbook that would cost far more to read than a list of players can.

openpyxl builds a whole row, and all of a workbook's styles, before it gives any of it. So the parts
are first counted as they unpack, which keeps nothing and stops at the first limit.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from ..problems import Problem, TooMuch

MOST_UNPACKED_BYTES = 64 * 1024 * 1024
_MOST_TAG_BYTES = 1024 * 1024  # from the start of one element to the next
_CHUNK_BYTES = 64 * 1024
_ITEMS = ("row", "si")  # a row and a text, which openpyxl reads one at a time
# In elements and attributes. A row of Excel's has at most 16,384 cells.
_MOST = {"in all": 2_500_000, "items": 150_000, "in an item": 100_000, "outside items": 200_000}


def too_heavy() -> Problem:
    return TooMuch(
        "too_large",
        "This workbook holds far more than a list of players. Copy the list to a new one, or save "
        "it as CSV.",
    )


def check_size(archive: ZipFile) -> None:
    # zipfile reads no more of a part than the size that is declared here.
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise TooMuch("too_large", "That is over %(mb)s MB unpacked.", mb=MOST_UNPACKED_BYTES >> 20)
    counts = Counter[str]()
    for part in archive.infolist():
        with archive.open(part) as file, suppress(expat.ExpatError):  # such as a picture
            _Part(counts).read(file)


class _Part:
    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._depth = 0  # inside an item
        self._unbroken = 0  # bytes read since an element began
        self._sheets: set[str] = set()

    def read(self, file: IO[bytes]) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._refuse  # its entities could unfold without end
        while chunk := file.read(_CHUNK_BYTES):
            self._unbroken += len(chunk)
            parser.Parse(chunk)
            is_over = any(self._counts[kind] > most for kind, most in _MOST.items())
            if is_over or self._unbroken > _MOST_TAG_BYTES:
                self._refuse()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        counts, size, self._unbroken = self._counts, 1 + len(attributes), 0
        counts["in all"] += size
        if self._depth:
            self._depth += 1
            counts["in an item"] += size
        elif (tag := name.rpartition(" ")[2]) in _ITEMS:
            self._depth, counts["in an item"] = 1, size
            counts["items"] += 1
        else:
            counts["outside items"] += size
            self._note_sheet(tag, attributes)

    def _note_sheet(self, tag: str, attributes: dict[str, str]) -> None:
        """One that is listed twice would be read twice, and has been counted once."""
        if tag == "sheet":
            names = [value for key, value in attributes.items() if key.endswith(" id")]
        elif attributes.get("Type", "").endswith("/worksheet"):
            names = [attributes.get("Target", "").rpartition("/")[2]]
        else:
            return
        if self._sheets.intersection(names):
            self._refuse()
        self._sheets.update(names)

    def _end(self, name: str) -> None:
        self._depth = max(0, self._depth - 1)

    def _refuse(self, *_: object) -> None:
        raise too_heavy()
