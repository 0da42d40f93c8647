"""There is one verdict on a move, and every view presents it."""

import pickle
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest
from samples import DATA, WAITING, rows

from fishcore import Margin, Position, Puzzle, Record, Solver, analyze, deal, read_records, review, solve, why
from fishcore._explain.explaining import explanation_of
from fishcore._explain.verdicts import in_doubt, judge, lost
from fishcore._review.judging import best_of, worth_of
from fishcore._ui.web.answers import analysis

SLIDING = Position.parse(WAITING)


def sample(name):
    return next(read_records(DATA / f"{name}.fish"))


def pair(fish, chance, error, position=SLIDING, bounds=(-99, 99)):
    """A move, and one that is this much better. `bounds` are the better one's lower and the other's upper."""

    def worth(move, fish, chance, lower, upper):
        margins = {"margin": Margin(round(fish), 0), "lower": Margin(lower, 0), "upper": Margin(upper, 0)}
        known = {"position": position, "move": move, "line": (move,), "exact": False, "coalition": True}
        return SimpleNamespace(expected_fish=fish, chance=chance, error=error, **margins, **known)

    move, best, *_ = position.legal_moves()
    return worth(move, 0, 0.4, -99, bounds[1]), worth(best, fish, 0.4 + chance, bounds[0], 99)


@pytest.mark.parametrize(
    ("fish", "chance", "mark"),
    [
        (1.2, 0.09, None),
        (1.6, 0, "inaccuracy"),
        (1, 0.11, "inaccuracy"),
        (4, 0.1, "mistake"),
        (2, 0.31, "blunder"),
        (8, 0, "blunder"),
    ],
)
def test_the_graver_of_lost_fish_and_lost_chance_gives_the_mark(fish, chance, mark):
    verdict = judge(*pair(fish, chance, 0.1))
    assert (verdict.mark, verdict.lost_fish, verdict.lost_chance) == (mark, fish, pytest.approx(chance))


def test_the_error_tells_a_loss_from_noise():
    sure, unsure = judge(*pair(2, 0.15, 0.5)), judge(*pair(2, 0.15, 6))
    assert (sure.mark, unsure.mark, unsure.lost_fish, unsure.best) == ("inaccuracy", None, 2, sure.best)
    assert "2.0 fish and 15 points of chance" in str(unsure) and "within the error" in str(unsure)
    assert judge(*pair(2, 0.15, 6, bounds=(1, 0))).mark == "inaccuracy"  # what the bounds prove is no noise
    assert judge(*pair(0.8, 0.15, 6, deal(seed=1))).mark == "inaccuracy"  # a placement is judged by its chance
    assert judge(*pair(2.5, 0.35, 6)).mark == "blunder"  # and so is an early slide that loses whole fish
    assert judge(*pair(2.1, 0, 2)).mark is None  # two rough estimates share little of their error
    assert [in_doubt(*pair(fish, 0, 1)) for fish in (-3, 1.5, 9)] == [False, True, False]


def test_an_estimate_shares_none_of_its_error_with_a_proof():
    played, best = pair(2, 0, 2.5)
    played.error = 1
    assert judge(played, best).mark == "inaccuracy"
    played.error = 0
    assert judge(played, best).mark is None


