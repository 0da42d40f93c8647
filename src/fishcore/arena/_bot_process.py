"""The child process in which a Python player runs, so that a crash or a hang costs only a game.

Each request and each answer is one line of JSON. The first request brings the player.
"""

import base64
import json
import os
import pickle
import queue
import random
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import TextIO

from fishcore._game.position import Position
from fishcore.arena._functions import Caller
from fishcore.arena._game import move_text
from fishcore.arena._process import descendant_killer

_LONGEST_ANSWER = 300
_SECONDS_TO_END = 0.5


def main() -> None:
    requests, answers = _take_streams()

    def answer(kind: str, text: str = "") -> None:
        print(json.dumps([kind, text[:_LONGEST_ANSWER]]), file=answers, flush=True)

    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(requests, lines), daemon=True).start()
    try:
        caller = Caller(pickle.loads(base64.b64decode(json.loads(lines.get()))))
    except Exception as error:
        answer("error", _describe(error))
        return
    answer("ready")
    rng, seeded_with = random.Random(), None
    for request in iter(lines.get, ""):
        position, seconds, seed = json.loads(request)
        if seed != seeded_with:
            rng, seeded_with = random.Random(seed), seed
        try:
            answer("move", move_text(caller(Position.parse(position), seconds, rng)))
        except Exception as error:
            answer("error", _describe(error))


def _take_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes for ourselves: what the player prints goes to standard error, and it reads nothing."""
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


def _read(requests: TextIO, lines: queue.SimpleQueue[str]) -> None:
    """The pipe closes when the arena ends, also if it is killed. A hung player must not outlive it."""
    for line in requests:
        lines.put(line)
    lines.put("")
    time.sleep(_SECONDS_TO_END)
    descendant_killer(os.getpid())()
    os._exit(1)


def _describe(error: Exception) -> str:
    ours = Path(__file__).parents[1]
    frames = [f for f in traceback.extract_tb(error.__traceback__) if ours not in Path(f.filename).parents]
    place = ""
    if frames:
        file, line, function, _ = frames[-1]
        place = f" in {function if file.startswith('<') else Path(file).name}, line {line}"  # a pickle has no file
    return f"{type(error).__name__}{place}: {error}".removesuffix(": ")
