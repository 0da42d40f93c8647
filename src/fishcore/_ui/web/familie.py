"""The page of Familie Fisch. It holds a game as its seed and its deeds, and is told only what lies face up."""

from fishcore._ui.web.searches import Json
from fishcore._util.checks import checked_seed
from fishcore._util.errors import ArgumentError, IllegalMoveError
from fishcore.familie import COLOURS, Action, Computer, Game, Tile
from fishcore.familie._pairs import Pair, play_and_watch


def played(wish: Json, deeds: list[str]) -> Json:
    """The table after the deeds, and the journeys that tiles made because of the last one."""
    sitting = _Sitting(wish)
    journeys = [[], *map(sitting.act, deeds)][-1]
    return {"journeys": journeys, "scene": sitting.scene()}


class _Sitting:
    """A game with its seats, and the pair that stays face up until a tap."""

    def __init__(self, wish: Json) -> None:
        seats, seed = wish.get("recall"), checked_seed(wish.get("seed", -1))
        if not isinstance(seats, list):
            raise ArgumentError("recall must be a list with 'person' or a computer's recall for each seat")
        options = {name: wish[name] for name in ("babies", "remove_predators") if name in wish}
        self._game = Game(len(seats), seed=seed, **options)
        self._computers = [
            None if recall == "person" else Computer(recall, seed=seed ^ seat) for seat, recall in enumerate(seats)
        ]
        self._tide = Computer(0, seed=seed)  # carries a predator to some vacant spot
        self._pair: Pair | None = None

    def _waiting_for(self) -> str:
        if self._pair:
            return "tap"
        step = self._game.view().step
        return "computer" if step != "over" and self._computers[self._game.turn] else step

    def scene(self) -> Json:
        view = self._pair.before if self._pair else self._game.view()
        table: list[Json | str | None] = ["down" if spot in view.face_down else None for spot in range(view.spots)]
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

    def act(self, deed: str) -> list[Json]:
        """`deed` is "tap", "computer" or a person's action. Gives the journeys that tiles make because of it."""
        waiting = self._waiting_for()
        if (waiting in ("tap", "computer") or deed in ("tap", "computer")) and deed != waiting:
            raise IllegalMoveError("the game is over" if waiting == "over" else f"the game waits for: {waiting}")
        if self._pair:
            pair, self._pair = self._pair, None
            return self._clear_away(pair)
        computer = self._computers[self._game.turn]
        action = computer.choose(self._game.view()) if computer and deed == "computer" else Action.parse(deed)
        self._pair = play_and_watch(self._game, action)
        return [_journey(action.tile, "aside", "family")] if action.tile else []

    def _clear_away(self, pair: Pair) -> list[Json]:
        journeys = [_journey(pair.tiles[spot], spot, fate) for spot, fate in pair.fates.items()]
        view = self._game.view()
        if view.step == "move":
            event = self._game.play(self._tide.choose(view))
            journeys.append(_journey(event.tile, next(iter(view.face_up)), event.action.spot))
        return journeys


def _described(tile: Tile) -> Json:
    player = COLOURS.index(tile.colour) if tile.colour else None
    return {"text": str(tile), "kind": tile.kind, "player": player, "babies": tile.babies}


def _journey(tile: Tile, source: int | str, target: int | str | None) -> Json:
    return {"tile": _described(tile), "from": source, "to": target}
