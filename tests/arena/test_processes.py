"""No player's process is left behind. These tests use nothing that Windows lacks."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from fishcore.arena import play_match

# Starts a helper, leaves both process ids in a file, and hangs.
BOT = """
import os, pathlib, subprocess, sys, time
def choose(position):
    helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    draft = pathlib.Path(__file__).with_name("draft")
    draft.write_text(f"{os.getpid()} {helper.pid}")
    draft.rename(draft.with_name("pids"))
    time.sleep(100)
"""


@pytest.fixture
def players(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return [f"{tmp_path / 'bot.py'}:choose", "random"]


def ends(pid):
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
    return True


def test_a_hung_player_is_ended_with_what_it_started(tmp_path, players):
    match = play_match(players, games=1, rotate=False, timeout=2)
    assert match.games[0].forfeit.reason.startswith("timed out")
    assert all(ends(int(pid)) for pid in (tmp_path / "pids").read_text().split())


def test_a_hung_player_does_not_outlive_an_arena_that_is_killed(tmp_path, players):
    command = [sys.executable, "-m", "fishcore", "arena", *players, "--games", "1", "--no-rotate", "--timeout", "100"]
    with subprocess.Popen(command) as arena:
        while not (tmp_path / "pids").exists():
            assert arena.poll() is None
            time.sleep(0.05)
        arena.kill()
    assert all(ends(int(pid)) for pid in (tmp_path / "pids").read_text().split())
