"""Compresses text for the clients that ask."""

from __future__ import annotations

import asyncio
import gzip

from werkzeug.http import parse_accept_header

from .answers import Answer, Answerer, header
from .asgi import Message

_TEXT = (b"text/", b"application/json", b"image/svg+xml")
_WORTH_BYTES = 512
_LEVEL = 4  # the higher ones take twice as long, to save a tenth


def compressed(pages: Answerer) -> Answerer:
    async def answer(scope: Message, body: bytes) -> Answer:
        made = await pages(scope, body)
        is_text = header(made.headers, b"content-type").startswith(_TEXT)
        if made.status != 200 or not is_text or len(made.body) < _WORTH_BYTES:
            return made
        made = made._replace(headers=[*made.headers, (b"vary", b"Accept-Encoding")])
        accepted = header(scope["headers"], b"accept-encoding").decode("latin-1")
        if not parse_accept_header(accepted).quality("gzip"):
            return made
        packed = await asyncio.to_thread(gzip.compress, made.body, _LEVEL, mtime=0)
        changed = {b"content-encoding": b"gzip"}
        if tag := header(made.headers, b"etag"):
            changed[b"etag"] = b"W/" + tag  # the same file, though not the same bytes
        return made.with_body(packed, changed)

    return answer
