import copy
import pickle

import pytest
from samples import rows

import fishcore
from fishcore import ArgumentError, IllegalMoveError, Move, Position, Record

GAME = rows("games")[0]
START, MOVES = GAME["positions"][0], GAME["moves"]


def test_play_and_undo_walk_through_the_positions():
    record = Record(Position.parse(START))
    for move, text in zip(MOVES, GAME["positions"][1:], strict=True):
        record.play(move)
        assert str(record.position) == text
    assert record.winners == tuple(GAME["winners"])
    assert [str(position) for position in record.positions] == GAME["positions"]
    assert [str(record.undo()) for _ in MOVES] == MOVES[::-1]
    assert record.position == record.start
    with pytest.raises(ArgumentError, match="no move to undo"):
        record.undo()


def test_an_illegal_move_changes_nothing():
    record = Record(START, MOVES[:3])
    with pytest.raises(IllegalMoveError, match="a1 is water"):
        record.play("a1")
    assert record == Record(START, map(Move.parse, MOVES[:3]))
    with pytest.raises(IllegalMoveError, match="move 2: c8 is illegal"):
        Record(START, ["c8", "c8"])


def test_undo_takes_the_comment_and_the_ending_with_it():
    record = Record(START, MOVES[:1], comments={0: "before", 1: "first"})
    record.play(MOVES[1], comment="second")
    record.stop("A resigned", winners=[1])
    assert (record.ending, record.winners, record.comments[2]) == ("A resigned", (1,), "second")
    record.undo()
    assert (record.ending, record.winners, record.comments) == (None, (), {0: "before", 1: "first"})


def test_copies_are_equal_and_independent():
    record = Record(START, MOVES[:9], ["x", "y"], comments={3: "hm"}, tags={"Event": "e"})
    record.stop("late", winners=[0])
    for twin in (copy.copy(record), copy.deepcopy(record), pickle.loads(pickle.dumps(record))):
        assert twin == record
        twin.undo()
        assert twin != record
        assert len(record.moves) == 9


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": ["one"]}, "needs as many names"),
        ({"names": "AB"}, "list of strings"),
        ({"names": 2}, "list of strings"),
        ({"names": [1, 2]}, "list of strings"),
        ({"moves": "c8"}, "list of moves"),
        ({"moves": [3]}, "must be a Move"),
        ({"comments": {1: "x"}}, "has 0 moves"),
        ({"comments": {0: 5}}, "must be strings"),
        ({"tags": {"two words": "x"}}, "cannot name a tag"),
        ({"tags": {"start": "x"}}, "cannot be set"),
    ],
)
def test_what_could_not_be_saved_is_refused(options, cause):
    with pytest.raises(fishcore.FishcoreError, match=cause):
        Record(START, **options)


def test_only_players_can_be_awarded_a_game():
    with pytest.raises(ArgumentError, match="from 0 to 1"):
        Record(START).stop("late", winners=[2])
