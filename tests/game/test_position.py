import copy
import itertools
import pickle

import numpy as np
import pytest
from samples import KINDS, WAITING, board, random_text

import fishcore
from fishcore import Move, Position


def test_reads_back_what_the_text_says():
    position = Position.parse(WAITING)
    assert (position.players, position.rules, position.turn, position.in_hand) == (2, "classic", 0, (0, 0))
    assert position.penguins == (("a2", "d2", "f6", "b7"), ("c2", "a3", "c6", "g7"))
    assert position.scores == ((30, 17), (28, 17))
    assert position.secured == ((35, 21), (34, 21))
    assert (position.ice["b7"], position.ice["h7"], len(position.ice)) == (2, 3, 18)
    assert eval(repr(position)) == position


def test_diagram():
    assert Position.parse(WAITING).diagram().splitlines() == [
        "    a   b   c   d   e   f   g   h",
        "1   .   .   .   .   .   .   .   .",
        "2    A1   .  B1  A1   .   .   .   .",
        "3  B2   .   .   .   .   .   .   .",
        "4     .   .   .   .   .   .   .   .",
        "5   .   .   .   .   .   .   .   .",
        "6     .   .  B2   .   .  A1   2   .",
        "7   1  A2   .   1   .   2  B1   3",
        "8     1   3   .   3   .   1   1   .",
        "      a   b   c   d   e   f   g   h",
        "turn=A place=0,0 fish=30,28 floes=17,17 rules=classic",
    ]


def test_is_a_value():
    position = Position.parse(WAITING)
    changes = [("turn=A", "turn=B"), ("30,28", "30,29"), ("17,17", "17,16"), ("13.3", "12.3"), ("B1A1", "A1B1")]
    others = [Position.parse(WAITING.replace(*change)) for change in changes]
    assert len({position, Position.parse(WAITING), *others}) == 1 + len(others)
    assert position != WAITING
    position.play(position.legal_moves()[0])
    position.ice.clear()
    position.legal_moves().clear()
    for name in ("turn", "colour"):
        with pytest.raises(AttributeError):
            setattr(position, name, 1)
    assert str(position) == WAITING
    assert position.ice and position.legal_moves()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_everything_pickles(protocol):
    position = Position.parse(WAITING)
    for item in position, Move.parse("c3"), Move("c3", "f3"), fishcore.solve(position), fishcore.regions(position):
        assert pickle.loads(pickle.dumps(item, protocol)) == copy.deepcopy(item) == item


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_arrays_and_lists_round_trip(kind):
    for seed in range(10):
        position = Position.parse(random_text(seed, 30, *kind))
        fish, penguins = position.to_arrays()
        rest = {name: getattr(position, name) for name in ("turn", "in_hand", "scores", "rules")}
        assert Position.from_arrays(fish, penguins, **rest) == position
        assert Position.from_arrays(fish.astype(float), penguins.tolist(), **rest) == position
        assert Position.from_arrays(fish.tolist(), position.penguins, **rest) == position


def test_arrays_are_indexed_by_row_and_then_column():
    fish, penguins = Position.parse(WAITING).to_arrays()
    assert (fish[6, 7], fish[0, 0], penguins[1, 2], penguins[1, 3], penguins[6, 7]) == (3, 0, 1, 0, -1)


@pytest.mark.parametrize(("first_row", "players"), [(7, 2), (8, 3)])
def test_a_bare_grid_is_a_new_game_and_short_rows_lie_as_in_the_box(first_row, players):
    position = fishcore.deal(seed=1, first_row=first_row, players=players)
    short_rows = [row[row > 0] for row in position.to_arrays()[0]]
    assert Position.from_arrays(short_rows, players=players) == position


ONES = np.ones((8, 8), int)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"fish": ONES[:7]}, "8 rows, not 7"),
        ({"fish": ONES[:, :7]}, "has 7 cells"),
        ({"fish": ONES.ravel()}, "each row of fish must be a list"),
        ({"fish": np.ones((8, 8, 2))}, "fish on a1 must be a number"),
        ({"fish": np.broadcast_to(1, (10**6, 10**6))}, "more items"),
        ({"fish": itertools.repeat([1] * 8)}, "more items"),
        ({"fish": ONES * 5}, "fish on a1 must be from 0 to 4"),
        ({"fish": ONES * 1.5}, "whole number"),
        ({"fish": ONES * np.nan}, "not nan"),
        ({"fish": WAITING}, "must be a list"),
        ({"penguins": ONES * 0}, "more than four penguins"),
        ({"penguins": [["a1"], ["a1"]]}, "a1 holds two penguins"),
        ({"penguins": [["a1", "a1"], []]}, "a1 holds two penguins"),
        ({"penguins": [["i9"], []]}, "'i9' is not a cell"),
        ({"penguins": ["a1", "b1"]}, "each player's penguins"),
        ({"penguins": [["a1"], [], ["c1"]], "players": 2}, "C has penguins"),
        ({"fish": ONES * 0, "penguins": [["a1"], []]}, "a1: under classic"),
        ({"in_hand": [1, 1, 1], "players": 2}, "each of 2 players"),
        ({"in_hand": [-1, 2**40]}, "must be from 0"),
        ({"in_hand": []}, "two to four players"),
        ({"scores": [3, 4]}, "each score"),
        ({"turn": 2}, "turn"),
        ({"rules": "deluxe"}, "rules must be"),
    ],
)
def test_bad_arrays_are_refused(arguments, cause):
    with pytest.raises(fishcore.FishcoreError, match=cause):
        Position.from_arrays(**{"fish": ONES} | arguments)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (board("A1A1A1A1A11B1"), "more than four penguins"),
        (board("A11111B1", fields="place=4,0"), "more than four penguins"),
        (board("A11B1", fields="floes=31,31 fish=40,40"), "more than 64"),
        (board("A11B1", fields="fish=200,54 floes=20,20"), "more than 256"),
        (board("A01B1"), "a1"),
        (board("A31B0", fields="rules=sc2023"), "a1"),
        (board("1111222"), "too few free one-fish floes"),
        (board("A01B0", fields="rules=sc2023 players=3"), "two players"),
    ],
)
def test_impossible_positions_are_refused(text, cause):
    with pytest.raises(fishcore.ImpossiblePositionError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize("bad", [None, 7, WAITING.encode(), "", WAITING + " " * 4096, WAITING.replace("A1", "A", 1)])
def test_what_is_not_a_position_is_refused(bad):
    for read in Position.parse, Position, lambda bad: fishcore.perft(bad, 1), fishcore.solve, fishcore.regions:
        with pytest.raises(fishcore.FishcoreError):
            read(bad)


def test_a_move_or_its_text_can_be_asked_about():
    position = Position.parse(WAITING)
    moves = position.legal_moves()
    for move, legal in [("f6-g6", True), ("F6 G6!", True), (moves[0], True), ("b7-d7", False), ("hello", False)]:
        assert position.is_legal(move) is (move in moves) is legal
    assert isinstance(moves, list) and moves.index("f6-f7") == 1 and None not in moves
    assert type(pickle.loads(pickle.dumps(moves))) is list and pickle.loads(pickle.dumps(moves)) == moves
    moves.remove("f6-g6")
    assert moves == position.legal_moves()[1:]
    with pytest.raises(TypeError, match="a Move or its text"):
        position.is_legal(3)
