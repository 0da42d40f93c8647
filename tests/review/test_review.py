import json
import pickle
import random
from itertools import pairwise
from math import tanh

import pytest
import referee
from samples import DATA, KINDS, WAITING, random_text, rows

from fishcore import FishcoreError, Margin, Position, Record, Solution, Solver, best_move, deal, review, solve
from fishcore._review import ReviewedMove
from fishcore._review.judging import deciding_move

GAMES = rows("games")
QUICK = {"time": None, "threads": 1, "memory": 8}


def values(position, player):
    """The referee's margin for `player` after each move."""
    return {move: Margin(*value) for move, value in referee.move_values(referee.read(str(position)), player).items()}


def with_best_play(start, moves=()):
    record = Record(start, moves)
    while not record.position.is_over:
        record.play(solve(record.position, **QUICK).move)
    return record


@pytest.mark.parametrize("kind", KINDS)
def test_every_cost_agrees_with_the_referee(kind):
    for seed in range(6):
        record = Record(random_text(seed, 6, *kind))
        while moves := record.position.legal_moves():
            record.play(moves[seed % len(moves)])
        found = review(record, coalition=True, **QUICK)
        assert [move.move for move in found.moves] == list(record.moves)
        for move in found.moves:
            truth = values(move.position, move.player)
            assert move.exact
            assert (move.margin, move.best_margin) == (truth[str(move.move)], max(truth.values()))
            assert truth[str(move.best)] == move.best_margin
            assert move.loss == max(truth.values()) - truth[str(move.move)]
        assert found.decisive_exact
        assert found.player in record.winners or record.start.players == 2


def plantable():
    """Solved endings that the mover wins, each with a move that loses."""
    for row in rows("exact"):
        start = Position.parse(row["position"])
        margins = {move: Margin(*margin) for move, margin in row["moves"].items()}
        if start.players == 2 and margins and min(margins.values()) < (0, 0) < max(margins.values()):
            yield start, margins


def test_a_planted_mistake_is_found_with_its_exact_cost():
    cases = list(plantable())[:12]
    assert len(cases) == 12
    for start, margins in cases:
        mistake = min(margins, key=margins.get)
        found = review(with_best_play(start, [mistake]), **QUICK)
        cost = max(margins.values()) - margins[mistake]
        assert [(move.number, move.loss) for move in found.moves if any(move.loss)] == [(1, cost)]
        assert (found.decisive, found.decisive_exact) == (found.moves[0], True)
        assert f"proven that this move decided the game: move 1, {mistake} by" in found.summary


@pytest.mark.parametrize("players", [2, 3])
def test_the_last_change_of_outcome_decides(players):
    swings = []
    for seed in range(25):
        record, rng = Record(random_text(seed, 6, players, "classic", False)), random.Random(seed)
        while moves := record.position.legal_moves():
            record.play(rng.choice(moves))
        found = review(record, coalition=True, **QUICK)
        margins = [solve(position, player=found.player, **QUICK).margin for position in record.positions]
        sides = [(margin > (0, 0)) - (margin < (0, 0)) for margin in margins]
        changes = [number for number in range(1, len(sides)) if sides[number] != sides[number - 1]]
        assert found.to_dict()["decisive"] == max(changes, default=None)
        swings.append(len(changes))
    assert max(swings) > 1


@pytest.mark.parametrize(
    ("margins", "decisive"),
    [
        ([0, 0, -1, -1, -4, -4, -12], 4),  # neither the wobble around level nor the large loss in a lost game
        ([4, 4, 0, 0, -1, -1, -2], 2),
        ([4, 4, -2, 1, 1, 1, -1], 6),  # not the larger one that the rival handed back
        ([-9, -9, -9, -9, -9, -9, -20], None),  # the game was gone by then
    ],
)
def test_by_estimate_the_mistake_that_cost_the_most_prospects_decides(margins, decisive):
    record = Record(GAMES[0]["positions"][1], GAMES[0]["moves"][1:7])  # B begins, so A makes the even moves
    bounds = Margin(-99, 0), Margin(99, 0)
    solutions = [
        Solution(position, 0, (), False, Margin(fish, 0), *bounds, 1, 1, 0, _chances=(0.5 + tanh(fish / 3) / 2,) * 2)
        for position, fish in zip(record.positions, margins, strict=True)
    ]
    moves = []
    for number, (move, before, after) in enumerate(zip(record.moves, solutions, solutions[1:], strict=False), 1):
        played, best = (-each.margin if before.position.turn else each.margin for each in (after, before))
        fish = (best - played).fish
        moves.append(
            ReviewedMove(before.position, move, move, played, best, False, fish, clear=fish > 0, number=number)
        )
    assert deciding_move(record, tuple(moves), solutions) == (decisive and moves[decisive - 1], False)


