"""What every request must pass before a route sees it."""

import asyncio
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fishcore._ui.web.api import most_bytes, too_large

BODY_SECONDS = 30.0

_HOST = re.compile(r"(?:\[(?P<bracketed>[0-9a-f:.]+)\]|(?P<plain>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}


class Guards:
    """Refuses requests that another site could have caused, and bodies that are too large or too slow.

    `names` are what this machine may be called besides loopback and the address that a request arrived at.
    """

    def __init__(self, app: ASGIApp, *, names: Iterable[str]) -> None:
        self._app = app
        self._names = {"localhost", "127.0.0.1", "::1", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        limit = most_bytes(scope["path"].removeprefix("/api/"))
        try:
            self._check_sender(scope)
            if int(Headers(scope=scope).get("content-length", 0)) > limit:
                raise HTTPException(413, too_large(limit))
        except HTTPException as refusal:
            await PlainTextResponse(refusal.detail, refusal.status_code, _HEADERS)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, _limited(receive, limit), send_with_headers)

    def _check_sender(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        name = parts and (parts["bracketed"] or parts["plain"])
        # Any other name may be one that a web site has pointed at this machine.
        if name not in self._names and name != scope["server"][0]:
            raise HTTPException(403, "fishcore does not answer to this host name: use the address that it printed.")
        foreign = any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin"))
        # A picture or script on another site sends no Origin. A link from there is welcome.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-dest") != "document"
        )
        if foreign or embedded:
            raise HTTPException(403, "fishcore answers only its own page.")


def _limited(receive: Receive, limit: int) -> Receive:
    """Counts the body as it arrives, since a chunked one declares no length."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + BODY_SECONDS
    size, complete = 0, False

    async def receive_within_limits() -> Message:
        nonlocal size, complete
        try:
            message = await asyncio.wait_for(receive(), None if complete else deadline - loop.time())
        except asyncio.TimeoutError:
            raise HTTPException(408, f"The request took more than {BODY_SECONDS:g} seconds to arrive.") from None
        size += len(message.get("body", b""))
        complete = not message.get("more_body", False)
        if size > limit:
            raise HTTPException(413, too_large(limit))
        return message

    return receive_within_limits
