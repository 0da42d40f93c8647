"""One round of one part: make data with the best weights, fit a candidate, and hold the gate."""

import json
import math
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from training.bundles import packed, unpacked
from training.folder import RunFolder, candidate_of, promoted_by, save
from training.gates import Contest
from training.parts import PARTS, Lesson, Part
from training.programs import output_of

SHARDS = 32  # runs of a program in a round; at most, as each has a few games
LEAST_GAMES = 6


@dataclass(frozen=True)
class Trainer:
    folder: RunFolder
    executor: Executor
    scale: float
    layers: int

    def play_round(self, name: str) -> None:
        part, round_, best = PARTS[name], self.folder.next_round(name), self.folder.best()
        title = f"{name}, round {int(round_.name)}"
        if not (round_ / "candidate.weights").exists():
            print(f"{title}: making data", flush=True)
            self._make_data(part, round_, best)
            print(f"{title}: fitting", flush=True)
            self._fit(part, round_, best[part.bundle])
        losses = json.loads((round_ / "losses.json").read_bytes())
        changes = (f"{loss} {before} to {after}" for loss, (before, after) in losses.items())
        print(f"{title}: held-out losses went from {', '.join(changes)}", flush=True)

        if part.gate:
            candidate = best | {part.bundle: packed(unpacked(best[part.bundle]) | candidate_of(round_))}
            verdict = part.gate(Contest(self.executor, best, candidate, self.folder.seed(title), self.scale))
        else:
            verdict = {"passed": any(after < before for before, after in losses.values())}
        passed = verdict.pop("passed")
        self.folder.end_round(round_, part.bundle if passed else None, verdict)
        self.folder.best()
        figures = "".join(f", {figure} {value}" for figure, value in verdict.items())
        print(f"{title}: {'promoted' if passed else 'not promoted'}{figures}", flush=True)

    def _make_data(self, part: Part, round_: Path, best: dict[str, bytes]) -> None:
        jobs = {}
        for number, source in enumerate(part.sources):
            games = max(math.ceil(source.games * self.scale / SHARDS), LEAST_GAMES)
            for shard in range(max(math.ceil(source.games * self.scale / games), 2)):
                if not (path := round_ / f"{number}.{shard}.rows").exists():
                    seed = self.folder.seed(*path.parts[-3:])
                    jobs[self.executor.submit(output_of, ["trainer", *source.command.split(), seed, games], best)] = (
                        path
                    )
        for job in as_completed(jobs):
            save(jobs.pop(job), job.result())

    def _fit(self, part: Part, round_: Path, best: bytes) -> None:
        """A network learns on from a candidate that was not promoted, so that small gains add up, but only once."""
        earlier = self.folder.finished_rounds(round_.parent.name)
        refused = list(takewhile(lambda each: not promoted_by(each), reversed(earlier)))
        goes_on = part.gate and len(refused) % 2 and not self.folder.is_overtaken(earlier[-1])
        arrays = unpacked(best) | (candidate_of(earlier[-1]) if goes_on else {})
        rows, held_out = [], []
        for number, source in enumerate(part.sources):
            shards = [
                path for each in [*earlier, round_][-part.window :] for path in sorted(each.glob(f"{number}.*.rows"))
            ]
            aside = [path for path in shards if int(path.suffixes[0][1:]) % (SHARDS if part.gate else 4) == 0]
            rows.append(self.folder.mapped("fitted", [path for path in shards if path not in aside], source.row))
            held_out.append(self.folder.mapped("held-out", aside, source.row))
        seed = self.folder.seed(*round_.parts[-2:])
        fitted, losses = part.fit(Lesson(arrays, rows, held_out, seed, self.scale, self.layers, self.executor))
        save(round_ / "losses.json", json.dumps(losses).encode())
        save(round_ / "candidate.weights", packed(fitted))
