"""The tests that a candidate must pass before it replaces the best weights. Each gives `passed` and its figures."""

import math
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from training.programs import CORES, output_of

Verdict = dict[str, Any]

# The sequential test tells a share of the points of WORSE from one of BETTER, and is wrong one time in ten.
WORSE, BETTER, DECISIVE = 0.49, 0.53, math.log(9)
MATCH_NODES, DEALS_AT_ONCE, MOST_DEALS = 2000, 16, 800
POSITIONS, DEALS = "bench/native/positions.jsonl", "bench/native/deals.jsonl"
NODES, SECONDS, DISTANCE = range(3)  # the columns of the benchmark


@dataclass(frozen=True)
class Contest:
    executor: Executor
    best: dict[str, bytes]
    candidate: dict[str, bytes]
    seed: int
    scale: float

    def measured(self, *words: str, each: int) -> list[np.ndarray]:
        """The benchmark's rows for the candidate and for the best. Both run on this machine, so that times compare."""
        command = ["search", *words, f"each={math.ceil(each * min(self.scale * 4, 1))}", "rows=1"]
        with ThreadPoolExecutor(min(CORES, 2)) as here:
            outputs = list(here.map(output_of, [command] * 2, [self.candidate, self.best]))
        return [np.loadtxt(output.splitlines(), ndmin=2) for output in outputs]


def log_likelihood_ratio(shares: np.ndarray) -> float:
    """With a won and a lost deal added to the spread, so that a few like results decide nothing."""
    variance = np.var([*shares, 0, 1])
    return float(len(shares) * (BETTER - WORSE) * (shares.mean() - (BETTER + WORSE) / 2) / variance)


def match(kind: str, contest: Contest) -> Verdict:
    bundles, shares = contest.candidate | {"rival": contest.best["play"]}, np.empty(0)
    most = math.ceil(MOST_DEALS * min(contest.scale * 4, 1))
    for first in count(contest.seed, CORES):
        deals = min(DEALS_AT_ONCE, math.ceil(most / CORES))
        commands = [["trainer", "match", kind, MATCH_NODES, first + i, deals] for i in range(CORES)]
        outputs = contest.executor.map(output_of, commands, [bundles] * CORES)
        shares = np.append(shares, np.frombuffer(b"".join(outputs), "f4"))
        if abs(ratio := log_likelihood_ratio(shares)) >= DECISIVE or len(shares) >= most:
            break
    return {"passed": ratio >= DECISIVE, "deals": len(shares), "share": round(float(shares.mean()), 3)}


def match_and_accuracy(contest: Contest) -> Verdict:
    """No further from proven margins by more than twice the noise, and the match."""
    new, old = (rows[:, DISTANCE] for rows in contest.measured("estimate", POSITIONS, each=200))
    worse = (new - old).mean() > 2 * (new - old).std() / math.sqrt(len(new))
    played = {"passed": False} if worse else match("two", contest)
    return played | {"fish off": round(float(new.mean()), 3), "before": round(float(old.mean()), 3)}


def proofs(sizes: dict[str, str], contest: Contest) -> Verdict:
    """Fewer nodes by more than twice their noise, and no more time. `sizes` has the free floes for each file."""
    runs = [contest.measured("prove", positions, f"floes={floes}", each=200) for positions, floes in sizes.items()]
    new, old = np.concatenate(runs, axis=1)
    logs = np.log((new[:, :DISTANCE] + [1, 0]) / (old[:, :DISTANCE] + [1, 0]))
    means, noise = logs.mean(0), logs.std(0) / math.sqrt(len(logs))
    passed = means[NODES] + 2 * noise[NODES] < 0 and means[SECONDS] < noise[SECONDS]
    nodes, seconds = np.exp(means).round(3).tolist()
    return {"passed": bool(passed), "positions": len(logs), "times the nodes": nodes, "times the time": seconds}
