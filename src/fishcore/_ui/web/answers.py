"""What searches have found, as the JSON that the page shows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from fishcore import Position, Solution, regions, solve
from fishcore._game.cells import CELL_NAMES, PLAYER_LETTERS, together
from fishcore._game.layout import build_state
from fishcore._records.findings import amount
from fishcore._render.drawing import sole_reach
from fishcore._ui.web.searches import Json

if TYPE_CHECKING:
    from fishcore._records import Review, ReviewedMove

# `regions` has no time limit, and a larger region may take it seconds. `solve` takes those.
LARGEST_CATCH = 28
CATCH_SECONDS = 2.0


def analysis(solutions: list[Solution]) -> Json:
    best = solutions[0]
    open_moves = [solution for solution in solutions if not solution.exact]
    effort = f"{sum(solution.nodes for solution in solutions):,} nodes"
    if open_moves:
        effort = f"depth {min(solution.depth for solution in open_moves)} · {effort}"
    # A proven move is proven best only once no other could still turn out better.
    if best.exact and any(solution.upper > best.margin for solution in open_moves):
        verdict = f"{best.move} is proven to give {amount(best.margin, sign='+')}, but another move may be better."
    elif best.outcome in ("loss", "draw") and any(other.outcome not in ("loss", best.outcome) for other in solutions):
        verdict = f"{best.move} looks best (an estimate, not proven)."
    else:
        verdict = f"{best}."
    candidates = [_candidate(solution) for solution in solutions]
    return {"verdict": verdict, "effort": effort, "proven": not open_moves, "candidates": candidates}


def _candidate(solution: Solution) -> Json:
    fish, floes = solution.margin
    number = f"{fish:+d}".replace("-", "−") if fish else "0"
    outcome = "no forced win" if solution.outcome == "loss" and solution.position.players > 2 else solution.outcome
    if solution.exact:
        margin = {"text": number, "kind": f"proven {solution.outcome}"}
        note = f"proven: {outcome}" + (f", floes {floes:+d}" if floes and not fish else "")
    else:
        margin = {"text": f"≈\N{THIN SPACE}{number}", "kind": "estimate"}
        note = f"estimate, {outcome} proven" if outcome else "estimate"
    return {"move": str(solution.move), "margin": margin, "note": note, "line": [str(move) for move in solution.line]}


def ice(position: Position, *, memory: int, progress: Callable[[object], object]) -> Json:
    owners = sole_reach(position)
    holdings = {player: [cell for cell in owners if owners[cell] == player] for player in sorted({*owners.values()})}
    if all(len(floes) <= LARGEST_CATCH for floes in holdings.values()):
        return {"owners": owners, "regions": _regions(position)}
    search = partial(solve, player=0, time=CATCH_SECONDS / len(holdings), threads=1, memory=memory, progress=progress)
    return {"owners": owners, "regions": [_holding(position, *holding, search) for holding in holdings.items()]}


def _holding(position: Position, player: int, floes: list[str], search: Callable[[Position], Solution]) -> Json:
    """All the floes that only one player can reach, and that player's catch there as far as it is proven."""
    fish = [position.ice[cell] if cell in floes else 0 for cell in CELL_NAMES]
    # Alone, and with fish counted on arrival, the margin is the catch.
    found = search(Position(build_state(fish, [position._state.penguins[player]], rules="sc2023")))
    catch = found.margin.fish if found.exact else f"{found.lower.fish} to {found.upper.fish}"
    return {
        "floes": floes,
        "players": [player],
        "penguins": position.penguins[player],
        "route": [move.target for move in found.line] if found.exact else [],
        "words": f"{PLAYER_LETTERS[player]} catches {catch} of {sum(fish)} fish",
    }


def _regions(position: Position) -> list[Json]:
    fish_on, rows = position.ice, []
    for region in regions(position):
        fish = sum(fish_on[cell] for cell in region.floes)
        if not region.players:
            words = "out of reach"
        elif region.catch is None:
            words = f"{fish} fish, contested"
        else:
            words = f"{together(region.players)} catches {region.catch.fish} of {fish} fish"
        route = [move.target for move in region.route or ()]
        rows.append(
            {
                "floes": region.floes,
                "players": region.players,
                "penguins": region.penguins,
                "route": route,
                "words": words,
            }
        )
    return [row for row in rows if row["floes"]]


def findings(review: Review) -> Json:
    return {
        "summary": review.summary,
        "notes": review.notes,
        "decisive": review.decisive and review.decisive.number,
        "player": PLAYER_LETTERS[review.player],
        "margins": [{"fish": solution.margin.fish, "exact": solution.exact} for solution in review.solutions],
        "moves": [_judgement(move) for move in review.moves],
    }


def _judgement(move: ReviewedMove) -> Json:
    if move.loss:
        cost = f"{'' if move.exact else '≈ '}−{amount(move.loss)}"
        words = f"It loses {'' if move.exact else 'about '}{amount(move.loss)} against {move.best}"
    else:
        cost, words = (
            "best" if move.exact else "≈ best",
            "No move is better" if move.exact else "No better move was found",
        )
    kind = f"proven {'loss' if move.loss else 'win'}" if move.exact else "estimate"
    words += " (proven)." if move.exact else " (an estimate)."
    return {"best": str(move.best), "mistake": bool(move.loss), "cost": {"text": cost, "kind": kind}, "words": words}
