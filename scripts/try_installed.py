"""Uses the installed fishcore as a new user would: the README's example, `fishcore bench` and the web page.

--no-script is for an installation made on another platform, which has no `fishcore` command.
"""

import doctest
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import urllib.request
from pathlib import Path

import fishcore

ROOT = Path(__file__).resolve().parent.parent
SCRIPT = shutil.which("fishcore", path=sysconfig.get_path("scripts"))
COMMAND = [sys.executable, "-m", "fishcore"] if "--no-script" in sys.argv else [str(SCRIPT)]
PATIENCE = 120  # seconds


def try_readme() -> None:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    text = "\n".join(re.findall(r"^```pycon\n(.*?)^```", readme, re.MULTILINE | re.DOTALL))
    example = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted and not failed
    print(f"README: {attempted} statements")


def try_bench() -> None:
    run = json.loads(subprocess.check_output([*COMMAND, "bench", "--json"]))
    print(f"bench: CPU path {run['cpu_path']}, {run['positions_per_second']:,.0f} positions a second")


def fetch(url: str, question: dict[str, object] | None = None) -> str:
    body = None if question is None else json.dumps(question).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"} if body else {})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # a proxy cannot reach our loopback
    with direct.open(request, timeout=PATIENCE) as response:
        return str(response.read().decode())


def try_page(url: str) -> None:
    files = re.findall(r'(?:src|href)="/?([^"#]+\.(?:js|css|svg))"', fetch(url))
    assert files and all(fetch(url + file) for file in files)
    position = fishcore.deal(seed=1)
    move = json.loads(fetch(url + "api/move", {"position": str(position), "level": 1}))["move"]
    position.play(move)
    print(f"web: the page, its {len(files)} files, and the move {move}")


def try_web() -> None:
    with subprocess.Popen(
        [*COMMAND, "web", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            address = server.stdout and re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            assert address, "the server did not start"
            try_page(address[0])
        finally:
            watchdog.cancel()
            server.terminate()


if __name__ == "__main__":
    assert not Path(fishcore.__file__).is_relative_to(ROOT / "src"), "this is the source, not an installation"
    try_readme()
    try_bench()
    try_web()
