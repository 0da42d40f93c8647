"""A longer search is the continuation of a shorter one, so more nodes never give a worse answer."""

from itertools import pairwise

import pytest
from promises import check_solution
from samples import rows

from fishcore import Position, Solver, analyze, best_move, deal, regions, solve

CHEAP = Position.parse(
    "..2111.1/211B1.322/.3.3.A1../2...B3.21/.32.A1..2/2A1...B211/.22.1121/32B33211A1 turn=A fish=12,15 floes=9,9"
)
HOPELESS = Position.parse(
    "122B22122/1111113./21111122/2..1A2.B3./212..2.1/1B22.12A3./3A13.A12B13/1211132. fish=8,6 floes=4,4"
)
# A route over 31 of its 32 floes is easy to find. Whether one takes them all is very hard to say.
ALONE = Position.parse(
    "..111111/..1111A01/..111111/..111111/.1111..1/1.1.1.../...1...1/....1.11 place=0,0 rules=sc2023"
)
PROVABLE = [CHEAP] + [Position.parse(row["position"]) for row in rows("frontier", 30)[:2] + rows("many", 18)[:3]]


def check_no_worse(less, more):
    assert less.lower <= more.lower <= more.upper <= less.upper
    assert more.exact or (more.depth >= less.depth and not less.exact)


@pytest.mark.parametrize("position", [CHEAP, HOPELESS, ALONE, deal(seed=1), deal(seed=1, players=3), *PROVABLE[-2:]])
@pytest.mark.parametrize("goal", ["margin", "outcome"])
def test_more_nodes_only_tighten_the_bounds_and_deepen(position, goal):
    ladder = [solve(position, nodes=3**power, goal=goal) for power in (0, 5, 7, 8, 9, 10)]
    for less, more in pairwise(ladder):
        check_no_worse(less, more)


@pytest.mark.parametrize("position", [CHEAP, HOPELESS, PROVABLE[-1]])
def test_more_nodes_only_improve_each_move_of_an_analysis(position):
    ladder = [{found.move: found for found in analyze(position, nodes=4**power)} for power in (0, 6, 7, 8)]
    for less, more in pairwise(ladder):
        for move in less:
            check_no_worse(less[move], more[move])


def test_an_endless_search_knows_at_any_moment_what_a_limited_one_does():
    seen = []

    def interrupt(found):
        seen.append(found)
        if found.nodes > 100_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(HOPELESS, time=None, threads=1, progress=interrupt)
    for less, more in pairwise(seen):
        check_no_worse(less, more)
    check_no_worse(solve(HOPELESS, nodes=100_000), seen[-1])


