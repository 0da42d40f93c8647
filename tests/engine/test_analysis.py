import pytest
import referee
from promises import check_solution, outcome_of
from samples import KINDS, random_text, rows

from fishcore import Position, analyze, deal


def check_ranking(ranked, position, values=None):
    assert sorted(str(found.move) for found in ranked) == sorted(map(str, position.legal_moves()))
    assert [found.margin for found in ranked] == sorted((found.margin for found in ranked), reverse=True)
    for found in ranked:
        check_solution(found, position, values and values[str(found.move)])


@pytest.mark.parametrize("limit", [{"time": None}, {"time": 600}, {"nodes": 10**12}], ids=str)
def test_every_move_gets_its_stored_value(limit):
    for row in rows("exact")[:: 1 if limit == {"time": None} else 7]:
        position = Position.parse(row["position"])
        ranked = analyze(position, **limit)
        check_ranking(ranked, position, row["moves"])
        assert all(found.exact and found.player == position.turn for found in ranked)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_moves_can_be_valued_for_a_player_who_is_not_to_move(kind):
    for seed in range(8):
        text = random_text(seed, 5, *kind)
        position = Position.parse(text)
        player = (position.turn + 1) % position.players
        ranked = analyze(position, time=None, player=player)
        assert {str(found.move): found.margin for found in ranked} == referee.move_values(referee.read(text), player)


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"nodes": 500}, {"depth": 1}, {"depth": 3}, {"time": 0}], ids=str)
def test_the_list_is_whole_and_true_however_small_the_budget(limit):
    for row in rows("exact")[::2]:
        position = Position.parse(row["position"])
        check_ranking(analyze(position, **limit), position, row["moves"])


def test_the_outcome_goal_decides_every_move():
    for row in rows("exact")[::2]:
        ranked = analyze(Position.parse(row["position"]), time=None, goal="outcome")
        outcomes = {move: outcome_of(value) for move, value in row["moves"].items()}
        assert {str(found.move): found.outcome for found in ranked} == outcomes


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_depth_counts_the_move_itself(depth):
    assert {found.depth for found in analyze(deal(seed=1), depth=depth)} == {depth}


def test_the_moves_share_the_nodes():
    nodes = [found.nodes for found in analyze(deal(seed=1), nodes=60_000)]
    assert 50_000 < sum(nodes) < 66_000
    assert max(nodes) < 2 * min(nodes)


def test_progress_is_given_the_whole_list_and_changes_nothing():
    row = rows("exact")[0]
    position, seen = Position.parse(row["position"]), []
    watched = analyze(position, nodes=400, progress=seen.append)
    assert seen[-1] == watched
    for ranked in seen:
        check_ranking(ranked, position, row["moves"])
    assert [(s.line, s.margin) for s in watched] == [(s.line, s.margin) for s in analyze(position, nodes=400)]
