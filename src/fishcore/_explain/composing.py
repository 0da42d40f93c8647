"""Making puzzles from the endings of engine games."""

from collections.abc import Iterator, Sequence
from random import Random

from fishcore._engine.solver import Solver
from fishcore._explain.effects import with_turn
from fishcore._explain.puzzles import GRADES, Puzzle, grade_of
from fishcore._game.deal import Setup
from fishcore._game.position import Position
from fishcore._game.scores import LEVEL, Margin
from fishcore._util.checks import one_of, seed_or_fresh
from fishcore._util.errors import ArgumentError

# The fewest contested floes, and the most floes in all. Such ice can be counted by hand, and proven at once.
_FLOES = {"easy": (5, 16), "medium": (8, 20), "hard": (12, 24)}
_LEAST_MOVES = 5  # with fewer, guessing would do
_PROOF_NODES = 60_000
_LEVEL_OF_PLAY = 1  # quick, and leaves ice as people do
_BRANCHES = 10
_MOST_GAMES = 1000


def puzzle(
    *,
    seed: int | None = None,
    grade: str = "medium",
    rules: str = "classic",
    even: bool = False,
    first_row: int = 8,
    size: tuple[int, int] | str | None = None,
    penguins: int | None = None,
    holes: int = 0,
    mix: Sequence[int] | None = None,
) -> Puzzle:
    """A position for two players in which exactly one move wins, and that move. It is proven.

    seed: makes it repeatable, within one version of fishcore.
    grade: "easy", "medium" or "hard", by how hard the move is to see.
    The other options are those of `deal`.
    """
    one_of("grade", grade, GRADES)
    random = Random(f"{grade} {seed_or_fresh(seed)}")
    solver = Solver(threads=1, memory=8)
    for _ in range(_MOST_GAMES):
        game = random.getrandbits(64)
        start = Setup(2, rules, even, first_row, size, penguins, holes, mix).checked().deal(game)
        for position in _endings(start, game, *_FLOES[grade], solver):
            if (found := _composed(position, solver)) and found.grade == grade:
                return found
    raise ArgumentError(f"no {grade} puzzle came up in {_MOST_GAMES} games: try a larger board or another grade")


def _endings(position: Position, seed: int, least: int, most: int, solver: Solver) -> Iterator[Position]:
    """Positions with the right amount of ice, each a random move away from one engine game."""
    least, most = min(least, len(position.ice) // 4), min(most, len(position.ice) * 3 // 5)  # on a small board
    while not position.is_over and position.contested_floes >= least:
        if not any(position.in_hand) and position.free_floes <= most + 1:
            moves = position.legal_moves()
            for after in map(position.play, Random(seed).sample(moves, min(_BRANCHES, len(moves)))):
                if after.contested_floes >= least and len(after.legal_moves()) >= _LEAST_MOVES:
                    yield after
        position = position.play(solver.best_move(position, level=_LEVEL_OF_PLAY, seed=seed))


def _composed(position: Position, solver: Solver) -> Puzzle | None:
    """Any position with one best move is a puzzle once the scores are such that this move only just wins."""
    best, second = solver.analyze(position, top=2, nodes=_PROOF_NODES)
    gift = (2 - best.margin.fish) // 2
    if not (best.exact and second.exact) or second.margin + Margin(2 * gift, 0) >= LEVEL:
        return None
    close = _with_gift(position, gift)
    if close is None:
        return None
    outcomes = [
        each.outcome for each in solver.analyze(close, goal="outcome", nodes=_PROOF_NODES) if each.move != best.move
    ]
    proven = set(outcomes) == {"loss"} and solver.solve(close, goal="outcome", nodes=_PROOF_NODES).outcome == "win"
    return Puzzle(close, best.line[0], grade_of(close, best.line[0])) if proven else None


def _with_gift(position: Position, gift: int) -> Position | None:
    """With `gift` fish moved from the rival's pile to the mover's, if the floes in the piles could hold them."""
    state = position._state
    taken = [
        (fish + (gift if player == state.turn else -gift), floes) for player, (fish, floes) in enumerate(state.taken)
    ]
    return with_turn(position, state.turn, taken) if all(floes <= fish <= 3 * floes for fish, floes in taken) else None
