from collections.abc import Sequence

MOST_BABIES: int
MOST_SPOTS: int
PREDATOR: int
PERFECT: int

def fish(colour: int, babies: int, /) -> int: ...

class Table:
    def __init__(self, babies: Sequence[int], tiles: Sequence[int], remove_predators: bool, first: int, /) -> None: ...
    step: int
    turn: int
    turns: int
    spots: int
    face_up: int
    face_down: int
    seen: dict[int, int]
    unseen: list[int]
    aside: list[int]
    home: list[int]
    predators_gone: int
    def actions(self) -> list[int]: ...
    def deal(self, seed: int, /) -> list[int]: ...
    def played(self, action: int, dealt: int, /) -> Table: ...
    def play_out(
        self, action: int | None, computers: Sequence[Computer], seed: int, begin: int, end: int, /
    ) -> tuple[list[int], dict[int, int]]: ...

class Computer:
    def __init__(self, recall: int, cunning: bool, /) -> None: ...
    def choose(self, table: Table, seed: int, /) -> int: ...
    def remembered(self, table: Table, seed: int, /) -> int: ...
