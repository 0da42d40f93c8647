"""why, regions and puzzle, and the same in the terminal game."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from samples import board

from fishcore import Position, Record, puzzle
from fishcore._cli import main

LANES = board("3A11", ".", "B12", fields="fish=1,1 floes=1,1")
MIXED = board("3A11", ".", "B12A11", fields="fish=1,1 floes=1,1")


def run(*arguments, typed=()):
    done = CliRunner().invoke(
        main, list(map(str, arguments)), "".join(f"{line}\n" for line in typed), catch_exceptions=False
    )
    done.words = " ".join(done.output.split())
    return done


def test_why():
    assert (
        "b1-a1 slides onto 3 fish that only A can reach. The next best move found, b1-c1, costs 2"
        in run("why", LANES).words
    )
    found = json.loads(run("why", LANES, "--move", "b1-c1?", "--json").stdout)
    assert (found["alternative"], found["cost"]["fish"], found["punishment"]) == ("b1-a1", -2, "a3-b3")
    assert (
        "costs 2 fish and the win against b1-a1"
        in ElementTree.fromstring(run("why", LANES, "--move", "b1-c1", "--svg").stdout)[0].text
    )


def test_regions():
    lines = run("regions", MIXED).stdout.splitlines()
    assert [lines[1].split()[:4], lines[3].split()[:5]] == [["1", "#1", "A", "#1"], ["3", "B", "#2", "A", "#2"]]
    assert lines[-3:] == [
        "#1  2 floes: A catches 3 of 4 fish",
        "    route: b1-a1",
        "#2  2 floes: 3 fish, contested by A and B",
    ]
    own, contested = json.loads(run("regions", MIXED, "--json").stdout)
    assert (own["catch"], own["route"], contested["catch"]) == ({"fish": 3, "floes": 1}, ["b1-a1"], None)
    assert ElementTree.fromstring(run("regions", MIXED, "--svg").stdout).tag.endswith("svg")


def test_a_puzzle_is_refuted_and_then_played_out():
    found, moves, own = puzzle(seed=2, grade="easy", size=(5, 6), penguins=2), [], []
    while not own or not attempt.solved:  # noqa: F821 (it is set once there is a move)
        own.append(found.hint(moves).move)
        attempt = found.attempt([*moves, own[-1]])
        moves += [own[-1], *attempt.replies]
    wrong = next(move for move in found.position.legal_moves() if move != found.move)
    typed = ["nonsense", found.move.source, "hint", wrong, "answer", *own]
    done = run("puzzle", "--seed", 2, "--grade", "easy", "--size", "5x6", "--penguins", 2, typed=typed)
    told = ["is not a move", "can slide to", f"Move the penguin on {found.move.source}", f"{wrong} loses by", "Solved"]
    places = [done.words.index(words) for words in told]
    assert (done.exit_code, places) == (0, sorted(places))
    assert "a6" not in done.words


def test_puzzles_as_data():
    rows = list(map(json.loads, run("puzzle", "--seed", 5, "--count", 2, "--json").stdout.splitlines()))
    assert rows == [puzzle(seed=seed).to_dict() for seed in (5, 6)]
    assert Position.parse(rows[0]["position"]).is_legal(rows[0]["move"])


def test_a_games_blunders_as_puzzles(tmp_path):
    Record(LANES, ["b1-c1", "a3-b3"]).save(file := tmp_path / "game.fish")
    words = run("puzzle", file, typed=["b1-c1", "b1-a1"]).words
    assert words.index("A played b1-c1 here") < words.index("b1-c1 loses by 1 fish") < words.index("A wins by 1 fish")
    assert "no blunder by B" in run("puzzle", file, "--player", "B").stderr


def test_the_terminal_game_explains():
    typed = ["why last", "why", "why b1-c1", "regions", "b1-c1", "why last", "review"]
    words = run("play", LANES, "--seats", "person,person", typed=typed).words
    for told in (
        "no move has been played yet",
        "The next best move found, b1-c1, costs 2 fish",
        "2 floes: A catches 3 of 4 fish: a1 c1",
        "proven blunder",
    ):
        assert told in words
    assert words.count("b1-c1 is a blunder: it costs 2 fish") == 3  # the review says the same


def test_a_small_board_is_dealt_played_and_reviewed(tmp_path):
    words = run("play", "--size", "3x4", "--penguins", 1, "--seats", "beginner,easy", "--seed", 1).words
    assert ("Game over" in words, "Engine level beginner" in words, "a4" in words) == (True, True, False)
    file = tmp_path / "small.fish"
    run("play", "--size", "3x4", "--penguins", 1, "--seats", "2,person", typed=[f"save {file}"])
    assert "size=3x4" in run("play", "--resume", file, typed=["moves"]).words + run("show", file).words
    assert json.loads(run("review", file, "--json").stdout)["moves"][0]["exact"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["why", LANES, "--move", "b1-d1"], "d1 is water"),
        (["why", LANES, "--json", "--svg"], "only one of"),
        (["regions", board("111", fields="place=1,1")], "until every penguin is placed"),
        (["puzzle", "--player", "A"], "--player is for the blunders of a game"),
        (["puzzle", "game.fish", "--grade", "hard"], "--grade is for new puzzles"),
        (["puzzle", "--svg", "--count", 2], "draws one"),
        (["play", "--after", 3], "--after is for a position or a game"),
        (["play", LANES, "--size", "5x6"], "--size is for a new deal"),
    ],
)
def test_bad_input(arguments, cause):
    done = run(*arguments)
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True)
