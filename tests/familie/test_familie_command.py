import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner
from familie_tables import laid

from fishcore._cli import main
from fishcore.familie import Game, simulate

#       0         1      2            3         4  5  6
DEAL = "red papa, red 2, yellow papa, yellow 2, P, P, red 1"


def run(*words, typed=""):
    return CliRunner().invoke(main, ["familie", *map(str, words)], input=typed)


def output_of(*words, typed=""):
    done = run(*words, typed=typed)
    assert done.exit_code == 0, done.output
    return done.output


def test_simulate_writes_json_for_all_its_options():
    flags = "--games 300 --seed 5 --recall 0.5,Adult,1 --babies 2,3,4 --remove-predators --tiles papa,2*2,predator*4"
    options = {"recall": [0.5, "adult", 1], "babies": [2, 3, 4], "tiles": "papa,2*2,predator*4"}
    expected = simulate(3, games=300, seed=5, remove_predators=True, **options).to_dict()
    assert json.loads(output_of("simulate", "--json", *flags.split())) == expected


def test_simulate_answers_a_parents_three_questions():
    found = simulate(games=2000, seed=1)
    text = output_of("simulate", "--games", 2000, "--seed", 1)
    assert f"Length: {found.mean_turns:.1f} turns" in text
    assert f"{found.going_last.chance:.1%} [{found.going_last.low:.1%}, {found.going_last.high:.1%}] going last" in text
    assert f"--babies {found.handicap.babies[0]},12" in text


def test_going_first_is_given_a_worth_only_beyond_the_noise():
    flags = ["simulate", "--recall", 0, "--seed", 1, "--tiles", "papa,predator*2", "--babies", 0, "--games"]
    assert "Going first: makes no difference" in output_of(*flags, 5)
    assert "Going first: worth" in output_of(*flags, 20_000)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("simulate --players 5", "players must be from 2 to 4"),
        ("simulate --players 3 --recall child,adult", "one for each of the 3 players"),
        ("simulate --recall person", "recall must be toddler"),
        ("simulate --babies 12,", "babies must be a number, not ''"),
        ("simulate --babies ²", "babies must be a number"),
        ("simulate --tiles papa,shark", "entry 2 of the tile list"),
        ("play --babies 16", "red cannot win"),
        ("play --resume missing.json", "missing.json: No such file"),
        ("play --resume missing.json --babies 3", "--babies cannot be changed"),
    ],
)
def test_bad_options_get_one_line(words, complaint):
    done = run(*words.split())
    assert (done.exit_code, len(done.output.splitlines())) == (2, 1)
    assert complaint in done.output


def test_two_people_play_a_whole_game(tmp_path):
    laid(DEAL).save(path := tmp_path / "game.json")
    typed = ["0", "0", "7", "what", "", "4", "1", "5", "hint", "4", "6", "3", "flip 0", "4", "0", "4", "papa"]
    text = output_of("play", "--resume", path, "--recall", "person", typed="\n".join(typed))
    for words in [
        "cannot flip 0: that tile is already face up",
        "the spots are 0 to 6, not 7",
        "'what' is not an action",
        "Red turns over red papa at 0 and predator at 4. Red papa is set aside.",
        "The predator swims from 4 to 0.",
        "Yellow, move the predator (1, 4)",
        "]: move 1, 4",
        "Red 1 joins its family.",
        "Red, take back a fish (papa, 2)",
        "Red has the whole family and wins!",
    ]:
        assert words in text
    assert Game.load(path).winner == 0


def test_only_tiles_that_were_turned_over_are_printed(tmp_path):
    laid(DEAL).save(path := tmp_path / "game.json")
    text = output_of("play", "--resume", path, typed="3\nhint\nquit\n")
    assert [tile for tile in DEAL.replace("P", "predator").split(", ") if tile in text] == ["yellow 2"]


def test_computers_play_a_seeded_game_by_themselves():
    words = ["play", "--recall", "toddler,perfect,0.5", "--seed", 3]
    assert output_of(*words) == output_of(*words)
    assert output_of(*words).endswith("has the whole family and wins!\n")


def test_a_game_is_kept_when_the_input_ends_and_never_overwritten(tmp_path):
    path = tmp_path / "game.json"
    assert "Saved in" in output_of("play", "--players", 3, "--save", path, typed="5\n")
    assert (Game.load(path).players, list(Game.load(path).view().face_up)) == (3, [5])
    done = run("play", "--save", path)
    assert (done.exit_code, Game.load(path).players) == (2, 3)
    assert "--resume" in done.output
    assert "Saved in" in output_of("play", "--resume", path, "--save", path)
    assert "end the name in .json" in run("play", "--save", tmp_path / "game.xlsx").output
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("term", "has_escapes"), [("xterm", True), ("dumb", False)])
def test_a_dumb_terminal_gets_no_escape_codes(term, has_escapes):
    ours, theirs = pty.openpty()
    os.write(ours, b"0\n1\n\nquit\n" * 9)
    command, shown = [sys.executable, "-m", "fishcore", "familie", "play", "--recall", "person,person"], b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": term}):
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert b"turns over" in shown and (b"\x1b" in shown) == has_escapes
