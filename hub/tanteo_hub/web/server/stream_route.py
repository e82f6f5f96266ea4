"""An event's server-sent events, which keep its pages live. They carry nothing secret.

`table` has one table's fresh figures. `refresh` says that more has changed, and the page should
fetch itself again. A page that reads slowly never holds up the hub: it keeps only the latest of
each table, so the price is that it skips figures in between.
"""

import asyncio
import random
from contextlib import suppress
from functools import partial

from ...fast_json import json_bytes
from ...runtime.writer import Writer
from ...service.queries.live import live_table
from ...service.state.hub import Changes, Hub
from .asgi import Message, Receive, Send, disconnected, require_method
from .mailbox import Mailbox

_REFRESH = b"event: refresh\ndata:\n\n"
_ALIVE = b"event: alive\ndata:\n\n"
_EVERY_EVENT = ""  # in place of an id, for the shop's projector, which is sent no figures
_ALIVE_S = 10
_PAUSE_S = 0.1  # on average, between two writes to one page
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]
News = list[tuple[str, str | None, bytes]]  # event, table's key or None, message


def _followed(hub: Hub, event: str | None) -> str:
    return hub.hosted(event).id if event else _EVERY_EVENT


class _Page:
    def __init__(self) -> None:
        self.unsent: dict[str | None, bytes] = {None: b"retry: 1000\n" + _REFRESH}
        self.ready = asyncio.Event()


class StreamRoute:
    """`_pages` is changed only on the event loop."""

    def __init__(self, writer: Writer, mailbox: Mailbox) -> None:
        self._writer, self._mailbox = writer, mailbox
        self._pages: dict[str, set[_Page]] = {}
        self._open = True
        writer.listeners.append(self._changed)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        require_method(scope, "GET")
        id = await self._mailbox.ask(self._writer, lambda hub: _followed(hub, scope["event"]))
        page = _Page()
        gone = asyncio.ensure_future(disconnected(receive))
        gone.add_done_callback(lambda _: page.ready.set())
        self._pages.setdefault(id, set()).add(page)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while self._open and not gone.done():
                body, page.unsent = b"".join(page.unsent.values()) or _ALIVE, {}
                page.ready.clear()
                await send({"type": "http.response.body", "body": body, "more_body": True})
                # Uneven, or every page would be written to at once, and a press wait for them all.
                await asyncio.sleep(_PAUSE_S * random.uniform(0.5, 1.5))
                if not page.ready.is_set():
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_ALIVE_S):
                            await page.ready.wait()
            await send({"type": "http.response.body"})
        finally:
            gone.cancel()
            self._pages[id].discard(page)

    def _changed(self, hub: Hub, changes: Changes) -> None:
        news: News = []
        for id, key in changes.tables:
            if self._pages.get(id) and id not in changes.events:
                hosted = hub.events[id]
                table = json_bytes(live_table(hub, hosted, hosted.event.table(key)))
                news.append((id, key, b"event: table\ndata: %s\n\n" % table))
        news += [(id, None, _REFRESH) for id in changes.events if self._pages.get(id)]
        if changes.events and self._pages.get(_EVERY_EVENT):
            news.append((_EVERY_EVENT, None, _REFRESH))
        if news:
            self._mailbox.post(partial(self._post, news))

    def _post(self, news: News) -> None:
        for id, key, message in news:
            for page in self._pages[id]:
                if key is None:
                    page.unsent.clear()
                page.unsent[key] = message
                page.ready.set()

    def release(self) -> None:
        """End every stream, so that the server can stop."""
        self._open = False
        self._mailbox.post(lambda: self._post([(id, None, b"") for id in self._pages]))
