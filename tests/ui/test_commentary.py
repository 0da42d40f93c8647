import pytest
from samples import board

from fishcore import Move, Position, Record
from fishcore._ui.commentary import ending, hint, news, result, stuck


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ("fish=40,50 floes=30,25", "B wins by 50 fish to 40."),
        ("fish=9,9 floes=5,6", "B wins on the tie-break: A and B have 9 fish each, so floes decide, 6 to 5."),
        (
            "fish=9,8,9,9 floes=4,8,6,5",
            "C wins on the tie-break: A, C and D have 9 fish each, so floes decide, 6 to 5.",
        ),
        ("fish=9,9,9 floes=5,4,5", "A and C draw, with 9 fish and 5 floes each."),
        ("fish=9,9 floes=5,6 rules=sc2023", "A and B draw, with 9 fish each."),
    ],
)
def test_result(fields, sentence):
    assert result(Position.parse(board(fields=fields))) == sentence


@pytest.mark.parametrize(
    ("text", "move", "sentence"),
    [
        (board("111", fields="place=1,1"), "a1", "A placed a penguin on a1."),
        (board("A2131", "", "B11"), "a1-c1", "A slid a1-c1 and took 2 fish."),
        (board("A0131", "", "B01", fields="rules=sc2023"), "a1-c1", "A slid a1-c1 and took 3 fish."),
        (
            board("B01A01", ".1", fields="rules=sc2023"),
            "c1-b1",
            "A slid c1-b1 and took 1 fish. B is stuck, so A plays on alone.",
        ),
        (board("3A111", "", "B11"), "b1-c1", "A slid b1-c1 and took 1 fish. 1 floe sank out of reach."),
        (
            board("B11A11", ".1"),
            "c1-b1",
            "A slid c1-b1 and took 1 fish. B is stuck, and leaves with the floes underfoot. 1 floe sank out of reach.",
        ),
    ],
)
def test_news(text, move, sentence):
    before = Position.parse(text)
    assert news(before, Move.parse(move), before.play(move)) == sentence


def test_a_hint_for_three_claims_no_value():
    move, words = hint(Position.parse(board("1A13", "", "B11", "", "C11")))
    assert words == f"Try {move}: the engine's choice if everyone plays for themselves."
    assert str(move) == "b1-c1"


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (board("A11", "", "B1", "", "C11"), (1,)),
        (board("A0", "", "B01", fields="rules=sc2023"), (0,)),
        (board("A11", "", "B11", fields="turn=B"), ()),
        (board("A1", "", "1", fields="place=0,1"), ()),
        (board("A1", "", "B1"), ()),
    ],
)
def test_stuck(text, players):
    assert stuck(Position.parse(text)) == players


@pytest.mark.parametrize(
    ("fields", "finish"),
    [
        ("fish=5,0 floes=2,0", "4 fish ahead"),
        ("fish=0,0", "1 fish behind"),
        ("fish=3,2 floes=3,2", "level on fish and 1 floe ahead"),
        ("fish=3,2 floes=2,2", "level"),
    ],
)
def test_a_hint_leads_with_the_move_and_speaks_of_the_finish(fields, finish):
    _, words = hint(Position.parse(board("A11", "", "B12", fields=fields)))
    assert words == f"Play a1-b1. With best play A finishes {finish} (proven)."


def test_a_stopped_game_has_its_winner():
    record = Record(board("A11", "", "B12"))
    assert ending(record) is None
    record.stop("A ran out of time", winners=[1])
    assert ending(record) == "B wins: the game was stopped (A ran out of time)."
    record.play("a1-b1")
    record.play("a3-b3")
    assert ending(record) == "B wins by 3 fish to 2."
