"""Puts the page, its questions and the guards together, and serves them."""

import json
import socket
from collections.abc import Callable, Iterable
from html import escape
from string import Template

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route

from fishcore._engine.levels import LEVELS
from fishcore._render.art import CENTRES, DEFINITIONS, HEIGHT, PLAYER_COLOURS, WIDTH
from fishcore._ui.commentary import seat_name
from fishcore._ui.web import familie
from fishcore._ui.web.api import UPLOADS, Api
from fishcore._ui.web.exchange import file_routes, fixed_route, page_text
from fishcore._ui.web.guards import Guards

_MOST_CONNECTIONS = 200


def create_app(*, names: Iterable[str] = ()) -> Starlette:
    """`names` are host names to answer to, besides loopback's."""
    api = Api()
    app = Starlette(
        routes=[*_page_routes(), *api.routes(), *familie.routes()],
        middleware=[Middleware(Guards, names=names, uploads=UPLOADS)],
        exception_handlers={ClientDisconnect: lambda _request, _error: Response(status_code=400)},
    )
    app.state.api = api
    return app


def _seats() -> list[dict[str, str]]:
    """The person, and the levels from the weakest, under headings that tell a newcomer where to start."""

    def group(level: int | str) -> str:
        return "Easy" if isinstance(level, str) or level < 3 else "Medium" if level < 6 else "Hard"

    engines = [{"value": str(level), "name": seat_name(level), "group": group(level)} for level in LEVELS]
    return [{"value": "0", "name": seat_name(None), "group": ""}, *engines]


def _page_routes() -> list[Route]:
    page = Template(page_text("static")).substitute(
        view_box=f"0 0 {WIDTH} {HEIGHT}",
        centres=escape(json.dumps(CENTRES)),
        definitions=DEFINITIONS,
        seats=escape(json.dumps(_seats())),
    )
    icon = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-34 -33 68 68">'
        f'{DEFINITIONS}<use href="#fc-floe"/><use href="#fc-fish1" transform="translate(0 5) scale(1.5)"/></svg>'
    )
    colours = "".join(f'[data-player="{n}"] {{ --owner: {colour}; }}\n' for n, colour in enumerate(PLAYER_COLOURS))
    return [
        fixed_route("/", page, "text/html"),
        fixed_route("/icon.svg", icon, "image/svg+xml"),
        fixed_route("/players.css", colours, "text/css"),
        *file_routes("/static", "static"),
    ]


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
        self._api: Api = app.state.api
        self._when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._api.stop()
        await super().shutdown(sockets)