@pytest.mark.parametrize(
    "position", [deal(seed=7), Position.parse(rows("close", 44)[0]["position"]), sample("four-players").positions[20]]
)
def test_at_one_depth_every_view_gives_the_gap_in_the_list(position):
    ranked = analyze(position, depth=2, coalition=False)
    assert analysis(ranked, 1)["why"]["text"] == why(position, depth=2).text
    for listed in ranked[len(ranked) // 2], ranked[-1]:
        found = why(position, listed.move, depth=2)
        gap = max(0, ranked[0].expected_fish - listed.expected_fish), ranked[0].chance - listed.chance
        assert (-found.cost_fish, -found.cost_chance) == pytest.approx(gap, abs=0.02)
        assert f"{-found.cost_fish:.1f} fish" in found.text
    (reviewed,) = review(Record(position, [listed.move]), depth=2).moves
    assert (reviewed.mark, reviewed.lost_fish, reviewed.best) == (found.mark, -found.cost_fish, found.alternative)
    assert str(reviewed) in found.text and str(reviewed) in reviewed.why.text


def test_why_subtracts_the_very_solutions_that_it_is_given():
    position = Position.parse(rows("frontier", 26)[0]["position"])
    proven, estimated = analyze(position, top=1, time=None, threads=1)[0], analyze(position, depth=2)[-1]
    found = explanation_of([proven, estimated])
    assert (found.exact, found.cost_fish) == (False, proven.expected_fish - estimated.expected_fish)


def test_the_worst_placement_is_marked_wherever_it_is_shown():
    record = Record(deal(seed=7))
    for _ in range(3):
        record.play(analyze(record.position, nodes=60_000)[-1].move)
    found = review(record, nodes=150_000)
    assert all(move.mark and move.best != move.move for move in found.moves)
    assert found.players[0].accuracy < 60
    explained = why(record.start, record.moves[0], nodes=60_000)
    assert explained.mark and explained.cost_chance < -0.1
    assert set(explained.chances) == set(map(str, record.start.legal_moves()))


def test_a_players_chance_falls_by_just_what_the_move_loses():
    record = sample("early-blunder")
    while len(record.moves) < 12:
        record.play(record.position.legal_moves()[0])
    found = review(record, nodes=60_000, memory=8)
    assert not any(move.exact for move in found.moves[:4])
    for move, (before, after) in zip(found.moves[:4], pairwise(found.solutions), strict=False):
        fall = (before.expected_fish - after.expected_fish) * (-1 if move.player else 1)
        assert move.lost_fish == pytest.approx(fall, abs=0.05)
        assert move.lost_chance == pytest.approx(
            max(0, before.chances[move.player] - after.chances[move.player]), abs=0.01
        )


def test_a_mark_goes_by_the_points_that_are_shown():
    assert "is a blunder: it costs about 2.4 fish and 30 points" in str(judge(*pair(2.4, 0.297, 1)))
    assert "is a mistake: it costs about 2.4 fish and 29 points" in str(judge(*pair(2.4, 0.294, 1)))


def test_a_list_gives_a_loss_at_a_table_of_four_in_chance():
    verdict = judge(*pair(0.2, 0.22, 0, sample("four-players").start))
    assert [lost(replace(verdict, coalition=each)) for each in (False, True)] == ["22 points", "0.2 fish"]
    assert lost(judge(*pair(0.2, 0.22, 0))) == "0.2 fish"


def test_a_proven_win_comes_with_a_move_that_wins():
    record, solver, claims = sample("proven-win"), Solver(threads=1), 0
    for nodes in (1000, 2000, 4000, 8000, 15_000, 30_000):
        for found in review(record, nodes=nodes, memory=8).solutions[:12]:
            if not found.exact and found.outcome == ("loss" if found.position.turn else "win"):
                claims += 1
                assert solver.solve(found.position.play(found.move), player=0, time=None).outcome == found.outcome
    assert claims


def test_a_proven_win_is_kept_although_another_move_looks_better():
    first, second, *_ = analyze(Position.parse(rows("close", 44)[0]["position"]), depth=1)
    hoped = replace(first, margin=Margin(5, 0), lower=Margin(-9, 0), upper=Margin(30, 0))
    safe = replace(second, margin=Margin(1, 0), lower=Margin(1, 0), upper=Margin(40, 0))
    found = best_of([hoped, safe])
    assert (found.move, found.outcome, found.lower.fish, found.upper.fish) == (hoped.move, None, -9, 40)
    found = worth_of([hoped, safe], 0)
    assert (found.move, found.chance, found.lower.fish, found.margin.fish, found.upper.fish) == (safe.move, 1, 1, 5, 40)


def test_practice_accepts_only_moves_about_as_good_as_the_best():
    position = Position.parse(rows("close", 34)[0]["position"])
    ranked = analyze(position, time=None, threads=1)
    played = next(each for each in ranked if (ranked[0].margin - each.margin).fish >= 3)
    puzzle = Puzzle(position, ranked[0].move, "medium", played.move, to_win=False)
    for each in ranked[:3] + ranked[ranked.index(played) :][:3]:
        assert puzzle.attempt([each.move]).correct == (judge(each, ranked[0]).mark is None)


def test_practising_an_early_blunder_gives_the_same_answer_every_time(monkeypatch):
    monkeypatch.setattr("fishcore._explain.puzzles._ATTEMPT_NODES", (10_000, 30_000))
    record = sample("early-blunder")
    (blunder, _), ranked = review(record, nodes=200_000).moves, analyze(record.start, nodes=400_000)
    assert blunder.mark
    puzzle = Puzzle(record.start, blunder.best, "medium", blunder.move, to_win=False)
    played = next(each for each in ranked if each.move == puzzle.played)
    attempts = {each.move: puzzle.attempt([each.move]) for each in ranked}
    accepted = [each for each in ranked if attempts[each.move].correct]
    assert 0 < len(accepted) < len(ranked) / 3
    assert all(each.expected_fish > played.expected_fish for each in accepted)
    assert all(puzzle.attempt([each.move]) == attempts[each.move] for each in ranked[:6])


def test_a_table_is_judged_by_each_players_own_chance():
    record = sample("four-players")
    record = Record(record.positions[34], record.moves[34:])
    own, combined = (review(record, nodes=300_000, coalition=coalition) for coalition in (False, True))
    assert (own.moves[0].mark, own.notes) == (None, [])
    assert (combined.moves[0].mark, combined.moves[0].exact, str(combined.moves[0].best)) == ("blunder", True, "a2-c2")
    assert "if the others combine" in str(combined.moves[0]) and combined.puzzles()[0].coalition
    assert "combine" not in why(record.start, "a2-b2", nodes=50_000).text
    assert "if the others combine" in why(record.start, "a2-b2", time=None, threads=1, coalition=True).text


def test_a_mark_in_a_decided_game_says_so():
    record = sample("proven-win")
    found = review(Record(record.positions[11], record.moves[11:]), time=None, threads=1)
    turning, late = found.moves[0], found.moves[5]
    assert (turning.mark, turning.decided, late.mark, late.decided) == ("blunder", False, "inaccuracy", True)
    assert solve(late.position, time=None).outcome == "loss"
    assert "already decided" in str(late) and str(found).count("inaccuracy, already decided") == 1


def test_a_pickle_of_the_last_release_keeps_its_findings():
    old = pickle.loads((DATA / "review-0.1.0.pickle").read_bytes())
    found = old["review"]
    assert [(move.mark, move.lost_chance) for move in found.moves] == [
        *zip(old["marks"], old["lost_chances"], strict=True)
    ]
    assert [player.accuracy for player in found.players] == old["accuracies"]
    assert (str(found.moves[-1].why.punishment), found.puzzles()[0].played) == ("b2-c1", old["puzzles"][0].played)
    assert old["why"].to_dict()["text"] in old["why"]._repr_svg_().replace("&#x27;", "'")
    assert old["puzzles"][0].attempt([old["puzzles"][0].move]).correct
