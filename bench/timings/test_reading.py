"""How fast positions and games are read, and that the time grows in step with the number of games."""

import io
import time
import timeit

import pytest
from replays import random_game, replay

from fishcore import Position, Record
from fishcore._records import read_stream

TEXTS, MOVES = random_game(1)
BOARDS = {"one line": TEXTS[20], "typed": Position.parse(TEXTS[20]).diagram()}
GAMES = {"saved": str(Record(TEXTS[0], MOVES)).encode(), "replay": replay(TEXTS, MOVES).encode()}


def count_games(data):
    return sum(1 for _ in read_stream(io.BytesIO(data), "games"))


@pytest.mark.parametrize("form", BOARDS)
def test_a_position(benchmark, form):
    assert str(benchmark(Position.parse, BOARDS[form])) == TEXTS[20]


@pytest.mark.parametrize("form", GAMES)
def test_a_game(benchmark, form):
    assert benchmark(count_games, GAMES[form]) == 1


@pytest.mark.parametrize(("form", "games"), [("saved", 200), ("replay", 10)])
def test_ten_times_the_games_take_ten_times_as_long(form, games):
    def seconds(data):
        return min(timeit.repeat(lambda: count_games(data), timer=time.process_time, number=1, repeat=3))

    assert seconds(GAMES[form] * 10 * games) < 12 * seconds(GAMES[form] * games)
