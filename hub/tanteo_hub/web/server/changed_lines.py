"""Sends a page that fetches itself again only the lines that it does not have.

Each copy of a page has a name, in `X-Tanteo-Copy`, which the page sends with its next request. If
that copy is still known, the answer is a JSON list for `static/copies.js`: a text is a new line,
and a pair is the start and the end of lines to take from the old copy. The page is always made in
full first, so nothing here can make it stale, or show it to a reader who may not see it.
"""

from __future__ import annotations

import hashlib
import secrets
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ...fast_json import json_bytes
from .answers import Answer, Answerer, header, is_refresh
from .asgi import Message

_COPY = b"x-tanteo-copy"
_MOST_LINES_KEPT = 500_000  # of 8 bytes each


def changes(old: Sequence[int], lines: Sequence[bytes]) -> list[str | list[int]]:
    """`old` has the hash of each line. A run is found by two lines, as single ones recur."""
    starts = {pair: index for index, pair in enumerate(pairwise(old))}
    found: list[str | list[int]] = []
    run = None
    for line, pair in zip(lines, pairwise([*map(hash, lines), 0]), strict=True):
        if run and run[1] < len(old) and old[run[1]] == pair[0]:
            run[1] += 1
        else:
            run = [starts[pair], starts[pair] + 1] if pair in starts else None
            found.append(run or line.decode())
    return found


class _Copies:
    """The latest that were sent. Their names cannot be worked out from a guess at their text."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(16)
        self._by_name: dict[bytes, Sequence[int]] = {}
        self._lines = 0

    def compare(self, page: bytes, had: bytes) -> tuple[bytes, bytes | None]:
        """The page's name, and its changes from the copy named `had` if that is known."""
        name = hashlib.blake2s(page, key=self._key, digest_size=12).hexdigest().encode()
        lines, old = page.split(b"\n"), self._by_name.get(had)
        self._lines += len(lines) - len(self._by_name.pop(name, ()))
        self._by_name[name] = array("q", map(hash, lines))
        while self._lines > _MOST_LINES_KEPT:
            self._lines -= len(self._by_name.pop(next(iter(self._by_name))))
        return name, json_bytes(changes(old, lines)) if old else None


def as_changes(pages: Answerer) -> Answerer:
    compare = lru_cache(maxsize=4)(
        _Copies().compare
    )  # readers who share a page mostly had the same

    async def answer(scope: Message, body: bytes) -> Answer:
        made = await pages(scope, body)
        is_page = header(made.headers, b"content-type").startswith(b"text/html")
        if not (is_refresh(scope) and made.status == 200 and is_page):
            return made
        name, changed = compare(made.body, header(scope["headers"], _COPY))
        if changed is None:
            return made.with_headers({_COPY: name})
        return made.with_body(changed, {_COPY: name, b"content-type": b"application/json"})

    return answer
