import json
import os
import pty
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner
from clusters import cluster_of
from processes import PATIENCE, run_python
from samples import DATA, WAITING, board, rows

import fishcore
from fishcore._cli import main
from fishcore._parallel import dask

TEXTS = [row["position"] for row in rows("exact")[:6]]
COMMAND = [sys.executable, "-m", "fishcore", "batch", "in", "out"]
OUT = Path("out")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(TEXTS)


def write(lines, **options):
    Path("in").write_text("".join(f"{line}\n" for line in lines), **options)


def batch(*options, files=("in", "out"), status=0):
    result = CliRunner().invoke(main, ["batch", *files, *options], catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr


def timeless(text):
    return [json.loads(line) | {"seconds": 0} for line in text.splitlines()]


def positions():
    return [row["position"] for row in timeless(OUT.read_text())]


def wait_for_rows(count):
    deadline = time.monotonic() + PATIENCE
    while not OUT.exists() or OUT.read_bytes().count(b"\n") < count:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("options", [["--depth", "2"], ["--nodes", "999", "--player", "b", "--goal", "outcome"]])
def test_rows_are_the_objects_of_solve(options):
    batch(*options)
    alone = "".join(CliRunner().invoke(main, ["solve", text, "--json", *options]).stdout for text in TEXTS)
    assert timeless(OUT.read_text()) == timeless(alone)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bad_rows_are_reported_by_line_and_the_rest_go_on(encoding):
    lines = [TEXTS[0], "", "# a comment", "ice", TEXTS[1], "1" * 100_000, "\x1b[2J\0", board("A0"), TEXTS[2]]
    write(lines, encoding=encoding, newline="\r\n")
    for _ in range(2):
        *reports, summary = batch(status=1).splitlines()
        assert [report.split(":")[0] for report in reports] == [f"in, line {number}" for number in (4, 6, 7, 8)]
        assert "4 bad" in summary and all(map(str.isprintable, reports)) and positions() == TEXTS[:3]


def test_bytes_that_are_no_text_and_a_missing_player_are_bad_rows():
    three = str(fishcore.deal(players=3))
    Path("in").write_bytes(f"{WAITING}\n".encode() + b"\xff\xfe\x80\n" + three.encode())
    reports = batch("--player", "C", "--depth", "1", status=1)
    assert "line 1: --player" in reports and "line 2" in reports and positions() == [three]


def test_doubtful_boards_get_a_few_notes():
    write([WAITING.split()[0]] * 20)
    notes = [line for line in batch("--depth", "1").splitlines() if line.startswith("Note")]
    assert len(notes) == 6 and "line 1" in notes[0] and "not shown" in notes[-1]


def test_it_resumes_from_any_cut_and_keeps_the_rows_before_it():
    write([TEXTS[0], "bad", TEXTS[1], TEXTS[1], TEXTS[2]])
    batch("--depth", "1", status=1)
    whole = OUT.read_bytes()
    ends = [index + step for index, byte in enumerate(whole) if byte == 10 for step in (0, 1, 2)]
    for cut in [*range(0, len(whole), 97), *ends]:
        OUT.write_bytes(whole[:cut] + b"\0" * (cut % 2 * 9000 * (cut < len(whole))))
        batch("--depth", "1", status=1)
        assert timeless(OUT.read_text()) == timeless(whole.decode())
        assert OUT.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, cut) + 1])


