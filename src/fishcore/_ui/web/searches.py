"""A piece of work that the page has asked for, which tells how far it is and can be stopped."""

import math
import time
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Work = Callable[[Json, "Search"], Json]

UPDATE_SECONDS = 0.1


class _Stopped(Exception):
    pass


class Search:
    def __init__(self, send: Callable[[Json], object] = lambda _: None) -> None:
        """`send` is given each message before the last."""
        self.started = time.monotonic()
        self.latest: Json = {}
        self.stopping = False
        self._send = send
        self._told = -math.inf

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def run(self, work: Work, question: Json) -> Json:
        """The last message, which has `done`, `stopped` or `error`."""
        try:
            return {**work(question, self), "done": True}
        except _Stopped:
            return {**self.latest, "stopped": True}
        except ValueError as mistake:
            return {"error": str(mistake)}

    def check(self, _progress: object = None) -> None:
        """Ends the work, by raising, if it is no longer wanted. Fits the `progress` option of a search."""
        if self.stopping:
            raise _Stopped

    def tell(self, describe: Callable[[], Json]) -> None:
        if self.stopping or self.seconds - self._told > UPDATE_SECONDS:
            self.latest, self._told = describe(), self.seconds
            self._send(self.latest)
        self.check()
