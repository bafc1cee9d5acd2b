"""What every request must pass before it reaches a route."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from readlevel.server.errors import error_response, overloaded, too_large
from readlevel.server.limits import Limits

_HOST = re.compile(r"(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str], limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._hosts = {"localhost", *map(str.lower, hosts)}
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, received = Request(scope), 0
        limits = self._limits
        limit = limits.upload_bytes if scope["path"] == "/v1/files" else limits.json_bytes

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            size = len(message.get("body", b""))
            received += size
            self._held_bytes += size
            if max(received, int(request.headers.get("content-length", 0))) > limit:
                raise too_large("The request", limit, "bytes")
            if self._held_bytes > limits.held_bytes:
                raise overloaded()
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        try:
            self._check_sender(request.headers)
            await self._app(scope, receive_counted, send_with_headers)
        except Exception as error:
            response = await error_response(request, error)
            await response(scope, receive, send_with_headers)
        finally:
            self._held_bytes -= received

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        # Another site can point its own name at this machine, but cannot own a bare address.
        if not match or not (match[2] in self._hosts or _is_address(match[1] or match[2])):
            raise HTTPException(403, "The Host header is not a name given with --allow-host.")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "The Origin is another site, which may not use this service.")


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
