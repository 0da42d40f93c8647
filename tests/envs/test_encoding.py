import random

import numpy as np
import pytest
from processes import output_of
from samples import KINDS, board, random_text

import fishcore
from fishcore import Move, Position
from fishcore.envs import NUM_ACTIONS, to_action, to_mask, to_move, to_observation, to_position


def test_the_numbering_is_the_documented_one():
    assert NUM_ACTIONS == 448
    moves = ["d4-f4", "d4-e5", "d4-c7", "d4-a4", "d4-d3", "d4-f1", "d4"]
    targets = [29, 36, 50, 24, 19, 5, 27]
    assert [to_action(move) for move in moves] == [64 * way + target for way, target in enumerate(targets)]


@pytest.mark.parametrize("kind", KINDS)
def test_moves_and_positions_come_back(kind):
    for seed in range(6):
        rng, position = random.Random(seed), Position.parse(random_text(seed, 8 + 8 * seed, *kind))
        while True:
            moves = position.legal_moves()
            actions = [to_action(move) for move in moves]
            assert [to_move(action, position) for action in actions] == moves
            assert np.flatnonzero(to_mask(position)).tolist() == sorted(actions)
            assert to_position(to_observation(position, player=rng.randrange(position.players))) == position
            if position.is_over:
                break
            position = position.play(rng.choice(moves))


def test_the_planes_are_the_documented_ones():
    position = Position.parse(board("A21B34", "C1", fields="turn=B place=0,1,0 fish=7,8,9 floes=4,5,6"))
    planes = to_observation(position)
    assert (planes.shape, planes.dtype) == ((21, 8, 8), np.int16)
    cells = {0: [1, 8], 1: [0], 2: [2], 3: [3], 6: [2], 11: [8], 16: [0]}
    assert {plane: np.flatnonzero(planes[plane]).tolist() for plane in cells} == cells
    numbers = np.delete(planes, list(cells), axis=0)
    assert (numbers == numbers[:, :1, :1]).all()
    assert numbers[:, 0, 0].tolist() == [1, 0, *(1, 8, 5, 1), *(0, 9, 6, 0), *(0, 7, 4, 0)]


def test_the_largest_score_fits_and_floats_come_back_flat():
    position = Position.parse(board(fields="fish=256,0 floes=64,0"))
    assert to_position(to_observation(position).astype(np.float32).ravel().tolist()) == position


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [((4, 0, 0), 3, "contradict"), ((8, 3, 3), 1, "contradict"), ((0, 0, 0), 0.5, "plane 0"), ((9, 0, 0), np.nan, "9")],
)
def test_a_damaged_observation_is_refused(place, value, cause):
    planes = to_observation(fishcore.deal(seed=1)).astype(float)
    planes[place] = value
    with pytest.raises(fishcore.FishcoreError, match=cause):
        to_position(planes)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda start: to_position(np.zeros((8, 8, 16))), "shape"),
        (lambda start: to_position("planes"), "array of numbers"),
        (lambda start: to_action(Move("a1", "c2")), "not a straight line"),
        (lambda start: to_move(NUM_ACTIONS, start), "from 0 to 447"),
        (lambda start: to_move(-1, start), "from 0 to 447"),
        (lambda start: to_move(1.5, start), "whole number"),
        (lambda start: to_move(66, start), "A cannot slide south-east to c1"),
        (lambda start: to_observation(start, player=2), "player"),
        (lambda start: to_mask(3), "must be a Position"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(fishcore.FishcoreError, match=cause):
        call(fishcore.deal(seed=1))


@pytest.mark.parametrize(("extra", "library"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_an_adapter_is_optional(extra, library):
    code = f"""
        import sys
        sys.modules["{library}"] = None
        import fishcore.envs
        try:
            import fishcore.envs.{extra}
        except ImportError as error:
            print(error)
    """
    assert f"fishcore[{extra}] is missing: run pip install" in output_of(code)
