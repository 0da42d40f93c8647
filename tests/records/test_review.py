import json
import random

import pytest
import referee
from samples import KINDS, WAITING, random_text, rows

from fishcore import FishcoreError, Margin, Position, Record, Solution, review, solve
from fishcore._records import ReviewedMove
from fishcore._records.reviewing import _decisive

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
        found = review(record, **QUICK)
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
        assert [(move.number, move.loss) for move in found.moves if move.loss] == [(1, cost)]
        assert (found.decisive, found.decisive_exact) == (found.moves[0], True)
        assert f"proven that this move decided the game: move 1, {mistake} by" in found.summary


@pytest.mark.parametrize("players", [2, 3])
def test_the_last_change_of_outcome_decides(players):
    swings = []
    for seed in range(25):
        record, rng = Record(random_text(seed, 6, players, "classic", False)), random.Random(seed)
        while moves := record.position.legal_moves():
            record.play(rng.choice(moves))
        found = review(record, **QUICK)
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
    ],
)
def test_by_estimate_the_mistake_that_cost_the_most_prospects_decides(margins, decisive):
    record = Record(GAMES[0]["positions"][1], GAMES[0]["moves"][1:7])  # B begins, so A makes the even moves
    bounds = Margin(-99, 0), Margin(99, 0)
    solutions = [
        Solution(position, 0, (), False, Margin(fish, 0), *bounds, 1, 1, 0)
        for position, fish in zip(record.positions, margins, strict=True)
    ]
    moves = []
    for number, (move, before, after) in enumerate(zip(record.moves, solutions, solutions[1:], strict=False), 1):
        played, best = (-each.margin if before.position.turn else each.margin for each in (after, before))
        moves.append(ReviewedMove(number, before.position, move, move, played, best, False))
    assert _decisive(record, tuple(moves), solutions) == (moves[decisive - 1], False)


def test_best_play_has_no_deciding_move():
    found = review(with_best_play(WAITING), **QUICK)
    assert (found.decisive, found.decisive_exact, any(move.loss for move in found.moves)) == (None, True, False)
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
        assert bool(move.loss) == (move.best != move.move)
    proven = next(move for move in found.moves if move.exact)
    assert proven.best_margin == solve(proven.position, **QUICK).margin
    assert json.loads(json.dumps(found.to_dict())) == review(record, nodes=100_000, memory=8).to_dict()
    assert any("guarantee" in note for note in found.notes) == (players > 2)


def test_a_forfeit_is_not_blamed_on_a_move():
    record = Record(GAMES[0]["positions"][0], GAMES[0]["moves"][:8])
    record.stop("timeout by A", winners=[1])
    found = review(record, depth=1)
    assert found.decisive is None
    assert "(timeout by A), and B won" in found.summary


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
