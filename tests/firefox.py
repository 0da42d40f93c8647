"""Drives the system's Firefox through WebDriver BiDi. Playwright needs a Firefox of its own making."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from processes import PATIENCE
from serving import wait_until
from websockets.sync.client import connect

KEYS = {"Enter": "\ue007", "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "End": "\ue010"}


@contextmanager
def firefox(folder):
    """Keeps its profile and its downloads in `folder`."""
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not on PATH")
    preferences = {
        "network.dns.disabled": True,  # so that it cannot call home
        "dom.ipc.processPrelaunch.enabled": False,  # spare processes, which only cost time here
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
    }
    (folder / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items()))
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announcement = folder / "WebDriverBiDiServer.json"
            wait_until(lambda: announcement.exists() and announcement.read_text().endswith("}"))
            port = json.loads(announcement.read_text())["ws_port"]
            direct = socket.create_connection(("127.0.0.1", port))  # past any proxy
            with connect(f"ws://127.0.0.1:{port}/session", sock=direct, open_timeout=PATIENCE) as connection:
                yield Tab(connection)
        finally:
            process.terminate()


class Tab:
    def __init__(self, connection):
        self._socket, self._asked, self.errors = connection, 0, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._tell("browsingContext.setViewport", viewport={"width": 1100, "height": 900})

    def _send(self, method, **params):
        self._asked += 1
        self._socket.send(json.dumps({"id": self._asked, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != self._asked:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _tell(self, method, **params):
        return self._send(method, context=self._context, **params)

    def _evaluate(self, expression):
        answer = self._send(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)")["value"])

    def go(self, url):
        self._tell("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._tell("browsingContext.reload", wait="complete")

    def back(self):
        self._tell("browsingContext.traverseHistory", delta=-1)

    def _element(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        wait_until(lambda: self.evaluate(f"{found}?.checkVisibility() && !{found}.closest('[aria-disabled=true]')"))
        # An answer that is still arriving can push the element down, or replace it.
        at_rest = f"""(async (element) => {{
            element.scrollIntoView({{block: 'nearest'}});
            const top = element.getBoundingClientRect().top;
            await new Promise((done) => setTimeout(done, 150));
            return element.isConnected && element.getBoundingClientRect().top === top;
        }})({found})"""
        wait_until(lambda: self._evaluate(at_rest)["value"])
        return {"sharedId": self._evaluate(found)["sharedId"]}

    def click(self, selector, *, release_on=None):
        def move(target):
            return {
                "type": "pointerMove",
                "x": 0,
                "y": 0,
                "origin": {"type": "element", "element": self._element(target)},
            }

        steps = [move(selector), {"type": "pointerDown", "button": 0}]
        steps += [move(release_on)] if release_on else []
        steps += [{"type": "pointerUp", "button": 0}]
        self._tell("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, *keys):
        steps = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self._tell("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def choose_file(self, selector, path):
        element = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        self._tell("input.setFiles", element={"sharedId": element["sharedId"]}, files=[str(path)])

    def expect(self, selector, words):
        shown = f"document.querySelector({json.dumps(selector)})"
        wait_until(
            lambda: words in (self.evaluate(f"{shown}?.checkVisibility() ? {shown}.textContent : ''")), PATIENCE / 4
        )
