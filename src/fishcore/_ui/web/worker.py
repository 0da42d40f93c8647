"""The page's questions as the static site's worker asks them, in Pyodide. It stops a search as Ctrl-C would."""

import io
import json
from collections.abc import Callable
from typing import Any

from fishcore._ui.web.api import QUICK, SEARCHES, most_bytes, too_large
from fishcore._ui.web.searches import Search


def answer(name: str, file_name: str, size: int, read: Callable[[], Any], tell: Callable[[str], object]) -> str:
    """`read` gives the request's body as a JavaScript array, and `tell` takes each message before the last."""
    if size > most_bytes(name):
        return json.dumps({"error": too_large(most_bytes(name))})
    body = read().to_bytes()
    question = {"name": file_name, "file": io.BytesIO(body)} if name == "games" else json.loads(body)
    return json.dumps(Search(lambda message: tell(json.dumps(message))).run((QUICK | SEARCHES)[name], question))
