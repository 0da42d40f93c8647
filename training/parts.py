"""What can be trained: for each part of a bundle, a round's data, its fitting and its gate."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from torch import nn

from training import formulas, gates
from training.bundles import Arrays
from training.descent import descend, mean_losses
from training.evolution import evolve
from training.game_fitting import ParanoidOrdering, Player
from training.layers import exported
from training.probe_fitting import Orderings
from training.rows import GAME_ROW, JUDGEMENT_ROW, SIZE_ROW, SLIDE_ROW

Losses = dict[str, tuple[float, float]]  # on the held-out rows, before and after


class Source(NamedTuple):
    command: str  # for the trainer, which is also given a seed and a number of games
    games: int  # in a round
    row: np.dtype


@dataclass(frozen=True)
class Lesson:
    arrays: Arrays
    rows: list[np.ndarray]  # from each source
    held_out: list[np.ndarray]
    seed: int
    scale: float
    layers: int
    executor: Executor


class Part(NamedTuple):
    bundle: str
    sources: list[Source]
    window: int  # the rounds whose data is fitted
    fit: Callable[[Lesson], tuple[Arrays, Losses]]
    gate: Callable[[gates.Contest], gates.Verdict] | None  # a formula has only to lower its held-out loss


def fit_network(
    model_of: Callable[[Lesson], nn.Module], steps: int, rate: float, lesson: Lesson
) -> tuple[Arrays, Losses]:
    model = model_of(lesson)
    held_out, batches = model.losses_on(*lesson.held_out), min(math.ceil(100 * lesson.scale), 60)
    before = mean_losses(held_out, batches)
    descend(model, model.losses_on(*lesson.rows), max(round(steps * lesson.scale), 1), rate, lesson.seed)
    return exported(model), {name: (before[name], after) for name, after in mean_losses(held_out, batches).items()}


def fit_formulas(objectives_of: Callable[..., formulas.Objectives], lesson: Lesson) -> tuple[Arrays, Losses]:
    old, held_out = lesson.arrays, objectives_of(lesson.arrays, *lesson.held_out)
    new = {
        name: formulas.minimised(name, goal.loss, old[name]) for name, goal in objectives_of(old, *lesson.rows).items()
    }
    losses = {name: (round(loss(old[name]), 4), round(loss(new[name]), 4)) for name, (loss, _) in held_out.items()}
    better = {name: new[name] if after < before else old[name] for name, (before, after) in losses.items()}
    for name, goal in held_out.items():
        print(f"{name}, held out: {goal.report(better[name])}", flush=True)
    return better, losses


def games(kind: str, number: int) -> Source:
    return Source(f"self_play {kind} 1400", number, GAME_ROW)


def slides(amount: int) -> list[Source]:
    return [
        games("two", 16 * amount),
        Source("slide_costs two 3000", 320 * amount, SLIDE_ROW),
        Source("proof_costs two 100000", 64 * amount, SLIDE_ROW),
    ]


def player(name: str, kind: str, gate: Callable[[gates.Contest], gates.Verdict], bundle: str = "play") -> Part:
    def model_of(lesson: Lesson) -> nn.Module:
        return Player(lesson.arrays, *lesson.rows, name=name, layers=lesson.layers)

    return Part(bundle, [games(kind, 6400)], 8, partial(fit_network, model_of, 10_000, 1.5e-3), gate)


PARTS = {
    "two": player("two", "two", gates.match_and_accuracy),
    "more": player("more", "more", partial(gates.match, "more")),
    "coalition": player("coalition", "coalition", partial(gates.match, "coalition")),
    "confidence": Part(
        "play",
        [
            Source("judgements two 10000", 1200, JUDGEMENT_ROW),
            Source("judgements coalition 4000", 400, JUDGEMENT_ROW),
            Source("judgements more 5000", 1600, JUDGEMENT_ROW),
        ],
        1,
        partial(fit_formulas, formulas.confidence),
        None,
    ),
    "value": player("value", "two", partial(gates.proofs, {gates.DEALS: "20", gates.POSITIONS: "36,38"}), "proof"),
    "ordering": Part(
        "proof",
        slides(100),
        4,
        partial(fit_network, lambda lesson: Orderings(lesson.arrays, *lesson.rows[:2]), 12_000, 1e-3),
        partial(gates.proofs, {gates.POSITIONS: "30,32,34,36"}),
    ),
    "tuning": Part(
        "proof",
        slides(4),
        1,
        lambda lesson: evolve(lesson.arrays, lesson.rows, lesson.executor, math.ceil(600 * lesson.scale), lesson.seed),
        partial(gates.proofs, {gates.POSITIONS: "30,32,34,36"}),
    ),
    "paranoid": Part(
        "proof",
        [games("more", 3200)],
        4,
        partial(fit_network, lambda lesson: ParanoidOrdering(lesson.arrays, *lesson.rows), 10_000, 2e-3),
        partial(gates.proofs, {"tests/data/many.jsonl": "18,22"}),
    ),
    "sizes": Part(
        "proof",
        [Source(f"proof_sizes {kind} 300000", 192, SIZE_ROW) for kind in ("two", "more")],
        1,
        partial(fit_formulas, formulas.proof_sizes),
        None,
    ),
}