@pytest.mark.parametrize("position", PROVABLE)
def test_a_proof_costs_the_same_under_a_limit_and_little_more_in_slices(position):
    proof = solve(position, time=None, threads=1)
    limited = solve(position, nodes=2 * proof.nodes)
    assert (limited.exact, limited.line, limited.nodes) == (True, proof.line, proof.nodes)
    kept = Solver()
    slices = [kept.solve(position, nodes=max(proof.nodes // 10, 500)) for _ in range(15)]
    for less, more in pairwise(slices):
        check_no_worse(less, more)
    assert (slices[-1].exact, slices[-1].margin, slices[-1].nodes) == (True, proof.margin, 0)


@pytest.mark.parametrize("row", rows("exact")[::25], ids=lambda row: row["position"][:8])
def test_slices_of_an_analysis_end_in_the_stored_values(row):
    position, kept = Position.parse(row["position"]), Solver()
    cost = sum(found.nodes for found in analyze(position, time=None, threads=1))
    for _ in range(15):
        ranked = kept.analyze(position, nodes=max(cost // 5, 500))
        for found in ranked:
            check_solution(found, position, row["moves"][str(found.move)])
    assert {str(found.move): list(found.margin) for found in ranked if found.exact} == row["moves"]


def check_claim(found, judge):
    """A win or a draw that is claimed for the player to move is achieved by the move."""
    if found.player != found.position.turn or found.lower < (0, 0):
        return 0
    assert judge.solve(found.position.play(found.move), player=found.player, time=None).margin >= found.lower
    return 1


def test_a_kept_solver_does_not_call_a_losing_move_a_win():
    position = Position.parse(
        ".1221B111/1.2.1211/.1.A22A112/22..2B331/.B1..22.1/12....B3./..A3...A2./33222111 turn=A fish=11,18 floes=9,9"
    )
    kept, judge = Solver(threads=1), Solver(threads=1)
    kept.solve(position, time=None)
    claims = [check_claim(kept.solve(position.play("c7-b6"), nodes=5000), judge) for _ in range(40)]
    assert claims[-1]


def test_every_claim_of_a_cut_off_search_comes_with_its_move():
    claims = searches = 0
    for row in rows("frontier", 26):
        position, kept, judge = Position.parse(row["position"]), Solver(threads=1), Solver(threads=1)
        kept.solve(position, time=None)
        for move in position.legal_moves():
            for nodes in 1, 100, 100, 150, 150, 200, 200, 300, 300, 500, 500:
                reports = []
                reports.append(kept.solve(position.play(move), nodes=nodes, progress=reports.append))
                claims += sum(check_claim(found, judge) for found in {(s.move, s.lower): s for s in reports}.values())
                searches += 1
    assert searches > 2000
    assert claims > 500


def test_a_search_goes_on_rightly_after_every_interruption():
    def interrupt(_):
        raise KeyboardInterrupt

    for row in rows("exact")[::10]:
        position, kept = Position.parse(row["position"]), Solver(threads=1)
        for _ in range(1000):
            try:
                found = kept.solve(position, time=None, progress=interrupt)
                break
            except KeyboardInterrupt:
                check_solution(kept.solve(position, nodes=1), position, max(row["moves"].values()))
        assert (found.position, found.exact) == (position, True)
        assert list(found.margin) == row["moves"][str(found.move)] == max(row["moves"].values())


@pytest.mark.parametrize("search", [solve, analyze])
def test_progress_names_the_one_margin_being_tested(search):
    def stop_at_a_test(known):
        if tested := [found for found in (known if search is analyze else [known]) if found.testing is not None]:
            raise InterruptedError(*tested)

    with pytest.raises(InterruptedError) as stop:
        search(HOPELESS, time=200, threads=1, progress=stop_at_a_test)
    (found,) = stop.value.args
    assert found.lower.fish <= found.testing <= found.upper.fish
    assert 0 <= found.settled <= len(HOPELESS.legal_moves())


def test_a_good_route_proves_a_win_long_before_the_best_one_is_known():
    found = solve(ALONE, goal="outcome", nodes=10_000)
    assert (found.outcome, found.lower.fish, found.chance) == ("win", 31, 1)
    unsearched = solve(ALONE, nodes=1)
    assert unsearched.outcome is None
    assert 0.5 < unsearched.chance < 1


@pytest.mark.parametrize(("time", "sizes"), [(0, (20, 28)), (0.001, (36,))])  # the dearest of 36 take 70 times that
def test_regions_give_a_route_and_true_bounds_when_time_runs_out(time, sizes):
    unfinished = 0
    for row in rows("regions", *sizes):
        position = Position.parse(row["position"])
        found = regions(position, time=time, memory=8)
        least, most = (
            tuple(map(sum, zip(position.secured[0], *(getattr(region, bound) for region in found), strict=True)))
            for bound in ("catch", "upper")
        )
        assert row["fish"] is None or least <= (row["fish"], row["floes"]) <= most
        assert all(region.exact == (region.catch == region.upper) for region in found)
        for slide in (slide for region in found for slide in region.route):
            position = position.play(slide)
        assert (position.is_over, position.scores[0]) == (True, least)
        unfinished += least < most
    assert unfinished


@pytest.mark.parametrize("players", [3, 4])
def test_the_tree_search_goes_on_learning_when_its_memory_is_full(players):
    position, seen = deal(seed=1, players=players), []
    best_move(position, nodes=150_000, memory=1, progress=seen.append)  # a MiB holds about 10,000
    assert seen[-1].nodes >= 150_000
    check_solution(seen[-1], position)
    assert seen[-1].chances != solve(position, nodes=100_000, memory=1, coalition=False).chances


def test_a_kept_solver_goes_on_with_its_tree():
    position, kept = deal(seed=1, players=3), Solver()
    first, _, third = (kept.solve(position, nodes=10_000, coalition=False) for _ in range(3))
    assert third.chances == pytest.approx(solve(position, nodes=30_000, coalition=False).chances, abs=1e-3)
    assert third.chances != first.chances
