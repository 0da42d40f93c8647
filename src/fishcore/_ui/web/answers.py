"""What searches have found, as the JSON that the page shows."""

from fishcore import Position, Region, Solution, regions
from fishcore._engine.solution import chances_text, pace_text
from fishcore._engine.wording import amount
from fishcore._explain.explaining import Explanation, explanation_of
from fishcore._explain.verdicts import chance_tags
from fishcore._render.drawing import catch_words, sole_reach
from fishcore._ui.web.searches import Json
from fishcore._util.plain import attributes
from fishcore._util.text import chance_text

CATCH_SECONDS = 2.0


def analysis(solutions: list[Solution], seconds: float, expected: str = "") -> Json:
    """Of moves that are proven equally good, the `expected` one comes first."""
    margin = solutions[0].margin
    solutions = sorted(
        solutions, key=lambda each: not (each.exact and (str(each.move), each.margin) == (expected, margin))
    )
    best = solutions[0]
    return {
        "verdict": _verdict(solutions),
        "effort": _effort(solutions, seconds),
        "testing": _testing(solutions),
        "proven": all(solution.exact for solution in solutions),
        "chances": chances_text(best) if _has_chances(best) else "",
        "why": reasons(explanation_of(solutions)),
        "candidates": [_candidate(solution) for solution in solutions],
    }


def _verdict(solutions: list[Solution]) -> str:
    best = solutions[0]
    # A proven move is proven best only once no other could still turn out better.
    if best.coalition and best.exact and any(other.upper > best.margin for other in solutions):
        return f"{best.move} is proven to give {amount(best.margin, sign='+')}, but another move may be better."
    if best.outcome in ("loss", "draw") and any(other.outcome not in ("loss", best.outcome) for other in solutions):
        return f"{best.move} looks best (an estimate, not proven)."
    return f"{best}."


def _effort(solutions: list[Solution], seconds: float) -> str:
    nodes, depths = sum(found.nodes for found in solutions), [found.depth for found in solutions if not found.exact]
    if not depths:
        return f"{nodes:,} nodes"
    proofs = [f"{len(solutions) - len(depths)} of {len(solutions)} moves proven", f"depth {min(depths)}"]
    return " · ".join([*proofs * solutions[0].coalition, f"{nodes:,} nodes", pace_text(solutions, seconds)])


def _testing(solutions: list[Solution]) -> str:
    tested = [found for found in solutions if found.testing is not None and not found.exact]
    return f"Testing whether {tested[0].move} reaches {_signed(f'{tested[0].testing:+}')} fish" if tested else ""


def _has_chances(solution: Solution) -> bool:
    """A chance assumes that everyone plays for themselves, so it does not belong beside a coalition's margin."""
    return solution.position.players == 2 or not solution.coalition


def _signed(number: str) -> str:
    return number.replace("-", "−") if float(number) else "0"


def margin_of(solution: Solution) -> Json:
    if solution.exact:
        return {"text": _signed(f"{solution.margin.fish:+}"), "kind": f"proven {solution.outcome}"}
    return {"text": f"≈\N{THIN SPACE}{_signed(f'{solution.expected_fish:+.1f}')}", "kind": "estimate"}


def _candidate(solution: Solution) -> Json:
    fish, floes = solution.margin
    outcome = "no forced win" if solution.outcome == "loss" and solution.position.players > 2 else solution.outcome
    margin, chance = margin_of(solution), chance_text(solution.chance)
    error = f"± {solution.error:.1f}"
    if not solution.coalition:
        margin, note = {"text": chance, "kind": "estimate"}, f"{margin['text']} {error} fish"
    elif solution.exact:
        note = f"proven: {outcome}" + (f", floes {floes:+d}" if floes and not fish else "")
    elif outcome:
        note = f"{error}, {outcome} proven"
    else:
        note = f"{error}, {chance} chance" if _has_chances(solution) else error
    return attributes(solution, "move", "line") | {"margin": margin, "note": note}


def reasons(why: Explanation) -> Json:
    """The sentences, and what to draw for them."""
    plain = attributes(why, "move", "text", "sealed", "trapped", "cut_off", "threat", "alternative", "punishment")
    tags = chance_tags(why.chances or {}).items()
    return plain | {"chances": {cell: {"text": text, "kind": f"chance {mark}"} for cell, (text, mark) in tags}}


def ice(position: Position, memory: int) -> Json:
    found = [region for region in regions(position, time=CATCH_SECONDS, memory=memory) if region.floes]
    return {"owners": sole_reach(position), "regions": [*map(_region, found)]}


def _region(region: Region) -> Json:
    plain = attributes(region, "floes", "players", "penguins")
    return plain | {"route": [move.target for move in region.route or ()], "words": catch_words(region)}
