"""Games where a position is expected, and further moves."""

import gzip
import json

import pytest
from click.testing import CliRunner
from replays import fish_of, memento, random_game, replay
from samples import board

from fishcore import Position, Record, deal, write_records
from fishcore._cli import main

LANES = board("3A11", ".", "B12", fields="fish=1,1 floes=1,1")
TEXTS, MOVES = random_game(3)
GAME = Record(TEXTS[0], MOVES[:12])


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def shown(*arguments, **options):
    done = run("show", *arguments, **options)
    assert (done.exit_code, done.stderr) == (0, "")
    return Position.parse(done.stdout)


@pytest.mark.parametrize(
    "data",
    [
        str(GAME).encode(),
        gzip.compress(str(GAME).encode("utf-16")),
        f"Größe\n{GAME.start.diagram()}\nMoves: {'?! '.join(MOVES[:12])} !".encode("cp1252"),
        f"{GAME.start} moves: {' '.join(MOVES[:12])}".encode(),
        replay(TEXTS[:13], MOVES[:12], fault="LEFT").encode(),
    ],
    ids=["saved", "zipped", "typed", "one line", "replay"],
)
def test_a_game_is_its_last_position_or_a_chosen_one(tmp_path, data):
    (file := tmp_path / "game").write_bytes(data)
    assert shown(file) == shown("-", input=data) == GAME.position
    assert [shown(file, "--after", count) for count in (0, 9)] == [GAME.start, GAME.positions[9]]
    further = ["--play", f"{MOVES[7]}, {MOVES[8].replace('-', ' ')}??", "--play", MOVES[9]]
    assert shown(file, "--after", 7, *further) == GAME.positions[10]


def test_solve_and_analyze_answer_for_the_position_after_the_moves():
    solved = json.loads(run("solve", f"{LANES}\nmoves: b1-c1", "--json").stdout)
    assert (solved["player"], solved["move"], solved["margin"]["fish"]) == (1, "a3-b3", 1)
    [analyzed] = json.loads(run("analyze", LANES, "--play", "b1-a1!", "--json").stdout)
    assert (analyzed["player"], analyzed["margin"]["fish"]) == (1, -1)


def test_a_lone_state_is_a_position(tmp_path):
    state = memento(12, TEXTS[12], MOVES[11], fish_of(TEXTS[12]))
    (tmp_path / "state.xml").write_text(state, encoding="utf-16")
    for position in (shown(tmp_path / "state.xml"), shown(state)):
        assert (position.ice, position.legal_moves()) == (GAME.position.ice, GAME.position.legal_moves())


def test_a_title_that_mentions_moves_makes_no_game():
    assert shown("-", input=f"Moves: none yet\n{deal(seed=1).diagram()}") == deal(seed=1)


def test_a_small_board_with_moves():
    start = deal(seed=1, size=(4, 5), penguins=2)
    move = start.legal_moves()[0]
    found = shown("-", input=f"{start.diagram()}\nmoves: {move}")
    assert (found, found.size) == (start.play(move), (4, 5))


def test_one_game_of_several_must_be_chosen(tmp_path):
    write_records(file := tmp_path / "two.fish", [Record(LANES), GAME])
    assert shown(file, "--game", 2, "--after", 3) == GAME.positions[3]
    for arguments, cause in [
        ([file], "holds several games: choose one with --game N"),
        ([file, "--game", 3], "there are 2 games"),
        ([file, "--game", 2, "--after", 13], "the game has 12 moves"),
        ([LANES, "--game", 2], "there is 1 game"),
        ([LANES, "--play", "b1-a1 a3-c3"], "--play: move 2: a3-c3 is illegal: c3 is water"),
        ([LANES, "--play", "best"], "--play: 'best' is not a move"),
    ]:
        done = run("show", *arguments)
        assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True), done.stderr
