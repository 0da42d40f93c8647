import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

import fishcore
from fishcore._cli import main
from fishcore.arena import play_match

FISHCORE = [sys.executable, "-m", "fishcore"]
EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input)


def test_the_table_is_that_of_the_function():
    result = run("arena", "greedy", "random", "--players", 3, "--games", 6, "--seed", 4, "--no-rotate", "--even")
    match = play_match(["greedy", "random", "random"], games=6, seed=4, rotate=False, even=True)
    assert (result.exit_code, result.output) == (0, f"{match}\n")
    assert f"{match.players[0].share.value:.1%} [{100 * match.players[0].share.low:.1f}, " in result.output


def test_json_and_csv(tmp_path):
    path = tmp_path / "rows.csv"
    options = ["--name", "=1+1", "--name", 'a,"b"', "--sprt", -10, 100, "--json", "--csv", path]
    summary = json.loads(run("arena", "greedy", "random", *options).output)
    assert summary["sprt"]["passed"] is True and summary["players"][0]["name"] == "=1+1"
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 2 * summary["games"] and {row["player"] for row in rows} == {"'=1+1", 'a,"b"'}
    assert [int(row["margin_fish"]) for row in rows] == [row["margin_fish"] for row in summary["rows"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["greedy"], "two to four"),
        (["greedy", "random", "random", "--players", 2], "--players is 2"),
        (["greedy", "random", "--csv", "a", "--results", "./a"], "would overwrite a"),
        (["greedy", "random", "--csv", "nowhere/a"], "folder does not exist"),
        (["greedy", "random", "--results", "a.CSV"], "end the name in .jsonl"),
        (["greedy", "random", "--csv", "a.xlsx"], "end the name in .csv"),
        (["random"] * 5, "in a round robin or a gauntlet"),
        (["greedy", "random", "--round-robin", "--players", 3], "games have two players"),
        (["greedy", "random", "--starts", "missing"], "No such file"),
        (["greedy", "random", "--results", "nowhere/a"], "folder does not exist"),
        (["greedy", "random", "--sprt", 5, 0], "elo0 below elo1"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = run("arena", *arguments)
    assert result.exit_code == 2 and message in result.output and result.output.count("\n") == 1


@pytest.mark.parametrize(
    ("seat", "victim", "message"),
    [
        ("bot.py:f", "bot.py", "in use"),
        (f"{sys.executable} bot.py", "bot.py", "in use"),
        ("random", "starts.txt", "in use"),
        ("random", "match.jsonl", "would not make again"),
        ("random", "kept.csv", "write-protected"),
    ],
)
def test_the_csv_replaces_nothing_else_and_is_checked_first(tmp_path, monkeypatch, seat, victim, message):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text("raise SystemExit")
    Path("starts.txt").write_text(str(fishcore.deal()))
    for _ in range(2):  # an earlier CSV may be replaced
        assert (
            run("arena", "greedy", "random", "--games", 2, "--results", "match.jsonl", "--csv", "kept.csv").exit_code
            == 0
        )
    Path("kept.csv").chmod(0o444)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run("arena", seat, "random", "--starts", "starts.txt", "--results", "new.jsonl", "--csv", victim)
    assert result.exit_code == 2 and message in result.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_csv_replaces_only_that_of_the_same_match(tmp_path):
    def status(*arguments):
        return run("arena", "greedy", "random", "--games", 4, *arguments, "--csv", path).exit_code

    path = tmp_path / "rows.csv"
    assert [status("--games", 2), status(), status("--workers", 1)] == [0, 0, 0]
    before = path.read_text()
    assert [status(*other) for other in (["--games", 2], ["--time", 1], ["--size", "5x6"], ["random"])] == [2] * 4
    assert path.read_text() == before and before.count("\n") == 9
    for edited in before.replace("game,", "note,game,").replace("\n", "\nmine,")[:-5], before + "my note\n":
        path.write_text(edited)
        assert status() == 2


def test_an_interrupted_match_does_not_replace_a_longer_csv(tmp_path):
    stop, path = tmp_path / "stop", tmp_path / "rows.csv"
    (tmp_path / "bot.py").write_text(
        "import os\n"
        "def choose(position):\n"
        f"    if position.turn and os.path.exists({str(stop)!r}): raise KeyboardInterrupt\n"
        "    return position.legal_moves()[0]\n"
    )
    arguments = "arena", f"{tmp_path}/bot.py:choose", "random", "--games", 2, "--in-process", "--csv", path
    run(*arguments)
    before = path.read_bytes()
    stop.touch()
    assert "left alone" in run(*arguments).output and path.read_bytes() == before
    path.unlink()
    assert run(*arguments).exit_code == 130 and path.read_text().count("\n") == 3


def test_the_csv_is_written_though_nobody_reads_the_table_and_a_name_is_no_text(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    names = ["--name", "Jürgen", "--name", os.fsdecode(b"\xff")]
    subprocess.run(
        [*FISHCORE, "arena", "random", "random", "--games", "2", *names, "--csv", tmp_path / "a.csv"], stdout=writer
    )
    os.close(writer)
    rows = csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["player"] for row in rows] == ["Jürgen", "\\udcff", "\\udcff", "Jürgen"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_match_leaves_no_process_and_resumes(tmp_path, stop):
    hang, hung, results = tmp_path / "hang", tmp_path / "hung", tmp_path / "results.jsonl"
    (tmp_path / "bot.py").write_text(
        "import os, time\n"
        "def choose(position):\n"
        f"    if position.turn and os.path.exists({str(hang)!r}):\n"
        f"        os.mkdir({str(hung)!r})\n"
        "        time.sleep(100)\n"
        "    return position.legal_moves()[0]\n"
    )
    players = [f"{tmp_path}/bot.py:choose", "random"]
    arguments = ["arena", *players, "--games", "4", "--workers", "1", "--timeout", "100", "--results", results]
    hang.touch()
    with subprocess.Popen([*FISHCORE, *arguments], stdout=subprocess.PIPE) as arena:
        while not hung.exists() or results.read_text().count("\n") < 2:
            assert arena.poll() is None
            time.sleep(0.02)
        (bot,) = psutil.Process(arena.pid).children()
        arena.send_signal(stop)
        output = arena.communicate(timeout=30)[0]
    if stop != signal.SIGKILL:
        assert arena.returncode == 130 and output.startswith(b"1 of 4 games")
    psutil.wait_procs([bot], timeout=3)
    assert not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE
    hang.unlink()
    lines = [line for line in run(*arguments).output.splitlines() if line and "overran" not in line]
    fresh = [
        line for line in str(play_match(players, games=4, workers=1)).splitlines() if line and "overran" not in line
    ]
    assert [line for line in lines if line not in fresh] == ["Games taken from the results file, and not played now: 1"]


def test_two_builds_can_meet():
    engine = shlex.join([*FISHCORE, "engine"])
    result = run("arena", engine, f"{engine} --level 1", "--games", 2, "--time", 0.002, "--timeout", 30, "--json")
    assert [(player["forfeits"], player["draws"]) for player in json.loads(result.output)["players"]] == [(0, 0)] * 2


def test_the_engine_answers_every_go_and_nothing_else():
    start = fishcore.deal(seed=1)
    lines = [
        "hello",
        "",
        f"go 1 {start}\r",
        "go",
        f"go x {start}",
        f"go -1 {start}",
        "go 1 junk",
        "go 1 " + "1" * 20_000,
    ]
    lines += ["go 1 " + "/".join(["........"] * 8), f"go 0.5 {start}", "quit", f"go 1 {start}"]
    result = run("engine", "--nodes", 500, input="\n".join(lines))
    best = f"bestmove {fishcore.best_move(start, nodes=500)}"
    answers = [line if line.startswith("bestmove") else line.split()[0] for line in result.output.splitlines()]
    assert (result.exit_code, answers) == (0, [best, *["error", "bestmove none"] * 6, best])


def test_the_engine_is_given_the_time_in_seconds(monkeypatch):
    monkeypatch.setattr(fishcore.Solver, "best_move", lambda self, position, **options: options.get("time"))
    assert run("engine", input=f"go 250 {fishcore.deal(seed=1)}").output == "bestmove 0.25\n"


def test_the_example_bot_beats_greedy():
    output = subprocess.run(
        [sys.executable, EXAMPLES / "own_bot.py"], capture_output=True, check=True, text=True
    ).stdout
    wins, _, losses = map(int, output.partition("\nroomy")[2].split()[0].split("-"))
    assert wins > 2 * losses


def test_the_example_study_reports_every_seat():
    command = [sys.executable, EXAMPLES / "first_player.py", "2"]
    assert subprocess.run(command, capture_output=True, check=True, text=True).stdout.count("95% interval") == 2 + 3 + 4
