import pytest
from samples import board

from fishcore import Move, Position, Record
from fishcore._records.game import outcome
from fishcore._ui.commentary import hint, news, stuck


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


def test_a_hint_for_three_is_for_a_table_where_each_plays_for_themselves():
    position = Position.parse(board("1A13", ".1", "B11", ".1", "C11"))
    found, words = hint(position)
    assert words.startswith(f"Play {found.move}. A ") and "combine" not in words + found.text
    assert "force" in hint(position, coalition=True)[1]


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
        ("fish=3,2 floes=3,2", "1 floe ahead"),
        ("fish=3,2 floes=2,2", "level"),
    ],
)
def test_a_hint_leads_with_the_move_and_speaks_of_the_finish(fields, finish):
    _, words = hint(Position.parse(board("A11", "", "B12", fields=fields)))
    assert words == f"Play a1-b1. With best play A finishes {finish} (proven)."


def test_a_stopped_game_has_its_winner():
    record = Record(board("A11", "", "B12"))
    assert outcome(record) == "The game is unfinished"
    record.stop("A ran out of time", winners=[1])
    assert outcome(record) == "The game was stopped (A ran out of time), and B wins"
    record.play("a1-b1")
    record.play("a3-b3")
    assert outcome(record) == "B wins by 1 fish"
