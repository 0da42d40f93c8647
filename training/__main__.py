"""Trains parts of the weights in a run folder, round after round. Run it again to go on."""

import argparse
import math
from concurrent.futures import Executor, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from training.descent import choose_device
from training.folder import RunFolder
from training.parts import PARTS
from training.programs import CHECKOUT, CORES
from training.rounds import Trainer


def executor_for(scheduler: str | None) -> Executor:
    if scheduler is None:
        return ThreadPoolExecutor(CORES)
    from distributed import Client

    client = Client(scheduler)
    for address, checkout in client.run(lambda: import_module("training.programs").CHECKOUT).items():
        if checkout != CHECKOUT:
            raise ValueError(f"the worker at {address} was started with other sources than this checkout has")
    return client.get_executor(pure=False)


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
        folder, executor = RunFolder(options.folder), executor_for(options.scheduler)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    print(f"fitting on: {choose_device()}", flush=True)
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


try:
    main()
except KeyboardInterrupt:
    raise SystemExit(130) from None
