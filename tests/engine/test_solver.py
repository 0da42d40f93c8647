"""`solve`, `best_move` and `Solver` against the referee and the stored values."""

import math

import numpy as np
import psutil
import pytest
import referee
from promises import check_solution, outcome_of
from samples import KINDS, WAITING, board, random_text, rows

import fishcore
from fishcore import Position, Solver, best_move, deal, solve


def valued(name, *sizes):
    return [(Position.parse(row["position"]), (row["fish"], row["floes"])) for row in rows(name, *sizes)]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_every_seat_gets_the_referees_value(kind):
    kept = Solver(memory=1)
    for seed in range(24):
        text = random_text(seed, 3 + seed % (3 if kind[2] else 5), *kind)
        position = Position.parse(text)
        for player in range(position.players):
            values = referee.move_values(referee.read(text), player)
            best = (max if player == position.turn else min)(values.values(), default=None)
            for found in solve(position, time=None, player=player), kept.solve(position, time=None, player=player):
                check_solution(found, position, best)
                assert (found.exact, found.player) == (True, player), text
                assert position.is_over or values[str(found.move)] == best, text


def test_stored_values_are_proven():
    kept = Solver(threads=1)
    for position, value in valued("exact") + valued("regions", 12, 20) + valued("many", 18) + valued("frontier", 26):
        for found in solve(position, time=None, threads=1), kept.solve(position, time=None):
            check_solution(found, position, value)
            assert found.exact


@pytest.mark.parametrize("threads", [2, 5])
def test_stored_values_are_proven_by_threads_that_share_the_work(threads):
    large = valued("frontier", 26, 30) + valued("many", 18, 22)
    large = [(position, value) for position, value in large if not solve(position, nodes=3000).exact]
    assert len(large) >= 15
    for position, value in large:
        running, before = set(), {thread.id for thread in psutil.Process().threads()}
        note = lambda _, running=running: running.update(thread.id for thread in psutil.Process().threads())  # noqa: E731
        found = solve(position, time=None, threads=threads, progress=note)
        check_solution(found, position, value)
        assert found.exact and len(running - before) >= threads - 1


def test_every_move_of_an_exact_line_keeps_the_margin():
    for position, value in valued("exact")[::5]:
        found = solve(position, time=None)
        for move in found.line:
            position = position.play(move)
            assert solve(position, time=None, player=found.player).margin == value


def test_a_private_slide_is_a_waiting_move():
    assert solve(Position.parse(WAITING)).margin.fish == -1


@pytest.mark.parametrize(
    "limit", [{"nodes": 1}, {"nodes": 300}, {"nodes": 5000}, {"depth": 1}, {"depth": 3}, {"time": 0}], ids=str
)
def test_bounds_hold_wherever_a_search_stops(limit):
    for position, value in valued("exact") + valued("many") + valued("frontier", 26, 30, 34):
        check_solution(solve(position, **limit), position, value)


def test_the_outcome_goal_gives_a_move_that_achieves_it():
    for row in rows("exact"):
        position, value = Position.parse(row["position"]), (row["fish"], row["floes"])
        found = solve(position, time=None, goal="outcome")
        check_solution(found, position, value)
        assert found.outcome == outcome_of(value) == outcome_of(row["moves"][str(found.move)])


def test_the_outcome_is_cheaper_than_the_margin():
    def nodes(goal):
        return sum(solve(position, time=None, threads=1, goal=goal).nodes for position, _ in valued("frontier", 26)[:6])

    assert nodes("outcome") < nodes("margin")


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"players": 4}, {"rules": "sc2023"}], ids=str)
def test_a_new_game_gets_an_estimate(options):
    position = deal(seed=1, **options)
    for limit in {"time": 0.05}, {"nodes": 2000}, {"depth": 2}:
        found = solve(position, **limit)
        check_solution(found, position)
        assert (found.exact, found.outcome) == (False, None)
    assert found.depth == 2


@pytest.mark.parametrize("limit", [{"nodes": 20_000}, {"depth": 3}], ids=str)
def test_counted_searches_repeat_and_remember_nothing(limit):
    position = Position.parse(rows("frontier", 42)[0]["position"])
    first, second = (solve(position, **limit).to_dict() | {"seconds": 0} for _ in range(2))
    assert first == second


def test_a_solver_remembers():
    position, solver = Position.parse(rows("frontier", 26)[0]["position"]), Solver(threads=1)
    assert solver.solve(position, time=None).nodes > 2 * solver.solve(position, time=None).nodes


