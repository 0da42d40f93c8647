"""Talks to a `fishcore web`, or a host of the static site, that a test has started."""

import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import httpx
from processes import PATIENCE

import fishcore
from fishcore._ui.web import addresses
from fishcore._ui.web.app import Server, create_app

OPENING = str(fishcore.deal(seed=1))  # far too large to prove, so its analysis takes all the time that it is given


class Site:
    def __init__(self, url, places=None):
        self.url, self.places = url, places
        self.client = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)

    def link(self, view, **state):
        return f"{self.url}#{view}?{urlencode(state)}"

    def ask(self, name, content=None, **question):
        """The answer, or the last message of a search."""
        response = self.client.post(f"/api/{name}", content=json.dumps(question) if content is None else content)
        assert response.status_code == 200, response.text
        return json.loads(response.text.splitlines()[-1])

    @contextmanager
    def analyzing(self, position=OPENING, seconds=60):
        question = {"position": position, "seconds": seconds, "tab": secrets.token_hex()}
        with self.client.stream("POST", "/api/analyze", json=question) as response:
            yield map(json.loads, filter(None, response.iter_lines()))


@contextmanager
def served(**options):
    """A real server on a thread, so that a test can also look at the searches that it is running."""
    app, ready = create_app(**options), threading.Event()
    server = Server(app, ready.set)
    with addresses.listen("127.0.0.1", 0) as listener:
        site = Site(addresses.own_url(listener), app.state.places)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        assert ready.wait(PATIENCE)
        yield site
        site.client.close()
        server.should_exit = True
        thread.join()


@contextmanager
def hosted(folder):
    """The plainest of hosts, with the site below the root as on GitHub Pages. `site.sent` has the files' sizes."""

    class Files(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = folder
            return super().translate_path(path.removeprefix("/fishcore")) if path.startswith("/fishcore/") else ""

        def copyfile(self, source, target):
            site.sent.append(target.write(source.read()))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        site = Site(f"http://127.0.0.1:{server.server_port}/fishcore/")
        site.sent = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield site
        site.client.close()
        server.shutdown()


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
