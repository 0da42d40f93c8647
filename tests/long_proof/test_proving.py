"""The manager's answers, with budgets so small that the tree does nearly all of the work."""

import json
import random

import pytest
from samples import WAITING, board, random_text, rows

import fishcore
from fishcore import ArgumentError, Position, _core, prove, solve
from fishcore._long_proof import verifying

MIDDLE = rows("frontier", 34)[1]
TWO_PLAYERS = [row for row in rows("exact") if Position.parse(row["position"]).players == 2]


@pytest.fixture
def store(tmp_path):
    return tmp_path / "run.proof"


def margin_after(position, moves, player):
    for move in moves:
        position = position.play(move)
    return solve(position, time=None, threads=1, player=player).margin


def check_stored(store, found):
    tree = verifying.check_tree(verifying.read_proof(store))
    verifying.solve_afresh(tree.position, tree.claims, 1, 1 << 20, lambda done: None)
    assert (tree.lower, tree.upper) == (found.lower, found.upper)
    assert not found.exact or tuple(tree.line) == found.line
    return tree


@pytest.mark.parametrize("placing", [False, True])
@pytest.mark.parametrize("rules", ["classic", "sc2023"])
def test_random_positions_are_proven_as_solve_proves_them(rules, placing, tmp_path):
    for seed in range(20):
        rng, store = random.Random(seed), tmp_path / str(seed)
        position = Position.parse(random_text(seed, rng.randint(1, 14), 2, rules, placing))
        truth = solve(position, time=None, threads=1)
        options = {"store": store, "threads": 1, "leaf_nodes": rng.choice([1, 3, 20])}
        if seed % 2:  # and then the margin, from the same store
            found = prove(position, goal="outcome", **options)
            assert found.outcome == truth.outcome and found.lower <= truth.margin <= found.upper, position
            assert found.outcome == "loss" or margin_after(position, found.line[:1], position.turn) >= found.lower
        found = prove(position, **options)
        assert found.exact and found.margin == truth.margin and found.chance == truth.chance, position
        for move in found.line:
            position = position.play(move)
            assert margin_after(position, [], found.player) == truth.margin
        assert position.is_over
        check_stored(store, found)


def test_stored_values_are_found(tmp_path):
    for number, row in enumerate(TWO_PLAYERS[::12]):
        found = prove(Position.parse(row["position"]), store=tmp_path / str(number), threads=1, leaf_nodes=10)
        assert list(found.margin) == [row["fish"], row["floes"]] == row["moves"][str(found.move)], row


@pytest.mark.parametrize("leaf_nodes", [1, None])
def test_a_value_on_which_the_relaxed_games_disagree(store, leaf_nodes):
    found = prove(Position.parse(WAITING), store=store, leaf_nodes=leaf_nodes)
    assert found.exact and found.margin.fish == -1
    check_stored(store, found)


@pytest.mark.parametrize("budget", [None, 30])
def test_the_real_game_decides_where_both_relaxed_ones_fail(budget):
    games = set()
    for row in TWO_PLAYERS:
        position = Position.parse(row["position"])
        manager, solver = _core.ProofManager(position._state, False, None), _core.LeafSolver(position._state, 1 << 20)
        while not manager.is_finished():
            ((job, _, state, question, nodes),) = manager.assign([0], budget)
            games.add(question and question[1])
            manager.finish(job, solver.solve(state, question, nodes, 1, bool))
        assert manager.status(0, 0, 0)[0][1:3] == (True, 256 * row["fish"] + row["floes"]), position
    assert games >= {-1, 0, 1}


def test_results_may_come_in_any_order_or_never():
    cancelled = 0
    for seed in range(40):
        rng = random.Random(seed)
        position = Position.parse(random_text(seed, 15, 2, rng.choice(["classic", "sc2023"]), seed % 3 == 0))
        manager, solver = _core.ProofManager(position._state, False, None), _core.LeafSolver(position._state, 1 << 20)
        running = {}
        while not manager.is_finished():
            running |= {job: rest for job, _, *rest in manager.assign(list(range(8 - len(running))), 10)}
            job = rng.choice(list(running))
            leaf = running.pop(job)
            manager.finish(job, None if rng.random() < 0.2 else solver.solve(*leaf, 1, bool))
            for job in manager.pointless()[:1]:
                manager.finish(job, None)
                del running[job]
                cancelled += 1
        fish, floes = solve(position, time=None, threads=1).margin
        assert manager.status(0, 0, 0)[0][1:3] == (True, 256 * fish + floes), position
    assert cancelled > 40


def test_no_report_claims_a_win_or_a_draw_without_a_move_that_achieves_it(tmp_path, monkeypatch):
    monkeypatch.setattr("fishcore._long_proof.proving._REPORT_SECONDS", 0)
    claims = 0
    for number, row in enumerate(TWO_PLAYERS[1::4]):
        position, reports = Position.parse(row["position"]), []
        for goal in ["outcome", "margin"][number % 2 :]:
            prove(position, store=tmp_path / str(number), goal=goal, threads=1, leaf_nodes=10, progress=reports.append)
        for report in reports:
            if report.lower >= (0, 0):
                assert tuple(row["moves"][str(report.move)]) >= report.lower, row
                claims += not report.exact
    assert claims > 1000


def test_a_worker_is_given_leaves_near_its_last_one():
    position = Position.parse(rows("frontier", 34)[3]["position"])
    manager, solver = _core.ProofManager(position._state, True, None), _core.LeafSolver(position._state, 1 << 22)
    running, last, near, far = [], {}, [], []
    idle = list(range(8))
    while not manager.is_finished() and len(near) < 150:
        for job, worker, state, question, budget in manager.assign(idle, 100):
            idle.remove(worker)
            running.append((job, worker, solver.solve(state, question, budget, 1, bool)))
            if len(last) == 8:
                near.append((state.free ^ last[worker]).bit_count())
                far += [(state.free ^ free).bit_count() for other, free in last.items() if other != worker]
            last[worker] = state.free
        job, worker, result = running.pop(0)
        manager.finish(job, result)
        idle.append(worker)
    assert len(near) >= 50
    assert sum(near) / len(near) < sum(far) / len(far)


