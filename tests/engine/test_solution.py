import csv
import io
import json

import pytest
from samples import DATA, WAITING, board

import fishcore
from fishcore import Margin, Move, Position, Solution
from fishcore._cli._solutions import json_of

TWO, THREE = board("A11B1"), board("A11B11C1")


def solution(text, margin, lower=None, upper=None, player=0):
    position = Position.parse(text)
    line = () if position.is_over else (Move.parse("a1-b1"),)
    margins = (Margin(*pair) for pair in (margin, lower or margin, upper or margin))
    return Solution(position, player, line, lower is None, *margins, depth=3, nodes=40, seconds=0.5)


OPEN = (-9, 0), (9, 0)


@pytest.mark.parametrize(
    ("found", "outcome", "sentence"),
    [
        (solution(TWO, (3, -1)), "win", "A wins by 3 fish: play a1-b1"),
        (solution(TWO, (-3, 1), player=1), "loss", "A wins by 3 fish: play a1-b1"),
        (solution(TWO, (-2, 0)), "loss", "B wins by 2 fish: A plays a1-b1"),
        (solution(TWO, (0, 1)), "win", "A wins by 1 floe, level on fish: play a1-b1"),
        (solution(TWO, (0, 0)), "draw", "It is a draw: A plays a1-b1"),
        (solution(TWO, (4, 0), (0, 1), (9, 0)), "win", "A wins (proven), by an estimated 4 fish: play a1-b1"),
        (solution(TWO, (4, 0), (0, 0), (9, 0)), None, "A leads by about 4 fish (an estimate, not proven): play a1-b1"),
        (solution(TWO, (0, 2), *OPEN), None, "The game looks level (an estimate, not proven): A plays a1-b1"),
        (solution(THREE, (2, 0)), "win", "A can force a win by 2 fish: play a1-b1"),
        (
            solution(THREE, (-2, 0), player=2),
            "loss",
            "C cannot force a win if the others combine, and then ends behind by 2 fish: A plays a1-b1",
        ),
        (
            solution(THREE, (-2, 0), *OPEN),
            None,
            "A ends about 2 fish behind if the others combine (an estimate, not proven): play a1-b1",
        ),
        (solution(board(fields="fish=5,8,7"), (-3, 0)), "loss", "The game is over: B wins by 1 fish"),
        (solution(board(fields="fish=5,5"), (0, 0)), "draw", "The game is over: A and B draw"),
    ],
    ids=lambda item: item if isinstance(item, str) else "",
)
def test_a_solution_says_what_is_known(found, outcome, sentence):
    assert (found.outcome, str(found)) == (outcome, sentence)


def test_to_dict_is_flat():
    found = solution(TWO, (1, 2), (-3, 4), (5, 6))
    assert json.loads(json.dumps(found.to_dict())) == {
        "position": str(Position.parse(TWO)),
        "player": 0,
        "move": "a1-b1",
        "line": "a1-b1",
        "exact": False,
        "outcome": None,
        "margin_fish": 1,
        "margin_floes": 2,
        "lower_fish": -3,
        "lower_floes": 4,
        "upper_fish": 5,
        "upper_floes": 6,
        "expected_fish": 1.0,
        "error": 4.0,
        "chance": found.chance,
        "depth": 3,
        "nodes": 40,
        "seconds": 0.5,
        "visited": None,
        "coalition": True,
        "chances": f"{found.chances[0]} {found.chances[1]}",
    }


def through_csv(row):
    file = io.StringIO()
    writer = csv.DictWriter(file, row)
    writer.writeheader()
    writer.writerow(row)
    return next(csv.DictReader(io.StringIO(file.getvalue())))


def through_json_dump(row):
    json.dump(row, file := io.StringIO())
    return json.loads(file.getvalue())


@pytest.mark.parametrize(
    ("position", "options"),
    [
        (WAITING, {"player": "B"}),
        (board(fields="fish=5,5"), {}),
        (fishcore.deal(seed=1, size="4x5"), {"nodes": 3000}),
        (fishcore.deal(seed=1, rules="sc2023"), {"depth": 2}),
        (fishcore.deal(seed=1, players=4), {"nodes": 1000, "coalition": False}),
    ],
    ids=["proven", "over", "cut off", "sc2023", "four"],
)
def test_a_solution_comes_back_from_each_form(position, options):
    found = fishcore.solve(position, **options)
    for row in found.to_dict(), through_csv(found.to_dict()), through_json_dump(json_of(found)):
        again = Solution.from_dict(row | {"id": "mine"})
        assert (again, again.to_dict(), str(again)) == (found, found.to_dict(), str(found))


def test_the_rows_of_the_first_release_come_back():
    for line in (DATA / "batch-v1.jsonl").read_text().splitlines():
        row = json.loads(line)
        assert json_of(Solution.from_dict(row)).items() >= row.items()


def test_a_row_with_only_its_own_chance_keeps_it():
    row = solution(THREE, (-2, 0), *OPEN).to_dict() | {"chance": 0.25, "chances": None}
    assert Solution.from_dict(row).chance == 0.25


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lower_fish": None}, "it has no 'lower_fish'"),
        ({"line": "a1-h8"}, "a1-h8 is illegal"),
        ({"exact": True}, "do not fit together"),
        ({"exact": "maybe"}, "'maybe'"),
        ({"player": 2}, "player must be from 0 to 1"),
        ({"depth": "deep"}, "'deep'"),
    ],
    ids=str,
)
def test_a_damaged_row_is_refused(change, cause):
    with pytest.raises(fishcore.NotationError, match=cause):
        Solution.from_dict(solution(TWO, (1, 2), *OPEN).to_dict() | change)


def test_a_depth_that_covers_the_game_gives_the_proof():
    free = 11
    assert not fishcore.solve(WAITING, depth=2).exact
    for found in fishcore.solve(WAITING, depth=1000), *fishcore.analyze(WAITING, depth=free), fishcore.solve(WAITING):
        assert found.exact and found.depth == len(found.line) > 2


@pytest.mark.parametrize(("players", "coalition"), [(2, True), (3, False)])
def test_a_pass_of_the_network_is_work_but_no_position(players, coalition):
    start = fishcore.deal(seed=1, players=players)
    found = fishcore.solve(start, nodes=5000, depth=30, coalition=coalition)
    assert found.nodes / 11 <= found.visited < found.nodes / 3
    moves = fishcore.analyze(start, nodes=5000, coalition=coalition)
    assert 0 < sum(each.visited for each in moves) < sum(each.nodes for each in moves) / 2


def test_each_position_is_counted_once():
    """The first iteration visits each child to rank it, and again to search it."""
    start = fishcore.deal(seed=1)
    assert fishcore.solve(start, depth=1).visited == 2 * len(start.legal_moves())