def test_a_finished_game_has_a_margin_but_no_move():
    position = Position.parse(board(fields="fish=5,8 floes=4,3"))
    found = solve(position)
    assert (found.move, found.line, found.exact, found.margin, found.outcome) == (None, (), True, (-3, 1), "loss")
    assert fishcore.analyze(position) == []
    with pytest.raises(fishcore.ArgumentError, match="game is over"):
        best_move(position)


def test_progress_is_given_true_solutions():
    position, value = valued("frontier", 30)[0]
    seen = []
    solve(position, time=None, progress=seen.append)
    assert seen
    for found in seen:
        check_solution(found, position, value)


@pytest.mark.parametrize("method", ["solve", "analyze"])
def test_an_exception_from_progress_stops_the_search_and_spoils_nothing(method):
    def refuse(_):
        raise LookupError("enough")

    solver = Solver(threads=2)
    with pytest.raises(LookupError, match="enough"):
        getattr(solver, method)(deal(seed=1), time=None, progress=refuse)
    assert solver.solve(Position.parse(WAITING)).margin.fish == -1


def test_best_move_plays_a_proven_ending_perfectly():
    for row in rows("exact"):
        position = Position.parse(row["position"])
        if position.players == 2:
            assert row["moves"][str(best_move(position, time=None))] == [row["fish"], row["floes"]], position


def game_between(position, levels, seed, choose=best_move):
    moves = []
    while not position.is_over:
        moves.append(choose(position, level=levels[position.turn], seed=seed))
        position = position.play(moves[-1])
    return moves, position.winners


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_level_repeats_given_a_seed_and_varies_without(players):
    start, levels = deal(seed=2, players=players), (1, 3, 2, 4)
    assert game_between(start, levels, 7) == game_between(start, levels, 7, Solver().best_move)
    assert game_between(start, levels, 7) != game_between(start, levels, 8)
    assert game_between(start, levels, None) != game_between(start, levels, None)


def test_a_high_level_beats_the_lowest():
    assert [game_between(deal(seed=seed), (1, 5), seed)[1] for seed in range(5)] == [(1,)] * 5


def test_every_level_moves():
    position = deal(seed=3)
    assert {best_move(position, level=level) for level in range(1, 9)} <= set(position.legal_moves())


NEVER = [-1, math.nan, math.inf, 10**30, 10**5000, True, "3", [1], 1j]
BAD_LIMITS = {
    "time": NEVER,
    "depth": [*NEVER, 0, 1.5],
    "nodes": [*NEVER, 0, 1.5],
    "threads": [*NEVER, 0, 10**5],
    "memory": [*NEVER, 0, None, 10**9],
}
BAD_QUESTIONS = {"player": [*NEVER, 2, "C"], "goal": ["win", None], "progress": [True]}
BAD_CHOICES = {"level": [*NEVER, 0, 9], "seed": NEVER}


@pytest.mark.parametrize(
    ("function", "options"),
    [(solve, BAD_QUESTIONS), (fishcore.analyze, BAD_QUESTIONS), (best_move, BAD_CHOICES)],
    ids=["solve", "analyze", "best_move"],
)
def test_bad_options_are_refused_by_name(function, options):
    for name, values in (BAD_LIMITS | options).items():
        for value in values:
            with pytest.raises(fishcore.ArgumentError, match=f"^{name}"):
                function(Position.parse(WAITING), **{name: value})


@pytest.mark.parametrize("limit", [{"time": 1}, {"time": None}, {"depth": 1}, {"nodes": 1}], ids=str)
def test_a_level_takes_no_other_limit(limit):
    with pytest.raises(fishcore.ArgumentError, match="level"):
        best_move(deal(seed=1), level=1, **limit)


@pytest.mark.parametrize(
    "limits",
    [
        {"time": np.float32(9), "nodes": 1e6, "threads": np.int64(1)},
        {"time": 10**8, "nodes": 10**18, "threads": 1024},
        {"depth": 1000},
    ],
    ids=str,
)
def test_limits_may_be_numbers_of_any_type_up_to_the_largest(limits):
    position = Position.parse(WAITING)
    check_solution(solve(position, **limits), position, solve(position).margin)
    assert len(fishcore.analyze(position, **limits)) == len(position.legal_moves())
    assert best_move(position, **limits) in position.legal_moves()


def test_a_call_gets_all_its_threads_though_its_first_searches_are_short():
    for seed in range(4):
        before, most = psutil.Process().num_threads(), []
        count = lambda _, most=most: most.append(psutil.Process().num_threads())  # noqa: E731
        fishcore.solve(fishcore.deal(seed=seed), depth=5, threads=32, progress=count)
        assert max(most) >= before + 31
