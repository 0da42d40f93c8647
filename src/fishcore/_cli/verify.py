from random import Random

import click

from fishcore._cli import _options
from fishcore._cli._output import echo_json
from fishcore._cli._solutions import progress_flag, watched
from fishcore._engine.limits import checked_threads, memory_bytes
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.scores import Margin
from fishcore._long_proof.verifying import CheckedTree, Flaw, check_tree, read_proof, solve_afresh
from fishcore._util.checks import checked_seed
from fishcore._util.cores import usable_cores
from fishcore._util.files import printable
from fishcore._util.plain import attributes

_UNFINISHED = 3


@click.command("verify")
@click.argument("file", metavar="FILE")
@click.option("--sample", type=click.IntRange(0), metavar="N", help="Solve only N leaves, at random.  [default: all]")
@_options.seed
@_options.threads
@_options.memory
@progress_flag
@_options.json
def command(file: str, sample: int | None, seed: int | None, threads: int | None, memory: int, as_json: bool) -> None:
    """Check a proof that `fishcore prove` has stored.

    The tree is checked with the rules alone, and its leaves are solved afresh with the board turned half round.
    The status is 0 if FILE proves a win, draw or loss and all that was checked holds, 1 if it has a flaw, and 3 if it
    has none but proves no outcome yet. The proof is not changed.
    """
    limits = checked_threads(threads) or usable_cores(), memory_bytes(memory)
    seed = None if seed is None else checked_seed(seed)
    contents = read_proof(file)
    try:
        with watched("Verifying") as status:
            tree = check_tree(contents)
            drawn = Random(seed).sample(range(len(tree.claims)), len(tree.claims))[:sample]
            chosen = [tree.claims[place] for place in sorted(drawn)]  # so that one leaf's search helps the next
            news = f"The tree holds; {{:,}} of {len(chosen):,} leaves solved afresh"
            solve_afresh(tree.position, chosen, *limits, lambda done: status and status(news.format(done)))
    except Flaw as flaw:
        if as_json:
            echo_json({"position": str(contents.position), "holds": False, "flaw": str(flaw)})
        else:
            click.echo(printable(f"{file} does NOT hold: {flaw}."))
        raise click.exceptions.Exit(1) from None
    if as_json:
        verdict = {"holds": tree.outcome is not None, "flaw": None, "player": tree.position.turn}
        proven = attributes(tree, "position", "outcome", "lower", "upper", "line", "positions")
        echo_json(proven | verdict | {"leaves": len(tree.claims), "leaves_solved": len(chosen)})
    else:
        click.echo("\n".join(_report(printable(file), tree, len(chosen))))
    if tree.outcome is None:
        raise click.exceptions.Exit(_UNFINISHED)


def _report(file: str, tree: CheckedTree, solved: int) -> list[str]:
    def text(margin: Margin) -> str:
        return f"{margin.fish:+} fish" + (f" and {margin.floes:+} floes" if tree.position.rules == "classic" else "")

    name, leaves, outcome = PLAYER_LETTERS[tree.position.turn], len(tree.claims), tree.outcome
    margin = text(tree.lower) if tree.lower == tree.upper else f"from {text(tree.lower)} to {text(tree.upper)}"
    result = f"a {outcome} for {name}" if outcome else "NO outcome yet"
    verdict = "holds" if outcome else "is NOT finished, but has no flaw"
    lines = [
        f"{file} {verdict}{'' if solved == leaves else ', as far as it was checked'}.",
        f"  position     {tree.position}",
        f"  it proves    {result}; {name}'s margin is {margin}",
    ]
    if tree.line:
        lines.append(f"  best play    {' '.join(map(str, tree.line))}")
    lines += [
        f"  checked      {tree.positions:,} positions with the rules alone: "
        f"all replies to the {tree.split:,} split ones are there, and the values add up",
        f"  checked      {solved:,} of {leaves:,} leaves, solved afresh with the board turned half round",
    ]
    if solved < leaves:
        lines.append(f"  not checked  the other {leaves - solved:,} leaves, whose values are taken on trust")
    lines.append("  not checked  the solver itself: a leaf is solved again by the same search, not by another program")
    return lines
