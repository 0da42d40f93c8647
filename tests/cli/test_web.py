import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from processes import PATIENCE, run_python
from serving import OPENING, Site, wait_until

import fishcore

COMMAND = [sys.executable, "-m", "fishcore", "web"]


@contextmanager
def serving(*options, **environment):
    """Ends the server as a person would, and checks that it goes quietly."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "--port", "0", *options], text=True, env=os.environ | environment, **pipes
    ) as server:
        try:
            site = Site(re.search(r"http://\S+", server.stdout.readline())[0])
            with site.client:
                yield server, site
            server.send_signal(signal.SIGINT)
            assert (server.wait(PATIENCE), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def refusal(done):
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    return line


def test_it_listens_on_loopback_and_opens_a_browser(tmp_path):
    opened, program = tmp_path / "opened", tmp_path / "browser"
    program.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    program.chmod(0o755)
    with serving(BROWSER=str(program)) as (_, site):
        assert site.url.startswith("http://127.0.0.1:")
        assert "<title>fishcore</title>" in site.client.get("/").text
        wait_until(lambda: opened.exists() and opened.read_text().strip() == site.url)


def test_an_open_server_says_where_it_is_and_who_can_use_it():
    with serving("--no-browser", "--host", "0.0.0.0") as (server, site):
        assert re.search(r"type http://(?!0\.0\.0\.0|127\.)\S+:\d+/", server.stdout.readline())
        assert "Anyone on that network can use it" in server.stdout.readline()
        assert site.client.get("/", headers={"Host": socket.gethostname()}).status_code == 200
        assert site.client.get("/", headers={"Host": "example.test"}).status_code == 403


def test_ctrl_c_ends_a_search():
    with serving("--no-browser") as (server, site), site.analyzing() as messages:
        next(messages)
        server.send_signal(signal.SIGINT)
        *_, last = messages
        assert last["stopped"]
        server.wait(PATIENCE)


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        done = subprocess.run([*COMMAND, "--port", port], capture_output=True, text=True, timeout=PATIENCE)
    assert f"port {port} is in use: choose another with --port" in refusal(done)


@pytest.mark.parametrize("package", ["starlette", "uvicorn"])
def test_a_missing_extra(package):
    code = f"import sys; sys.modules['{package}'] = None; from fishcore._cli import main; main()"
    assert "pip install starlette uvicorn" in refusal(run_python(code, "web"))
    assert run_python(code, "--help").returncode == 0


def test_twenty_pages_all_get_an_analysis_within_the_stated_memory():
    manual = (Path(__file__).parents[2] / "docs" / "page.md").read_text(encoding="utf-8")
    limit = int(re.search(r"stays under (\d+) MiB", manual)[1])

    def page(seed):
        position = fishcore.deal(seed=seed)
        for _ in range(20):
            position = position.play(fishcore.best_move(position, level=1, seed=seed))
        while (answer := site.ask("analyze", position=str(position), seconds=1)).get("busy"):
            time.sleep(0.1)
        return len(answer["candidates"]) == len(position.legal_moves())

    with serving("--no-browser") as (server, site), ThreadPoolExecutor(20) as pool:
        pages = [pool.submit(page, seed) for seed in range(20)]
        while not all(page.done() for page in pages):
            assert "move" in site.ask("move", position=OPENING, level=1)
            time.sleep(0.2)
        assert all(page.result() for page in pages)
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{server.pid}/status").read_text())
        assert int(peak[1]) < limit * 1024
