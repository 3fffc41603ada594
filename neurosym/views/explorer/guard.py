"""Keeps other web sites, and requests of any size, away from the explorer."""

from __future__ import annotations

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 64 * 1024
UPLOAD_PATH, MAX_UPLOAD_BYTES = "/queue/file", 5_000_000


class Guard:
    """Answers only to addresses and known names, which defeats DNS rebinding.

    An address other than loopback is accepted only with `any_address`, or if it is in `hosts`.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str] = (), any_address: bool = False) -> None:
        self._app, self._any_address = app, any_address
        self._hosts = {"localhost", *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def refuse(status: int, detail: str) -> None:
            await JSONResponse({"detail": detail}, status)(scope, receive, send)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._knows(host):
            return await refuse(400, "unknown Host: start the server with --allow-host NAME")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return await refuse(403, "pages from other sites may not call this server")
        limit, remedy = MAX_REQUEST_BYTES, "send one problem at a time"
        if scope["path"] == UPLOAD_PATH:
            limit, remedy = MAX_UPLOAD_BYTES, "split the file into smaller ones"
        body, has_more = b"", True
        while has_more:  # Content-Length may be absent, so the bytes themselves are counted.
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body, has_more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > limit:
                return await refuse(413, f"that is more than {limit:,} bytes: {remedy}")
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    def _knows(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or ip_address(name).is_loopback or self._any_address
        except ValueError:
            return False
