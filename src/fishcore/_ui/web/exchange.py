"""What both games' pages need: their own files going out, and JSON coming in."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_POLICY = {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}


def page_text(folder: str) -> str:
    return (files("fishcore._ui.web") / folder / "index.html").read_text("utf-8")


def file_routes(prefix: str, folder: str) -> Iterator[Route]:
    """Every file is read here, once, so no request ever names a path that is opened."""
    for file in (files("fishcore._ui.web") / folder).iterdir():
        if media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            yield fixed_route(f"{prefix}/{file.name}", file.read_text("utf-8"), media_type)


def fixed_route(path: str, text: str, media_type: str) -> Route:
    async def endpoint(_: Request) -> Response:
        return Response(text, media_type=media_type, headers=_POLICY)

    return Route(path, endpoint)


async def object_in(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "the request must be a JSON object")
    return body
