"""What solve, analyze and engine say beyond a margin: reasons, chances, chosen moves and progress."""

import json
import re
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from samples import WAITING, board, rows

import fishcore
from fishcore._cli import main
from fishcore._explain import why

START = str(fishcore.deal(seed=1))
THREE = str(fishcore.deal(seed=1, players=3))


def run(*arguments, stdin=None):
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_top_and_only_choose_the_moves():
    row = next(row for row in rows("exact") if len(row["moves"]) > 3)
    limits = "--top", "2", "--threads", "1"
    top = json.loads(run("analyze", row["position"], *limits, "--json"))
    assert [list(found["margin"].values()) for found in top] == sorted(row["moves"].values(), reverse=True)[:2]
    assert " ".join(top[0]["line"]) in " ".join(run("analyze", row["position"], *limits).split())
    chosen = sorted(row["moves"])[:2]
    only = json.loads(run("analyze", row["position"], "--only", ",".join(chosen), "--json"))
    assert sorted(found["move"] for found in only) == chosen


def test_the_best_move_comes_with_what_it_does():
    assert "\n  why     " in run("solve", WAITING)
    assert "\n  why     " not in run("solve", WAITING, "--player", "B")
    position = fishcore.Position.parse(WAITING)
    assert str(why(position))[:20] in " ".join(run("analyze", WAITING).split())


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_three_players_are_told_which_question_was_answered(command):
    assert "combine" in run(command, THREE, "--nodes", "2000")
    selfish = run(command, THREE, "--nodes", "2000", "--no-coalition")
    assert ("for themselves" in selfish, "combine" in selfish) == (True, False)
    found = json.loads(run(command, THREE, "--nodes", "2000", "--no-coalition", "--json"))
    found = found if command == "solve" else found[0]
    assert (found["coalition"], found["chance"]) == (False, found["chances"][0])
    assert sum(found["chances"]) == pytest.approx(1)


@pytest.mark.parametrize("position", [START, THREE, WAITING, board("A11", "", "B11")])
def test_the_engine_reports_before_its_move_only_when_asked(position):
    *news, last = run("engine", "--nodes", "3000", "--info", stdin=f"go 0 {position}\n").splitlines()
    for line in news:
        assert re.fullmatch(r"info depth \d+ margin [-+][\d.]+ chance [\d.]+ nodes \d+ line( [a-h1-8-]+)+", line)
    assert last == f"bestmove {news[-1].split(' line ')[1].split()[0]}"
    assert run("engine", "--nodes", "3000", stdin=f"go 0 {position}\n") == f"{last}\n"


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_progress_is_logged_to_a_pipe_and_sigterm_gives_what_is_known(command):
    arguments = [command, START, "--time", "100", "--threads", "1", "--progress", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "fishcore", *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        logged = process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        found = json.loads(process.stdout.read())
    assert re.fullmatch(r"\d+ s: .* positions/s\]\n", logged)
    assert process.returncode == 143
    assert (found if command == "solve" else found[0])["depth"] > 0
