import pytest
from samples import KINDS, board, random_text

import fishcore
from fishcore import IllegalMoveError, Move, Position
from fishcore._game.moves import MOVES


def test_a_move_and_its_text():
    slide, placement = Move.parse("c3-f3"), Move.parse("c3")
    assert (slide.source, slide.target, placement.source, placement.target) == ("c3", "f3", None, "c3")
    assert {slide, placement} == {Move("c3", "f3"), Move(None, "c3")}
    assert f"{slide} {placement:>3}" == "c3-f3  c3"
    assert eval(repr(slide)) == slide
    with pytest.raises(AttributeError):
        slide.target = "g3"


def test_a_move_equals_its_text_and_sorts_in_reading_order():
    move = Move.parse("a6-c6")
    assert move == "a6-c6" != Move.parse("a6-b6") and move in {"a6-c6"} and {move: 1}["a6-c6"] == 1
    moves = Position.parse(random_text(0, 45, 2, "classic", False)).legal_moves()
    assert sorted(set(moves)) == moves and max(moves) >= moves[0]


@pytest.mark.parametrize("bad", ["", "c9", "i1-a1", "c3-", "c3-f3-g3", None, 3, ("c3", "f3")])
def test_what_is_not_a_move_is_refused(bad):
    for read in Move.parse, fishcore.deal(seed=0).play, lambda bad: Move("a1", bad):
        with pytest.raises(fishcore.FishcoreError):
            read(bad)


SLIDING = board("A11B11", "11", ".1.1", "..11")
PLACING = board("A1121", fields="place=1,1")


@pytest.mark.parametrize(
    ("text", "move", "cause"),
    [
        (SLIDING, "a1-d1", "a penguin is in the way on c1"),
        (SLIDING, "a1-c1", "a penguin is in the way on c1"),
        (SLIDING, "a1-c5", "b4 is water"),
        (SLIDING, "a1-b2", "not a straight line"),
        (SLIDING, "a1-a3", "not a straight line"),
        (SLIDING, "c1-d1", "not your penguin: the penguin on c1 is B's"),
        (SLIDING, "b1-b2", "b1 has no penguin"),
        (SLIDING, "a1-a1", "must end on another floe"),
        (SLIDING, "b1", "no penguin left to place"),
        (PLACING, "a1-b1", "A must place"),
        (PLACING, "c1", "c1 has 2 fish"),
        (PLACING, "a1", "a penguin is in the way"),
        (PLACING, "h8", "h8 is water"),
        (board(), "a1", "the game is over"),
    ],
)
def test_an_illegal_move_says_why(text, move, cause):
    with pytest.raises(IllegalMoveError, match=f"^{move} is illegal: .*{cause}"):
        Position.parse(text).play(move)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_every_move_that_is_not_listed_is_refused_with_a_reason(kind):
    position = Position.parse(random_text(0, 45, *kind))
    for move in set(MOVES) - set(position.legal_moves()):
        with pytest.raises(IllegalMoveError):
            position.play(move)
