"""Runs long work on threads, a few at a time, and streams what it finds to the page that asked."""

import asyncio
import json
import math
import time
from collections.abc import Callable
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

Json = dict[str, Any]

FAIR_SHARE = 2.0  # seconds that a search may keep its place while another page waits
_UPDATE_SECONDS = 0.1


class _Stopped(Exception):
    pass


class Search:
    """One piece of work, as its thread sees it."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.latest: Json | None = None
        self.stopping = False
        self._told = -math.inf

    def check(self, _progress: object = None) -> None:
        """Ends the work, by raising, if it is no longer wanted. Fits the `progress` option of a search."""
        if self.stopping:
            raise _Stopped

    def tell(self, describe: Callable[[], Json]) -> None:
        """Each message replaces the one before, so a page that reads slowly costs no memory."""
        if self.stopping or time.monotonic() - self._told > _UPDATE_SECONDS:
            self.latest, self._told = describe(), time.monotonic()
        self.check()


Work = Callable[[Search], Json]


class Searches:
    """A fixed number of places. With none free a page is told to ask again, so that it holds no connection
    meanwhile: a browser shares six of them between all its tabs.

    If `take_turns`, asking also ends the oldest search that has had its fair share.
    """

    def __init__(self, places: int, *, take_turns: bool = False) -> None:
        self._places = places
        self._take_turns = take_turns
        self._closing = False
        self.running: list[Search] = []

    def respond(self, work: Work) -> Response:
        """Lines of JSON. The last has `done`, `stopped`, `busy` or `error`; `closing` if the server is ending."""
        return _Stream(self, work)

    def stop(self) -> None:
        self._closing = True
        for search in self.running:
            search.stopping = True

    def _admit(self) -> Search | None:
        if len(self.running) < self._places:
            self.running.append(Search())
            return self.running[-1]
        oldest = self.running[0]
        if self._take_turns and time.monotonic() - oldest.started > FAIR_SHARE:
            oldest.stopping = True
        return None


class _Stream(Response):
    def __init__(self, searches: Searches, work: Work) -> None:
        super().__init__()
        self._searches = searches
        self._work = work

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._stream(receive, send)
        finally:
            if self.background:
                await self.background()

    async def _stream(self, receive: Receive, send: Send) -> None:
        async def write(message: Json, *, more: bool) -> None:
            await send({"type": "http.response.body", "body": json.dumps(message).encode() + b"\n", "more_body": more})

        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"application/jsonl")]})
        search = self._searches._admit()
        if search is None:
            await write({"busy": True}, more=False)
            return
        result = asyncio.get_running_loop().run_in_executor(None, self._run, search)
        # The place is held until the thread ends, however early the page leaves.
        result.add_done_callback(lambda _: self._searches.running.remove(search))
        gone: asyncio.Future[Any] = asyncio.ensure_future(_disconnection(receive))
        try:
            sent = None
            while not (result.done() or gone.done()):
                if search.latest is not sent:
                    sent = search.latest
                    await write(sent or {}, more=True)
                await asyncio.wait([result, gone], timeout=_UPDATE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if result.done():
                await write(result.result(), more=False)
        finally:
            search.stopping = True
            gone.cancel()

    def _run(self, search: Search) -> Json:
        try:
            return {**self._work(search), "done": True}
        except _Stopped:
            return {**(search.latest or {}), "stopped": True, "closing": self._searches._closing}
        except ValueError as mistake:
            return {"error": str(mistake)}


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
