"""Runs the server's searches on threads, a few at a time, and streams what they find to the page that asked."""

import asyncio
import json
from contextlib import nullcontext
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fishcore._ui.web.searches import UPDATE_SECONDS, Json, Search, Work

FAIR_SHARE = 2.0  # seconds that a search may keep its place while another page waits


class Places:
    """With none free a page is told to ask again, so that it holds no connection meanwhile: a browser shares six of
    them between all its tabs. If `take_turns`, asking also ends the oldest search that has had its fair share.
    """

    def __init__(self, places: int, *, take_turns: bool = False) -> None:
        self._places = places
        self._take_turns = take_turns
        self.closing = False
        self.running: list[Search] = []

    def close(self) -> None:
        self.closing = True
        for search in self.running:
            search.stopping = True

    def admit(self) -> Search | None:
        if len(self.running) < self._places:
            self.running.append(Search())
            return self.running[-1]
        if self._take_turns and self.running[0].seconds > FAIR_SHARE:
            self.running[0].stopping = True
        return None


class Stream(Response):
    """Lines of JSON. The last is that of `Search.run`, with `closing` if the server is ending, or says `busy`.

    A blank line says that the work goes on. Each message replaces the one before, so a slow reader costs no memory.
    """

    def __init__(self, places: Places, work: Work, question: Json, file: Any = None) -> None:
        super().__init__()
        self._places, self._work, self._question, self._file = places, work, question, file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(message: Json | None, *, more: bool = False) -> None:
            line = f"{json.dumps(message) if message else ''}\n"
            await send({"type": "http.response.body", "body": line.encode(), "more_body": more})

        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"application/jsonl")]})
        with self._file or nullcontext():
            if not (search := self._places.admit()):
                return await write({"busy": True})
            result = asyncio.get_running_loop().run_in_executor(None, search.run, self._work, self._question)
            # The place is held until the thread ends, however early the page leaves.
            result.add_done_callback(lambda _: self._places.running.remove(search))
            gone: asyncio.Future[Any] = asyncio.ensure_future(_disconnection(receive))
            try:
                sent = None
                while not (await asyncio.wait([result, gone], timeout=UPDATE_SECONDS, return_when="FIRST_COMPLETED"))[
                    0
                ]:
                    earlier, sent = sent, search.latest
                    await write(None if sent is earlier else sent, more=True)
                if result.done():
                    await write(result.result() | ({"closing": True} if self._places.closing else {}))
            finally:
                search.stopping = True
                gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
