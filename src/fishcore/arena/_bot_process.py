"""The child process in which a Python player runs, so that a crash or a hang costs only a game.

It answers as an outside program does, and knows two more lines: `load PICKLE` brings the player, and `seed TEXT` names
the game for its `rng`.
"""

import base64
import os
import pickle
import queue
import random
import sys
import threading
import time
import traceback
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from fishcore._game.position import Position
from fishcore._util.files import printable
from fishcore.arena._functions import Caller
from fishcore.arena._process import descendant_killer

_SECONDS_TO_END = 0.5


def main() -> None:
    # The pipes are kept for ourselves: what the player prints goes to standard error, and it reads nothing.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(requests, lines), daemon=True).start()
    rng = lru_cache(1)(random.Random)  # a new one for each game
    for line in iter(lines.get, ""):
        try:
            match line.split(maxsplit=2):
                case ["load", packed]:
                    caller, answer = Caller(pickle.loads(base64.b64decode(packed))), "bestmove none"
                case ["seed", *words]:
                    seed = " ".join(words).strip()
                    continue
                case ["go", milliseconds, text]:
                    move = caller(Position.parse(text), round(float(milliseconds) / 1000, 9), rng(seed))
                    answer = f"bestmove {printable(move.strip())}"
        except Exception as error:
            answer = f"error {printable(_describe(error))}\nbestmove none"
        print(answer, file=answers, flush=True)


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
