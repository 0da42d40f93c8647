"""The searches that follow the graph networks, against proven values."""

from statistics import mean

import pytest
from samples import rows

import fishcore
from fishcore import Position, analyze, best_move, evaluate, solve


def mean_error(estimate):
    return mean(
        abs(estimate(Position.parse(row["position"])) - row["fish"]) for row in rows("frontier", 26, 30, 34, 38)
    )


def test_one_ply_is_closer_than_the_evaluation_and_more_plies_are_closer_still():
    shallow, deep = (
        mean_error(lambda at, depth=depth: solve(at, depth=depth, threads=1).expected_fish) for depth in (1, 6)
    )
    assert deep < shallow < mean_error(lambda position: evaluate(position).fish)
    assert deep < 0.8


def test_a_search_that_reaches_the_prover_gives_the_very_fish_long_before_the_end_of_the_game():
    found = [(solve(row["position"], depth=13), row["fish"]) for row in rows("frontier", 26, 30)]
    assert not any(solution.exact for solution, _ in found)
    assert mean(solution.expected_fish == fish for solution, fish in found) > 0.7


def test_the_error_holds_about_nine_times_in_ten_and_shrinks_with_the_search():
    known = [row for row in rows("close", 34, 36, 38, 40) if row["fish"] is not None]
    errors = []
    for depth in 1, 4, 8:
        found = [(solve(row["position"], depth=depth), row["fish"]) for row in known]
        assert 0.8 < mean(abs(solution.expected_fish - fish) <= solution.error for solution, fish in found) < 0.99
        errors.append(mean(solution.error for solution, _ in found))
    assert errors[0] > errors[1] > errors[2]
    assert solve(rows("exact")[0]["position"]).error == 0


def test_a_deep_search_nearly_always_finds_the_value_though_it_skips_unlikely_moves():
    small = [(Position.parse(row["position"]), row["fish"]) for row in rows("exact")]
    found = [
        solve(position, depth=position.free_floes - 1).margin.fish == fish
        for position, fish in small
        if position.players == 2
    ]
    assert len(found) > 50 and mean(found) >= 0.94  # in the others a waiting move matters, which estimates leave out


@pytest.mark.parametrize("players", [2, 3])
def test_more_moves_than_the_policy_keeps_are_all_ranked(players):
    cells = ["1"] * 64
    for cell, owner in {19: "A", 28: "A", 34: "A", 45: "A", 0: "B", 63: "BC"[players - 2]}.items():
        cells[cell] = f"{owner}1"
    board = "/".join("".join(cells[row : row + 8]) for row in range(0, 64, 8))
    position = Position.parse(f"{board} place={','.join('0' * players)}")
    assert len(position.legal_moves()) > 63
    for coalition in True, False:
        ranked = analyze(position, depth=3, nodes=20_000, coalition=coalition)
        assert sorted(str(found.move) for found in ranked) == sorted(map(str, position.legal_moves()))
    before = Position.parse(f"{board} place={','.join('0' * players)} turn={'BC'[players - 2]}")
    assert best_move(before, nodes=5000) in before.legal_moves()
    assert abs(solve(before, depth=3).expected_fish) < 64


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_policy_shares_one_between_the_legal_moves_all_through_a_game(players):
    position, agreed, moves = fishcore.deal(seed=2, players=players), 0, 0
    while not position.is_over:
        chances, best = fishcore.policy(position), fishcore.best_move(position, depth=3)
        assert set(chances) == set(position.legal_moves())
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert sum(chances.values()) == pytest.approx(1, abs=1e-5)
        agreed += chances[best] * len(chances)
        moves += 1
        position = position.play(best)
    assert agreed > 2 * moves  # twice what an even share gives
    assert fishcore.policy(position) == {}


def test_with_three_players_the_policy_depends_on_who_leads():
    board = str(fishcore.sample(floes=30, seed=1, players=3)).split()[0]
    b_leads, c_leads = (fishcore.policy(f"{board} fish={fish}") for fish in ("10,18,10", "10,10,18"))
    assert b_leads != c_leads


def test_a_home_that_needs_no_help_is_counted_and_not_guessed():
    def expected(home, fish):
        return evaluate(f"{home}A0121B0/.....121/.....212{'/........' * 5} fish={fish},0 rules=sc2023").fish

    assert expected("A032", 0) == expected("A0..", 5)