def test_best_play_has_no_deciding_move():
    found = review(with_best_play(WAITING), **QUICK)
    assert (found.decisive, found.decisive_exact, any(move.clear for move in found.moves)) == (None, True, False)
    assert {solution.margin.fish for solution in found.solutions} == {-1}
    assert "No move changed the outcome" in found.summary


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_game_is_estimated_early_and_proven_late(players):
    game = next(game for game in GAMES if Position.parse(game["positions"][0]).players == players)
    record = Record(game["positions"][0], game["moves"])
    found = review(record, nodes=100_000, memory=8)
    assert (found.moves[0].exact, found.moves[-1].exact) == (False, True)
    for move in found.moves:
        assert move.best in move.position.legal_moves()
        assert move.loss >= (0, 0)
        assert bool(any(move.loss) or move.lost_fish or move.lost_chance) == (move.best != move.move)
    proven = next(move for move in found.moves if move.exact)
    assert proven.best_margin == solve(proven.position, **QUICK).margin
    assert json.loads(json.dumps(found.to_dict())) == review(record, nodes=100_000, memory=8).to_dict()


def test_a_forfeit_is_not_blamed_on_a_move():
    record = Record(GAMES[0]["positions"][0], GAMES[0]["moves"][:8])
    record.stop("timeout by A", winners=[1])
    found = review(record, depth=1)
    assert found.decisive is None
    assert "(timeout by A), and B wins" in found.summary


@pytest.mark.parametrize("limits", [{"time": 0}, {"nodes": 1}, {"depth": 1}])
@pytest.mark.parametrize("played", [0, 1, 30])
def test_the_smallest_limits_and_games_still_give_an_answer(limits, played):
    found = review(Record(GAMES[0]["positions"][0], GAMES[0]["moves"][:played]), **limits)
    assert (len(found.moves), len(found.solutions)) == (played, played + 1)
    assert "unfinished" in str(found)
    assert "unfinished" in found.to_html()


def test_progress_counts_the_moves_and_can_stop_an_endless_review():
    seen, record = [], with_best_play(WAITING)
    review(record, progress=lambda *counts: seen.append(counts), **QUICK)
    total = len(record.moves)
    assert list(dict.fromkeys(seen)) == [(done, total) for done in range(total + 1)]

    def stop(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        review(Record(GAMES[0]["positions"][0]), progress=stop, **QUICK)


def test_a_review_does_not_change_with_its_record():
    record = with_best_play(WAITING)
    found = review(record, **QUICK)
    before = found.to_dict()
    record.undo()
    assert found.to_dict() == before


@pytest.mark.parametrize("options", [{"time": -1}, {"nodes": 0}, {"memory": 0}, {"progress": 3}, {"record": "a.fish"}])
def test_bad_arguments(options):
    with pytest.raises(FishcoreError, match=next(iter(options))):
        review(**{"record": Record(WAITING)} | options)


def test_noise_is_not_blamed_on_proven_best_moves_and_blunders_are_still_found():
    blamed, blunders = [], []
    for row in rows("frontier"):
        if row["size"] == 34:
            position, solver = Position.parse(row["position"]), Solver(threads=1, memory=16)
            best = solver.solve(position, nodes=100_000)
            if best.exact:
                blamed.append(bool(review(Record(position, [best.move]), nodes=10_000, memory=8).moves[0].mark))
                for move in position.legal_moves()[:2]:
                    if (
                        solver.solve(position.play(move), player=position.turn, nodes=30_000).upper.fish
                        < row["fish"] - 7
                    ):
                        blunders.append(bool(review(Record(position, [move]), nodes=10_000, memory=8).moves[0].mark))
    assert min(len(blamed), 2 * len(blunders)) >= 10
    assert sum(blamed) <= 1
    assert sum(blunders) >= 0.8 * len(blunders)


def lopsided(seed, **options):
    """A moves at random, against the engine."""
    record, rng = Record(deal(seed=seed, **options)), random.Random(seed)
    while moves := (position := record.position).legal_moves():
        record.play(best_move(position, level=4, seed=seed) if position.turn else rng.choice(moves))
    return record


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"size": (5, 6), "penguins": 2}], ids=str)
def test_more_nodes_never_give_a_worse_review(options):
    record = lopsided(2, **options)
    ladder = [review(record, nodes=nodes, memory=16) for nodes in (1, 5000, 17_000, 40_000, 150_000)]
    for less, more in pairwise(ladder):
        for old, new in zip(less.solutions, more.solutions, strict=True):
            assert old.lower <= new.lower <= new.margin <= new.upper <= old.upper
            assert new.exact >= old.exact
        assert all(old == new for old, new in zip(less.moves, more.moves, strict=True) if old.exact)
    assert sum(move.exact for move in ladder[-1].moves) > sum(move.exact for move in ladder[0].moves)
    assert all(move.exact or not move.loss.floes for found in ladder for move in found.moves)


