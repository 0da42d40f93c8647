from functools import reduce

import pytest
import referee

from fishcore import FishcoreError, Position, analyze, puzzle, solve
from fishcore._game.notation import read_board

PROVE = {"time": None, "threads": 1, "memory": 8}


@pytest.mark.parametrize("options", [{}, {"rules": "sc2023"}, {"size": (5, 6), "penguins": 2}], ids=str)
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_exactly_one_move_wins(grade, options):
    for seed in range(2):
        found = puzzle(seed=seed, grade=grade, **options)
        outcomes = {each.move: each.outcome for each in analyze(found.position, **PROVE)}
        assert (outcomes.pop(found.move), set(outcomes.values())) == ("win", {"loss"})
        assert (found.grade, found.position.size) == (grade, options.get("size", (8, 8)))
        assert read_board(str(found))[1] == []  # the scores are such as a game could leave
        assert str(found.move) not in f"{found} {found!r} {found._repr_svg_()}"
        assert (solve(found.position, depth=1).move == found.move) or grade != "easy"
        assert (solve(found.position, depth=3).move == found.move) == (grade != "hard")


def test_the_referee_agrees_on_a_small_one():
    found = puzzle(seed=1, grade="easy", size=(3, 4), penguins=1)
    values = referee.move_values(referee.read(str(found.position)), found.position.turn)
    assert [move for move, value in values.items() if value >= (0, 0)] == [str(found.move)]


def test_a_seed_repeats_its_puzzle():
    assert puzzle(seed=1) == puzzle(seed=1) != puzzle(seed=2)
    assert puzzle() != puzzle()


@pytest.mark.parametrize("seed", range(3))
def test_it_is_played_out_against_the_best_defence(seed):
    found, moves = puzzle(seed=seed), []
    margin = solve(found.position, **PROVE).margin
    while True:
        moves.append(found.hint(moves).move)
        attempt = found.attempt(moves)
        moves += attempt.replies
        position = reduce(Position.play, moves, found.position)
        assert attempt.correct
        assert solve(position, player=found.position.turn, **PROVE).margin == margin  # the defence gave nothing away
        if attempt.solved:
            break
        assert position.turn == found.position.turn
    assert f"wins by {margin.fish} fish" in str(attempt)


def test_every_other_move_is_refuted_to_the_end_of_the_game():
    found = puzzle(seed=4, grade="easy")
    for move in set(found.position.legal_moves()) - {found.move}:
        attempt = found.attempt([str(move)])
        end = reduce(Position.play, [move, *attempt.replies], found.position)
        assert (attempt.correct, attempt.solved, end.winners) == (False, False, (1 - found.position.turn,))
        gap = abs(end.scores[0].fish - end.scores[1].fish)
        assert str(attempt).startswith(f"{move} loses by {gap} fish" if gap else f"{move} loses by")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"grade": "evil"}, "grade must be"), ({"seed": -1}, "seed"), ({"size": (2, 3), "penguins": 1}, "a larger board")],
)
def test_bad_options(options, cause):
    with pytest.raises(FishcoreError, match=cause):
        puzzle(**options)


def test_bad_attempts():
    found = puzzle(seed=1)
    answer = found.position.play(found.move).legal_moves()[0]
    for moves, cause in [([], "empty"), ("a1-b1", "a list"), (["a1-h8"], "illegal"), ([found.move, answer], "no move")]:
        with pytest.raises(FishcoreError, match=cause):
            found.attempt(moves)


def test_the_answer_says_how_the_next_best_move_fails():
    found = puzzle(seed=3)
    hint, (best, second) = found.hint(), analyze(found.position, top=2, **PROVE)
    assert (hint.move, hint.cost, hint.exact) == (found.move, best.margin - second.margin, True)
    assert "and the win" in hint.text
