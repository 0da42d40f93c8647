"""Every command, when what it writes cannot be written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from processes import PATIENCE
from samples import DATA, WAITING

from fishcore._cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on the size of files")

RECORDS = str(DATA / "record-v1.fish")
ARENA = ["arena", "random", "random", "--games", "2"]
PRINTING = {
    "help": ["--help"],
    "analyze": ["analyze", "--json", WAITING],
    "arena": ARENA,
    "batch": ["batch", "positions", "-"],
    "bench": ["bench"],
    "deal": ["deal"],
    "engine": ["engine"],
    "familie play": ["familie", "play"],
    "familie simulate": ["familie", "simulate", "--games", "1", "--recall", "child"],
    "play": ["play", WAITING],
    "prove": ["prove", WAITING, "--store", "proof"],
    "puzzle": ["puzzle", "--seed", "1"],
    "regions": ["regions", WAITING],
    "review": ["review", RECORDS],
    "review --annotated": ["review", RECORDS, "--annotated", "-"],
    "review --html": ["review", RECORDS, "--html", "-"],
    "sample": ["sample"],
    "show": ["show", WAITING],
    "solve": ["solve", WAITING],
    "verify": ["verify", str(DATA / "proof-v1.proof")],
    "web": ["web", "--port", "0", "--no-browser"],
    "why": ["why", WAITING],
}
SAVING = {
    "arena --csv": [*ARENA, "--csv"],
    "arena --results": [*ARENA, "--results"],
    "batch": ["batch", "positions"],
    "bench": ["bench", "--json"],
    "familie play": ["familie", "play", "--save"],
    "review": ["review", RECORDS, "--html"],
    "review --annotated": ["review", RECORDS, "--annotated"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("positions").write_text(f"{WAITING}\n" * 3)


def run(arguments, stdout=subprocess.PIPE, *, room=None, typed=f"go 1 {WAITING}\n", **options):
    """No file can grow past `room` bytes, as on a disk that fills up."""
    code = ["from fishcore._cli import main"]
    if arguments[0] == "bench":
        saved = f"__import__('json').load(open({str(DATA / 'bench-v1.json')!r}))"
        code += [
            "from fishcore._cli import bench",
            f"bench.bench = lambda *_, **__: bench.Benchmark.from_dict({saved})",
        ]
    if room is not None:
        code += ["import resource", f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"]
    command = [sys.executable, "-B", "-c", "; ".join([*code, "main()"]), *arguments]
    return subprocess.run(
        command, input=typed, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=PATIENCE, **options
    )


def complaints(done):
    return [line for line in done.stderr.splitlines() if not line.startswith("Note: ")]


def test_every_command_is_tried():
    assert set(main.list_commands(None)) <= {arguments[0] for arguments in PRINTING.values()}


@pytest.mark.parametrize("name", PRINTING)
def test_a_closed_pipe_ends_a_command_quietly(name):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = run(PRINTING[name], pipe)
    assert (done.returncode, complaints(done)) == (1, [])


@pytest.mark.parametrize("name", PRINTING)
def test_a_full_disk_is_reported_once(name):
    with Path("/dev/full").open("w") as full:
        done = run(PRINTING[name], full)
    assert (done.returncode, complaints(done)) == (2, ["Error: No space left on device"])


@pytest.mark.parametrize("name", SAVING)
def test_a_file_that_cannot_be_finished_is_named(name):
    done = run([*SAVING[name], "out"], room=150)
    assert (done.returncode, complaints(done)) == (2, ["Error: out: File too large"])
    assert not list(Path().glob(".*.tmp"))


@pytest.mark.parametrize("name", ["arena --csv", "batch", "bench", "familie play", "review"])
def test_a_full_device_is_named(name):
    done = run([*SAVING[name], "/dev/full"])
    assert (done.returncode, complaints(done)) == (2, ["Error: /dev/full: No space left on device"])


@pytest.mark.parametrize("room", [40, 150, 1000])
@pytest.mark.parametrize("name", ["arena --results", "batch"])
def test_a_run_that_filled_the_disk_resumes(name, room):
    assert run([*SAVING[name], "out"], room=room).returncode == 2
    assert run([*SAVING[name], "out"]).returncode == 0
    assert [line[-1] for line in Path("out").read_text().splitlines()] == ["}"] * 3


def test_a_game_goes_on_after_a_failed_save():
    done = run(["play", WAITING], room=20, typed="save\nmoves\n")
    assert done.returncode == 0 and "f6-g6" in done.stdout.partition("Not saved")[2]
    assert sorted(file.name for file in Path().iterdir()) == ["positions"]


@pytest.mark.parametrize(("arguments", "closed"), [(["deal"], 1), (["solve", WAITING], 2), (["engine"], 0)])
def test_a_standard_stream_may_be_closed(arguments, closed):
    done = run(arguments, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_name_that_the_output_cannot_encode_is_spelled_out():
    done = run([*ARENA, "--name", "青", "--name", "b"], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and "\\u9752" in done.stdout


def test_a_failure_of_standard_output_is_not_put_down_to_a_file():
    with Path("/dev/full").open("w") as full:
        done = run([*SAVING["review"], "out"], full)
    assert complaints(done) == ["Error: No space left on device"]
