"""Fractions of a fish, chances, the evaluation by itself, and analyses of some of the moves."""

import numpy as np
import pytest
import referee
from promises import check_solution, outcome_of
from samples import KINDS, random_text, rows

from fishcore import IllegalMoveError, Position, analyze, deal, evaluate, evaluate_arrays, regions, solve

POINTS = {"win": 1, "draw": 0.5, "loss": 0}


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_top_moves_are_truly_the_best_for_any_player(kind):
    for seed in range(8):
        text = random_text(seed, 6, *kind)
        position, top = Position.parse(text), 1 + seed % 3
        player = (position.turn + seed // 2) % position.players
        values = referee.move_values(referee.read(text), player)
        best = sorted(values.values(), reverse=True)[:top]
        ranked = analyze(position, time=None, player=player, top=top)
        assert [found.margin for found in ranked] == [values[str(found.move)] for found in ranked] == best
        assert all(found.exact for found in ranked)
        ranked = analyze(position, time=None, player=player, top=top, goal="outcome")
        outcomes = [outcome_of(values[str(found.move)]) for found in ranked]
        assert [found.outcome for found in ranked] == outcomes == list(map(outcome_of, best))


def test_the_top_moves_have_the_best_stored_values_and_whole_lines():
    for row in rows("exact")[::3]:
        position = Position.parse(row["position"])
        ranked = analyze(position, time=None, threads=1, top=2)
        assert [list(found.margin) for found in ranked] == sorted(row["moves"].values(), reverse=True)[:2]
        for found in ranked:
            assert found.exact
            check_solution(found, position, row["moves"][str(found.move)])


def test_the_top_moves_get_more_of_the_nodes():
    shared, favoured = (analyze(deal(seed=1), nodes=100_000, top=top)[0] for top in (None, 2))
    assert favoured.nodes > 3 * shared.nodes


def test_only_values_just_the_moves_named():
    row = next(row for row in rows("exact") if len(row["moves"]) > 3)
    position, chosen = Position.parse(row["position"]), list(row["moves"])[1:3]
    ranked = analyze(position, time=None, only=chosen * 2)
    assert sorted((str(found.move), list(found.margin)) for found in ranked) == sorted(
        (move, row["moves"][move]) for move in chosen
    )
    with pytest.raises(IllegalMoveError):
        analyze(deal(seed=1), only=["a1-b1"])


@pytest.mark.parametrize("nodes", [1, 300, 10**9])
def test_the_expected_fish_and_the_chances_agree_with_what_is_proven(nodes):
    for row in rows("exact")[::2]:
        found = solve(Position.parse(row["position"]), nodes=nodes)
        assert found.lower.fish <= found.expected_fish <= found.upper.fish
        assert sum(found.chances) == pytest.approx(1)
        if found.outcome == "win" or (found.outcome and found.position.players == 2):
            assert found.chance == POINTS[found.outcome]
        elif found.position.players == 2:
            assert 0 < found.chance < 1


def test_playing_for_themselves_claims_only_bounds_that_hold_against_a_coalition():
    for kind in (kind for kind in KINDS if kind[0] > 2):
        for seed in range(20):
            text = random_text(seed, 1 + seed % 5, *kind)
            position = Position.parse(text)
            player = seed % position.players
            found = solve(position, nodes=2000, player=player, coalition=False)
            check_solution(found, position, solve(position, time=None, player=player).margin)
            assert (found.coalition, sum(found.chances)) == (False, pytest.approx(1))
            values = referee.move_values(referee.read(text), player)
            ranked = analyze(position, nodes=2000, player=player, coalition=False)
            assert [found.chance for found in ranked] == sorted((found.chance for found in ranked), reverse=True)
            assert len(ranked) == len(values)
            for found in ranked:
                check_solution(found, position, values[str(found.move)])


def check_arrays(positions, players, rules, player=None):
    fish, penguins = zip(*(position.to_arrays() for position in positions), strict=True)
    fields = {name: [getattr(position, name) for position in positions] for name in ("turn", "in_hand", "scores")}
    together = evaluate_arrays(fish, penguins, players=players, rules=rules, player=player, **fields)
    assert np.transpose(together).tolist() == [list(evaluate(position, player)) for position in positions]


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("player", [None, 1, "B"])
def test_arrays_are_evaluated_as_single_positions_are(kind, player):
    check_arrays([Position.parse(random_text(seed, 1 + seed, *kind)) for seed in range(40)], *kind[:2], player)


def test_an_evaluation_does_not_depend_on_the_positions_before_it():
    for row in rows("regions", 20, 28)[::4]:
        line = [Position.parse(row["position"])]
        for move in regions(line[0], time=0)[0].route:
            line.append(line[-1].play(move))
        check_arrays(line[::-1] + line, 2, line[0].rules)


def test_two_players_evaluations_are_opposite():
    for row in rows("frontier")[::10]:
        mine, theirs = (evaluate(Position.parse(row["position"]), player) for player in (0, 1))
        assert (mine.fish, mine.chance) == pytest.approx((-theirs.fish, 1 - theirs.chance), abs=1e-6)
        assert (mine.chance >= 0.5) == (mine.fish >= 0)
