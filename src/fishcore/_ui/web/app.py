"""Puts the page, its questions and the guards together, and serves them."""

import json
import socket
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from fishcore._ui.web.api import QUICK, SEARCHES
from fishcore._ui.web.guards import Guards
from fishcore._ui.web.pages import page_files
from fishcore._ui.web.searches import Json, Search
from fishcore._ui.web.streams import Places, Stream

_MOST_CONNECTIONS = 200
_MEDIA_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_POLICY = {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}


def create_app(*, names: Iterable[str] = ()) -> Starlette:
    """`names` are host names to answer to, besides loopback's."""
    # Each kind of work has places of its own, so that analyses cannot hold up a game.
    places = {"analyze": Places(3, take_turns=True), "review": Places(1), "short": Places(2)}

    async def answer(request: Request) -> Response:
        name = request.path_params["name"]
        if name in QUICK:  # as ASCII, because a user's text may hold half a surrogate pair, which UTF-8 cannot
            line = json.dumps(Search().run(QUICK[name], await _object(request)))
            return Response(f"{line}\n", media_type="application/jsonl")
        if name not in SEARCHES:
            raise HTTPException(404)
        question = await (_upload if name == "games" else _object)(request)
        return Stream(places.get(name, places["short"]), SEARCHES[name], question, name == "games" and question["file"])

    app = Starlette(
        routes=[*(_file_route(*file) for file in page_files().items()), Route("/api/{name}", answer, methods=["POST"])],
        middleware=[Middleware(Guards, names=names)],
        exception_handlers={ClientDisconnect: lambda _request, _error: Response(status_code=400)},
    )
    app.state.places = places
    return app


def _file_route(path: str, text: str) -> Route:
    async def endpoint(_: Request) -> Response:
        return Response(text, media_type=_MEDIA_TYPES[path.rpartition(".")[2]], headers=_POLICY)

    return Route(f"/{path.removesuffix('index.html')}", endpoint)


async def _object(request: Request) -> Json:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "the request must be a JSON object")
    return body


async def _upload(request: Request) -> Json:
    """The body is the file itself. It waits on disk, under no name, so that many uploads cost no memory."""
    with ExitStack() as unless_whole:
        file = unless_whole.enter_context(tempfile.TemporaryFile())
        async for chunk in request.stream():
            file.write(chunk)
        unless_whole.pop_all()
    file.seek(0)
    return {"name": request.query_params.get("name"), "file": file}


class Server(uvicorn.Server):
    """Calls `when_ready` once it answers, and stops its searches when it is told to end."""

    def __init__(self, app: Starlette, when_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._places: dict[str, Places] = app.state.places
        self._when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for places in self._places.values():
            places.close()
        await super().shutdown(sockets)
