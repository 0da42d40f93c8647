"""The page of Familie Fisch. Games stay here, and the browser is told only what lies face up."""

import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fishcore._ui.web.exchange import file_routes, fixed_route, object_in, page_text
from fishcore._util.errors import ArgumentError, IllegalMoveError
from fishcore.familie import COLOURS, Action, Computer, Game, Tile
from fishcore.familie._pairs import Pair, play_and_watch
from fishcore.familie._settings import USUAL_BABIES

_MOST_GAMES = 256  # beyond these, the one that has lain longest is dropped

_Json = dict[str, Any]


class _Sitting:
    """A game with its seats, and the pair that stays face up until a tap."""

    def __init__(self, wish: _Json) -> None:
        seats, seed = wish.get("recall"), wish.get("seed")
        if not isinstance(seats, list):
            raise ArgumentError("recall must be a list with 'person' or a computer's recall for each seat")
        self._game = Game(
            len(seats),
            babies=wish.get("babies", USUAL_BABIES),
            remove_predators=wish.get("remove_predators", False),
            seed=seed,
        )
        self._computers = [
            None if recall == "person" else Computer(recall, seed=None if seed is None else int(seed) ^ seat)
            for seat, recall in enumerate(seats)
        ]
        self._tide = Computer(0, seed=seed)  # carries a predator to some vacant spot
        self._pair: Pair | None = None

    def _waiting_for(self) -> str:
        if self._pair:
            return "tap"
        step = self._game.view().step
        return "computer" if step != "over" and self._computers[self._game.turn] else step

    def scene(self) -> _Json:
        view = self._pair.before if self._pair else self._game.view()
        table: list[_Json | str | None] = ["down" if spot in view.face_down else None for spot in range(view.spots)]
        for spot, tile in (self._pair.tiles if self._pair else view.face_up).items():
            table[spot] = _described(tile)
        return {
            "waiting": self._waiting_for(),
            "turn": view.turn,
            "table": table,
            "aside": [_described(tile) for tile in view.aside],
            "families": [
                {
                    "papa": any(tile.kind == "papa" for tile in family),
                    "babies": sum(tile.babies for tile in family),
                    "needs": needs,
                    "computer": computer is not None,
                }
                for family, needs, computer in zip(view.families, view.babies, self._computers, strict=True)
            ],
        }

    def act(self, deed: object) -> list[_Json]:
        """`deed` is "tap", "computer" or a person's action. Gives the journeys that tiles make because of it."""
        waiting = self._waiting_for()
        if (waiting in ("tap", "computer") or deed in ("tap", "computer")) and deed != waiting:
            raise IllegalMoveError("the game is over" if waiting == "over" else f"the game waits for: {waiting}")
        if self._pair:
            pair, self._pair = self._pair, None
            return self._clear_away(pair)
        computer = self._computers[self._game.turn]
        action = computer.choose(self._game.view()) if computer and deed == "computer" else Action.parse(str(deed))
        self._pair = play_and_watch(self._game, action)
        return [_journey(action.tile, "aside", "family")] if action.tile else []

    def _clear_away(self, pair: Pair) -> list[_Json]:
        journeys = [_journey(pair.tiles[spot], spot, fate) for spot, fate in pair.fates.items()]
        view = self._game.view()
        if view.step == "move":
            event = self._game.play(self._tide.choose(view))
            journeys.append(_journey(event.tile, next(iter(view.face_up)), event.action.spot))
        return journeys


def _described(tile: Tile) -> _Json:
    player = COLOURS.index(tile.colour) if tile.colour else None
    return {"text": str(tile), "kind": tile.kind, "player": player, "babies": tile.babies}


def _journey(tile: Tile, source: int | str, target: int | str | None) -> _Json:
    return {"tile": _described(tile), "from": source, "to": target}


def _answering(handler: Callable[[Request], Awaitable[_Json]]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return JSONResponse(await handler(request))
        except ValueError as error:
            raise HTTPException(400, str(error)) from None

    return endpoint


def routes() -> list[Route]:
    """Each call has games of its own."""
    sittings: OrderedDict[str, _Sitting] = OrderedDict()

    def find(request: Request) -> _Sitting:
        name = request.path_params["name"]
        if name not in sittings:
            raise HTTPException(404, "there is no such game")
        sittings.move_to_end(name)
        return sittings[name]

    async def start(request: Request) -> _Json:
        sitting = _Sitting(await object_in(request))
        name = secrets.token_hex(16)
        sittings[name] = sitting
        if len(sittings) > _MOST_GAMES:
            sittings.popitem(last=False)
        return {"name": name, "scene": sitting.scene()}

    async def look(request: Request) -> _Json:
        return {"scene": find(request).scene()}

    async def act(request: Request) -> _Json:
        sitting = find(request)
        journeys = sitting.act((await object_in(request)).get("action"))
        return {"journeys": journeys, "scene": sitting.scene()}

    return [
        fixed_route("/familie/", page_text("familie_static"), "text/html"),
        Route("/familie/games", _answering(start), methods=["POST"]),
        Route("/familie/games/{name}", _answering(look)),
        Route("/familie/games/{name}", _answering(act), methods=["POST"]),
        *file_routes("/familie/static", "familie_static"),
    ]