@pytest.mark.parametrize("place", [3, 5, 7])
def test_the_prover_follows_the_estimates_of_its_moves(place):
    position = Position.parse(rows("close", 46)[0]["position"])
    good = position.play(list(fishcore.policy(position))[place])._state.free
    manager, asked = _core.ProofManager(position._state, True, None), []
    while len(asked) < 2:
        ((job, _, leaf, question, budget),) = manager.assign([0], None)
        estimate = 20 * 256 * (1 - 2 * position.turn) * (1 if leaf.free in (good, position._state.free) else -1)
        manager.finish(job, (None, bool(question), estimate, 20, 10**8 if question else budget))  # no leaf is answered
        asked += [leaf.free] * bool(question)
    assert good in asked


def test_estimates_of_moves_take_at_most_half_of_a_run_and_end_with_their_question():
    position = Position.parse(rows("close", 46)[0]["position"])
    manager, spent = _core.ProofManager(position._state, True, None), {True: 0, False: 0}
    estimate = 20 * 256 * (1 - 2 * position.turn)
    while True:
        ((job, _, leaf, question, budget),) = manager.assign([0], None)
        spent[bool(question)] += budget * (leaf.free != position._state.free)
        assert spent[False] <= spent[True]
        if spent[False] > 100_000 and not question:
            break
        manager.finish(job, (None, bool(question), estimate, 1, budget))
    assert not manager.pointless()
    while not manager.is_finished():
        ((other, _, _, question, budget),) = manager.assign([1], None)
        manager.finish(other, (question and question[0] - position.turn, False, estimate, 1, budget))
    assert manager.pointless() == [job]


def test_threads_share_a_leaf_and_transpositions_are_merged(store):
    found = prove(Position.parse(MIDDLE["position"]), store=store, threads=2, leaf_nodes=1000)
    assert found.margin == (MIDDLE["fish"], MIDDLE["floes"])
    tree, stored = check_stored(store, found), verifying.read_proof(store).rows
    states, moves = {verifying.key_of(tree.position._state): tree.position._state}, 0
    for state in (waiting := list(states.values())):
        for move in state.moves() if stored[verifying.key_of(state)].split else ():
            moves += 1
            if states.setdefault(verifying.key_of(child := state.played(move)), child) is child:
                waiting.append(child)
    assert moves > len(states) - 1 == tree.positions - 1


def test_progress_tells_how_far_the_proof_has_come(store, monkeypatch):
    monkeypatch.setattr("fishcore._long_proof.proving._REPORT_SECONDS", 0)
    position, reports = Position.parse(MIDDLE["position"]), []
    found = prove(position, store=store, threads=1, leaf_nodes=1000, progress=reports.append)
    assert all(report.lower <= found.margin <= report.upper and position.is_legal(report.move) for report in reports)
    done = [report.leaves_done for report in reports]
    assert done == sorted(done) and done[0] == 0 < done[-1]
    assert all(report.leaves_open > 0 and report.nodes_left > 0 for report in reports if not report.exact)
    assert any(report.testing is not None and report.settled for report in reports)
    assert (reports[-1].exact, reports[-1].leaves_open, reports[-1].total_nodes) == (True, 0, found.nodes)
    assert type(found) is fishcore.Solution and json.dumps(found.to_dict())


def test_a_time_limit_gives_what_is_known(store):
    position = fishcore.deal(seed=1)
    found = prove(position, store=store, time=0.1, threads=1)
    assert not found.exact and found.outcome is None and position.is_legal(found.move) and 0 < found.chance < 1


def test_a_finished_game_is_its_own_proof(store):
    found = prove(Position.parse(board("A3.B1")), store=store)
    assert (found.exact, found.line, found.margin) == (True, (), (2, 0))
    check_stored(store, found)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"position": fishcore.deal(players=3, seed=1)}, "for two players, and this position has 3"),
        ({"position": 3}, "position must be"),
        ({"store": None}, "path must be"),
        ({"goal": "line"}, "goal must be"),
        ({"time": -1}, "time must be"),
        ({"leaf_nodes": 0}, "leaf_nodes must be"),
        ({"workers": 2}, "workers is for an executor"),
        ({"executor": "tcp://127.0.0.1:1"}, "executor must be"),
        ({"scheduler": 8786}, "scheduler must be"),
        ({"scheduler": " "}, "address is empty"),
    ],
)
def test_a_bad_argument_is_refused_before_a_file_is_made(store, options, cause):
    with pytest.raises(ArgumentError, match=cause):
        prove(**{"position": Position.parse(WAITING), "store": store} | options)
    assert not store.exists()


def test_best_play_that_needs_no_search_is_stored_too(store):
    position = Position.parse("B3B11A21B1 size=1x6 turn=A fish=4,2")
    prove(position, store=store, goal="outcome")
    found = prove(position, store=store)
    assert found.exact and found.line
    check_stored(store, found)


def test_the_error_of_an_unproven_margin_holds_about_nine_times_in_ten(tmp_path):
    held = []
    for number, row in enumerate(rows("frontier", 30, 34)):
        found = prove(row["position"], store=tmp_path / f"{number}.proof", goal="outcome", threads=1)
        held.append(abs(found.expected_fish - row["fish"]) <= found.error)
    assert sum(held) > 0.78 * len(held)