def test_a_few_times_the_cost_of_its_proofs_proves_a_game():
    record = lopsided(3, size=(5, 5), penguins=2)
    record = Record(record.positions[3], record.moves[3:])
    proven = review(record, **QUICK)
    cost = sum(solution.nodes for solution in proven.solutions)
    assert cost > 5000
    assert review(record, nodes=6 * cost, memory=8).moves == proven.moves  # the estimates take their share


def test_a_lopsided_game_names_the_largest_losses_and_rates_the_players():
    record = lopsided(1)
    found = review(record, nodes=150_000, memory=8)
    loser, winner = found.players
    named = [move for move in found.moves if f"move {move.number}, {move.move} by A" in found.summary]
    largest = sorted(found.moves, key=lambda move: move.lost_fish)[-2:]
    assert sorted(move.loss for move in named)[-2:] == [move.loss for move in largest]
    assert found.summary.count("looks best") == sum(not move.exact for move in named) > 0
    assert (loser.worst[0], loser.worst[0].mark) == (largest[-1], "blunder")
    assert 0 < loser.accuracy < winner.accuracy - 10 <= 90
    chosen = [move for move in found.moves if move.player == 0 and len(move.position.legal_moves()) > 1]
    assert loser.average_loss == pytest.approx(sum(move.lost_fish for move in chosen if move.clear) / len(chosen))
    assert loser.blunders == sum(move.mark == "blunder" for move in chosen)
    fish = [score.fish for score in record.position.scores]
    assert found.summary.startswith(f"B wins by {fish[1] - fish[0]} fish, {fish[1]}-{fish[0]}.")
    margins = [line.split()[-4] for line in str(found).splitlines()[2:] if line.endswith("proven")][-4:]
    assert set(margins) == {str(fish[0] - fish[1])}  # A's, whoever moved


def test_an_unfinished_game_counts_the_fish_as_the_score_cards_do():
    assert review(Record(WAITING), **QUICK).summary == "The game is unfinished at 30-28."


def test_the_annotated_game_keeps_its_own_comments_and_replaces_earlier_findings():
    start, margins = next(plantable())
    record = with_best_play(start, [min(margins, key=margins.get)])
    record.comments, record.tags, record.names = {1: "Oops}", 2: ""}, {"Event": "Club"}, ["a\nb", "c"]
    found = review(record, **QUICK)
    annotated = found.annotated()
    assert annotated.comments[1] == f"Oops}}\nfishcore: Blunder. Better: {found.moves[0].why}"
    assert "accuracy 100" in annotated.comments[0]
    assert (annotated.moves, annotated.tags, annotated.comments[2]) == (record.moves, record.tags, "")
    assert found.record == record != annotated == Record.parse(str(annotated))
    assert review(annotated, **QUICK).annotated() == annotated


def test_blunders_become_puzzles():
    start, margins = next(plantable())
    blunder = min(margins, key=margins.get)
    found = review(with_best_play(start, [blunder]), **QUICK)
    (puzzle,) = found.puzzles()
    assert (found.puzzles(start.turn), found.puzzles(1 - start.turn)) == ([puzzle], [])
    assert (puzzle.position, str(puzzle.played), puzzle.to_win) == (start, blunder, True)
    assert {move: puzzle.attempt([move]).correct for move in margins} == {
        move: margins[move] > (0, 0) for move in margins
    }


def test_a_review_of_the_first_release_has_the_new_findings():
    old = pickle.loads(pickle.loads((DATA / "pickles-0.1.0.pickle").read_bytes())["review"][-1])
    assert ([player.accuracy for player in old.players], old.puzzles()) == ([100, 100], [])
    assert (old.moves[0].lost_chance, old.moves[0].why.move) == (0, old.moves[0].move)
    assert old.annotated().comments[1] == "first"
