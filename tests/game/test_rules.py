"""The core's rules against the referee's, and against stored games and counts."""

import random

import pytest
import referee
from samples import KINDS, board, random_text, rows

import fishcore
from fishcore import Position


def play_out_together(text, rng):
    position, game = Position.parse(text), referee.read(text)
    while True:
        moves = referee.moves(game)
        assert str(position) == referee.write(game), text
        assert [str(move) for move in position.legal_moves()] == [referee.name_of(move) for move in moves]
        assert (position.is_over, position.winners) == (not moves, referee.winners(game))
        if not moves:
            return
        move = rng.choice(moves)
        position, game = position.play(referee.name_of(move)), referee.play(game, move)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_random_positions_play_out_as_the_referee_says(kind):
    for seed in range(40):
        play_out_together(random_text(seed, 2 + seed * 3 // 2, *kind), random.Random(seed))


@pytest.mark.parametrize(("players", "rules"), [(2, "classic"), (3, "classic"), (4, "classic"), (2, "sc2023")])
def test_whole_games_play_out_as_the_referee_says(players, rules):
    for seed in range(5):
        play_out_together(str(fishcore.deal(players=players, rules=rules, seed=seed)), random.Random(seed))


def test_stored_games_replay():
    for row in rows("games"):
        position = Position.parse(row["positions"][0])
        for text, choices, move in zip(row["positions"], row["choices"], [*row["moves"], None], strict=True):
            assert (str(position), len(position.legal_moves())) == (text, choices)
            assert Position.parse(text) == position
            position = position.play(move) if move else position
        assert list(position.winners) == row["winners"]


def test_perft_gives_the_stored_counts():
    for row in rows("perft"):
        counts = [1] + [count for count in row["counts"] if count < 10**7]
        assert [fishcore.perft(Position.parse(row["position"]), depth) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_perft_agrees_with_the_referee_to_the_end_of_the_game(kind):
    for seed in range(8):
        text = random_text(seed, 4, *kind)
        for depth in range(8):
            assert fishcore.perft(Position.parse(text), depth) == referee.perft(referee.read(text), depth), text


def test_a_stuck_player_leaves_with_their_floes_and_the_other_goes_on():
    position = Position.parse(board("A3.B112", "", "3"))
    assert (position.turn, position.penguins, position.scores) == (1, ((), ("c1",)), ((3, 1), (0, 0)))
    assert position.ice == {"c1": 1, "d1": 1, "e1": 2}
    end = position.play("c1-d1").play("d1-e1")
    assert (end.scores, end.winners, end.ice) == (((3, 1), (4, 3)), (1,), {})


def test_sc2023_counts_on_arrival_and_removes_only_the_floe_left():
    position = Position.parse(board("A0.B024", "", "3", fields="rules=sc2023")).play("c1-e1")
    assert position.scores == position.secured == ((0, 0), (4, 1))
    assert position.ice == {"a1": 0, "d1": 2, "e1": 0, "a3": 3}


def test_sc2023_ends_where_the_placing_cannot_go_on():
    assert Position.parse(board("1222", fields="rules=sc2023")).play("a1").winners == (0,)


@pytest.mark.parametrize(
    ("fields", "winners"),
    [
        ("fish=9,8 floes=3,8", (0,)),
        ("fish=9,9 floes=3,4", (1,)),
        ("fish=9,9 floes=4,4", (0, 1)),
        ("fish=9,5,9 floes=4,5,4", (0, 2)),
        ("fish=9,9 floes=3,4 rules=sc2023", (0, 1)),
    ],
)
def test_fish_decide_and_then_floes(fields, winners):
    assert Position.parse(board(fields=fields)).winners == winners
