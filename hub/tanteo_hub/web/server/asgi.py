"""Sends each request to its own handler or to Flask, and has what those handlers share."""

import logging
import re
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from tanteo_device.protocol import SYNC_PATH

from ...fast_json import json_bytes
from ...problems import Problem, hub_fault
from ..api.events import HEALTHY

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

_HEALTH = "GET", "/api/v1/health"
STREAM_PATH = re.compile(r"/api/v1/events/([^/]+)/stream|/screen/stream")
log = logging.getLogger(__name__)


def switch(sync: App, stream: App, flask: App) -> App:
    async def app(scope: Message, receive: Receive, send: Send) -> None:
        streamed = STREAM_PATH.fullmatch(scope["path"])
        if scope["method"] == "GET" and (streamed or scope["path"] == _HEALTH[1]):
            send = _to_any_origin(send)
        try:
            if scope["path"] == SYNC_PATH:
                await sync(scope, receive, send)
            elif (scope["method"], scope["path"]) == _HEALTH:  # Flask's threads may all be waiting
                await send_json(send, HEALTHY)
            elif streamed:
                await stream({**scope, "event": streamed[1]}, receive, send)
            else:
                await flask(scope, receive, send)
        except Problem as problem:
            await refuse(send, problem)
        except Exception:
            log.exception("A request to %r failed", scope["path"])
            await refuse(send, hub_fault())

    return app


def _to_any_origin(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [*message["headers"], (b"access-control-allow-origin", b"*")]
            message = {**message, "headers": headers}
        await send(message)

    return sending


async def refuse(send: Send, problem: Problem) -> None:
    said: dict[str, object] = {"error": problem.code, "message": str(problem)}
    if problem.code == "bad_protocol":
        said["protocol"] = problem.values["protocol"]  # so that a unit can say which to update
    await send_json(send, said, problem.status)


def require_method(scope: Message, method: str) -> None:
    if scope["method"] != method:
        problem = Problem(
            "wrong_method", "This address does not take %(method)s.", method=scope["method"]
        )
        problem.status = 405
        raise problem


async def send_json(send: Send, value: object, status: int = 200) -> None:
    body = json_bytes(value)
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % len(body)),
        (b"x-content-type-options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
