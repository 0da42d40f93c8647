"""The commands deal, show, solve and analyze, and what all commands share."""

import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from samples import DATA, WAITING, board, rows

import fishcore
from fishcore._cli import main

START = str(fishcore.deal(seed=1))


def run(*arguments, stdin=None):
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_help_lists_every_command_and_each_has_its_own():
    names = main.list_commands(None)
    assert {"deal", "show", "solve", "analyze", "bench"} <= set(names)
    for name in names:
        assert f"\n  {name} " in run("--help")
        assert f"Usage: fishcore {name}" in run(name, "--help")
    assert fishcore.__version__ in run("--version")


def test_deal_prints_the_text():
    expected = fishcore.deal(seed=7, players=3, even=True, first_row=7)
    assert run("deal", "--seed", "7", "--players", "3", "--even", "--first-row", "7") == f"{expected}\n"
    assert run("deal", "--rules", "sc2023").endswith("rules=sc2023\n")


def test_a_position_is_text_or_a_file_or_standard_input(tmp_path):
    (tmp_path / "board.txt").write_text(WAITING + "\r\n", encoding="utf-16")
    expected = f"{fishcore.Position.parse(WAITING).diagram()}\n# A to slide, with 5 legal moves\n"
    assert run("show", WAITING) == run("show", *WAITING.split()) == expected
    assert run("show", str(tmp_path / "board.txt")) == run("show", "-", stdin=WAITING) == expected


def test_solve_draws_the_best_move_as_a_notebook_does():
    assert run("solve", "--svg", WAITING) == fishcore.solve(fishcore.Position.parse(WAITING))._repr_svg_() + "\n"
    for other in ["--json"], ["--player", "all"]:
        result = CliRunner().invoke(main, ["solve", "--svg", WAITING, *other])
        assert (result.exit_code, result.stdout, "one solution" in result.stderr) == (2, "", True)


def test_play_deals_as_deal_does(tmp_path, monkeypatch):
    flags = ["--seed", "7", "--even", "--first-row", "7"]
    monkeypatch.chdir(tmp_path)
    run("play", *flags, stdin="save\nquit\n")
    assert f"{next(fishcore.read_records('game.fish')).start}\n" == run("deal", *flags)
    assert "for a new deal" in CliRunner().invoke(main, ["play", WAITING, "--even"]).stderr


def test_show_draws_svg():
    assert ElementTree.fromstring(run("show", "--svg", WAITING)).tag == "{http://www.w3.org/2000/svg}svg"


def test_solve_draws_the_board_and_says_the_result():
    position, output = fishcore.Position.parse(WAITING), run("solve", WAITING, "--time", "none")
    assert output.startswith(f"{position.diagram()}\n\nB wins by 1 fish: A plays {fishcore.solve(position).move}\n")
    estimate, shown = fishcore.solve(START, depth=1), run("solve", START, "--depth", "1")
    assert "not proven" in shown and f"{estimate.expected_fish:+.1f} ± {estimate.error:.1f} fish for A" in shown


def test_json_has_the_solutions_fields():
    found = json.loads(run("solve", START, "--json", "--nodes", "500", "--player", "b", "--memory", "8"))
    expected = fishcore.solve(fishcore.Position.parse(START), nodes=500, player=1, memory=8)
    assert found.pop("seconds") > 0
    assert found == {
        "coalition": True,
        "chances": list(expected.chances),
        "visited": expected.visited,
        "position": START,
        "player": 1,
        "move": str(expected.move),
        "line": [str(move) for move in expected.line],
        "exact": False,
        "outcome": None,
        "margin": {"fish": expected.margin.fish, "floes": expected.margin.floes},
        "lower": {"fish": expected.lower.fish, "floes": expected.lower.floes},
        "upper": {"fish": expected.upper.fish, "floes": expected.upper.floes},
        "expected_fish": expected.expected_fish,
        "error": expected.error,
        "chance": expected.chance,
        "depth": expected.depth,
        "nodes": expected.nodes,
    }


def test_solve_shows_what_every_seat_can_force():
    text = next(row["position"] for row in rows("exact") if row["kind"] == "3 players")
    expected = [fishcore.solve(fishcore.Position.parse(text), player=seat) for seat in range(3)]
    found = json.loads(run("solve", text, "--player", "all", "--json"))
    assert [row["margin"] for row in found] == [solution.margin._asdict() for solution in expected]
    assert all(str(solution) in run("solve", text, "--player", "all") for solution in expected)


def test_analyze_ranks_every_move():
    row = rows("exact")[0]
    found = json.loads(run("analyze", row["position"], "--json"))
    assert {item["move"]: list(item["margin"].values()) for item in found} == row["moves"]
    table = run("analyze", row["position"]).split("\n\n")[1].splitlines()
    assert table[1].split()[:7] == ["a6-c6", "-2", "fish,", "-4", "floes", "proven", "loss"]
    assert len(table) == 1 + len(found)
    assert "estimate" in run("analyze", START, "--depth", "1", "--goal", "outcome")


@pytest.mark.parametrize("command", ["show", "solve", "analyze"])
def test_a_finished_game_names_its_winner(command):
    assert "The game is over: B wins by 3 fish" in run(command, board(fields="fish=5,8 floes=4,4"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "no-such-file.txt"], "no-such-file.txt"),
        (["solve", "."], "."),
        (["solve", WAITING.replace("A1", "A0")], "a2"),
        (["solve", WAITING + " " * 5000], "4 KiB"),
        (["bench", "--compare", "\x1b[2J"], "x1b"),
        (["solve", sys.executable], "binary"),
        (["solve", WAITING, "--time", "-1"], "time must be"),
        (["solve", WAITING, "--time", "nan"], "time must be"),
        (["solve", WAITING, "--time", "soon"], "--time"),
        (["solve", WAITING, "--memory", "0"], "memory"),
        (["solve", WAITING, "--player", "C"], "the players are A, B"),
        (["analyze", WAITING, "--player", "all"], "the players are A, B"),
        (["analyze", WAITING, "--depth", "0"], "depth must be"),
        (["deal", "--players", "5"], "players must be"),
        (["bench", "--threads", "0"], "threads must be"),
        (["bench", "--compare", sys.executable], "not a run saved"),
        (["_options"], "No such command"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, cause):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error: ") == 1
    assert cause in result.stderr.splitlines()[-1]
    assert "\x1b" not in result.stderr


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_a_terminal_gets_live_progress_and_ctrl_c_gives_what_is_known(command):
    ours, theirs = pytest.importorskip("pty").openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "fishcore", command, START, "--time", "100", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "200"},
    ) as process:
        os.close(theirs)
        shown = b""
        while b"not proven" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.stdout.read())
    os.close(ours)
    assert process.returncode == 130
    assert (found if command == "solve" else found[0])["position"] == START


def test_a_pipe_gets_no_progress():
    result = CliRunner().invoke(main, ["solve", START, "--time", "0.2"])
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", str(DATA / "record-v1.fish")], "holds several games"),
        (["show", "/home/me/games/fish/2024/club/friday/board.txt"], "neither a file nor a position"),
        (["deal", "--rules", "sc2023", "--players", "3"], "two players, not 3"),
    ],
)
def test_a_likely_slip_is_called_by_its_name(arguments, cause):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == 2 and cause in done.output