def test_rows_added_to_the_input_are_taken_up_under_a_saved_stamp():
    batch("--depth", "1")
    shutil.copy(DATA / "batch-v1.fishcore", "out.fishcore")
    write([*TEXTS, WAITING])
    assert "6 kept" in batch("--depth", "1", "--workers", "1", "--memory", "8") and positions() == [*TEXTS, WAITING]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_killed_batch_loses_and_repeats_nothing(stop, status):
    texts = [str(fishcore.deal(seed=seed)) for seed in range(40)]
    write(texts)
    options = ["--time", "0.05", "--workers", "2"]
    with subprocess.Popen([*COMMAND, *options]) as process:
        wait_for_rows(3)
        process.send_signal(signal.SIGSTOP)
        refusal = CliRunner().invoke(main, ["batch", "in", "out", *options]).stderr
        process.send_signal(stop)
        process.send_signal(signal.SIGCONT)
    assert process.returncode == status and "another batch is writing" in refusal
    before = OUT.read_bytes()
    batch(*options)
    assert before.count(b"\n") < len(texts) and OUT.read_bytes().startswith(before) and positions() == texts


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda: None, ["--goal", "outcome"], "begun with --goal margin"),
        (lambda: None, ["--depth", "2"], "no --depth"),
        (lambda: write(TEXTS[:2] + TEXTS[3:]), [], "from its line 3"),
        (lambda: write(TEXTS[:5]), [], "more rows"),
        (lambda: OUT.write_text("my notes"), [], "does not match"),
        (lambda: OUT.write_text("\0" * 9000 + "my data"), [], "does not match"),
        (lambda: OUT.write_text("[" * 5000 + "\n"), [], "does not match"),
        (lambda: Path("out.fishcore").unlink(), [], "no stamp"),
        (lambda: Path("out.fishcore").write_text('{"format": "fishcore-batch", "version": 2}'), [], "version"),
        (lambda: (OUT.unlink(), Path("out.fishcore").write_text("mine")), [], "in the way"),
        (lambda: (OUT.unlink(), OUT.symlink_to("in")), [], "the input itself"),
        (lambda: (OUT.unlink(), Path("in").unlink()), [], "No such file"),
        (lambda: OUT.unlink(), ["--time", "-1"], "time must be"),
    ],
)
def test_nothing_else_is_overwritten(change, options, cause):
    batch()
    change()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in batch(*options, status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_it_works_in_a_pipe():
    done = subprocess.run([*COMMAND[:-2], "-", "-"], input=f"{WAITING}\n", capture_output=True, text=True)
    assert json.loads(done.stdout)["margin"]["fish"] == -1 and done.stderr == "1 written\n"


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(COMMAND, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert b"6/6" in shown and b"6 written" in shown


def test_workers_with_another_build_are_refused(dask_client, monkeypatch):
    monkeypatch.setattr(dask, "BUILD", f"{fishcore.__version__}+other")
    assert f"has fishcore {fishcore.__version__}" in batch("--scheduler", dask_client.scheduler.address, status=2)


def test_dask_may_take_equal_tasks_for_one(dask_client):
    solutions = fishcore.solve_many([WAITING] * 4, executor=dask_client.get_executor(pure=True))
    assert [solution.margin.fish for solution in solutions] == [-1] * 4


def test_dask_gives_the_local_rows_though_a_worker_is_killed(dask_client):
    def die_in_the_second_search():
        solve, calls = fishcore.Solver._search, iter([False, True])

        def doomed(*arguments, **options):
            return os.kill(os.getpid(), signal.SIGKILL) if next(calls) else solve(*arguments, **options)

        fishcore.Solver._search = doomed

    write(fishcore.deal(seed=seed) for seed in range(40))
    victim, pid = min(dask_client.run(os.getpid).items())
    dask_client.run(die_in_the_second_search, workers=[victim])
    batch("--nodes", "20000", "--scheduler", dask_client.scheduler.address)
    assert not psutil.pid_exists(pid)
    batch("--nodes", "20000", files=("in", "local"))
    assert timeless(OUT.read_text()) == timeless(Path("local").read_text())


def test_a_lost_scheduler_is_reported_and_loses_no_row():
    write(fishcore.deal(seed=seed) for seed in range(2000))
    with cluster_of(1) as cluster:
        command = [*COMMAND, "--time", "0.1", "--workers", "1", "--scheduler", cluster.scheduler_address]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        wait_for_rows(1)
    message = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 2 and "Traceback" not in message, message
    assert message.splitlines()[-1].startswith("Error: lost the Dask scheduler")
    assert positions() == Path("in").read_text().splitlines()[: len(positions())]


def test_a_scheduler_that_does_not_answer_is_one_line(monkeypatch):
    monkeypatch.setattr(dask, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert batch("--scheduler", address, status=2) == f"Error: no Dask scheduler answers at '{address}'\n"
    assert "empty" in batch("--scheduler", "", status=2) and not OUT.exists()


def test_only_a_scheduler_needs_dask():
    code = "import sys; sys.modules['distributed'] = None; from fishcore._cli import main; main()"
    assert run_python(code, "batch", "in", "out").returncode == 0
    assert 'pip install "dask[distributed]"' in run_python(code, "batch", "in", "out", "--scheduler", "").stderr


def test_a_restarted_cluster_is_reported_and_the_batch_resumes(dask_client):
    write(fishcore.deal(seed=seed) for seed in range(2000))
    command = [*COMMAND, "--time", "0.05", "--workers", "1", "--scheduler", dask_client.scheduler.address]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_for_rows(1)
    dask_client.restart(wait_for_workers=False)  # now and then Dask fails to bring one back
    message = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 2 and "Traceback" not in message and "restarted" in message, message
    write(fishcore.deal(seed=seed) for seed in range(len(positions()) + 1))
    assert batch("--time", "0.05").startswith("1 written")


def test_a_worker_that_joins_late_without_fishcore_is_named():
    without = "import sys; sys.modules['fishcore'] = None; from distributed.cli.dask_worker import main; main()"
    with cluster_of(0) as cluster:
        address = cluster.scheduler_address
        process = subprocess.Popen([*COMMAND, "--scheduler", address], stderr=subprocess.PIPE, text=True)
        assert "no workers yet" in process.stderr.readline()
        arguments = [address, "--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "1"]
        with subprocess.Popen([sys.executable, "-c", without, *arguments], stderr=subprocess.DEVNULL) as worker:
            try:
                message = process.communicate(timeout=PATIENCE)[1]
            finally:
                worker.kill()
                process.kill()
    assert process.returncode == 2 and message.startswith("Error: tcp://127.0.0.1:") and "has no fishcore" in message
