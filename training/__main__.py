"""Trains parts of the weights in a run folder, round after round. Run it again to go on."""

import argparse
import contextlib
import math
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

from training.descent import choose_device
from training.folder import RunFolder
from training.parts import PARTS
from training.programs import CORES
from training.rounds import Trainer


def executor_for(scheduler: str | None) -> Executor:
    if scheduler is None:
        return ThreadPoolExecutor(CORES)
    from distributed import Client

    return Client(scheduler).get_executor(pure=False)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="+", choices=PARTS, help="they take turns")
    parser.add_argument("--rounds", type=int, default=math.inf, help="stop when each part has had this many in all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies a round's games and steps of fitting")
    parser.add_argument("--layers", type=int, default=0, help="deepen the graph networks to this many convolutions")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, whose workers play the games")
    options = parser.parse_args()
    if not 0 < options.scale < math.inf:
        parser.error("--scale must be more than 0")
    try:
        folder = RunFolder(options.folder)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    print(f"fitting on: {choose_device()}", flush=True)
    executor = executor_for(options.scheduler)
    trainer = Trainer(folder, executor, options.scale, options.layers)
    try:
        while True:
            name = min(options.parts, key=lambda part: len(folder.finished_rounds(part)))
            if len(folder.finished_rounds(name)) >= options.rounds:
                break
            trainer.play_round(name)
        folder.best()
    finally:
        executor.shutdown(wait=False, **({} if options.scheduler else {"cancel_futures": True}))


with contextlib.suppress(KeyboardInterrupt):
    main()
