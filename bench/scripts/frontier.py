"""Proves the positions of tests/data/close.jsonl and checks each new result two ways. Prints a JSON line for each.

python bench/scripts/frontier.py 34 36 38 > run.jsonl && python bench/scripts/growth.py run.jsonl docs/growth.svg
"""

import argparse
import json
import re
from pathlib import Path

import fishcore

DATA = Path(__file__).parents[2] / "tests/data"


def turned_half_round(position: fishcore.Position) -> fishcore.Position:
    board, fields = str(position).split(" ", 1)
    return fishcore.Position.parse("".join(reversed(re.findall(r"[A-D]\d|.", board))) + " " + fields)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sizes", type=int, nargs="+", help="free floes")
    parser.add_argument("--goal", choices=["margin", "outcome"], default="margin")
    parser.add_argument("--time", type=float, help="for each position; by default until proven")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--memory", type=int, default=256)
    parser.add_argument("--set", choices=["close", "frontier"], default="close", help="the latter has weaker games")
    args = parser.parse_args()
    options = {"goal": args.goal, "threads": args.threads, "memory": args.memory}

    def result(found: fishcore.Solution) -> object:
        return found.outcome if args.goal == "outcome" else found.margin if found.exact else None

    for row in map(json.loads, (DATA / f"{args.set}.jsonl").read_text().splitlines()):
        if row["size"] not in args.sizes:
            continue
        position = fishcore.Position.parse(row["position"])
        found = fishcore.solve(position, time=args.time, **options)
        if found.exact and row["fish"] is not None:
            assert found.margin == (row["fish"], row["floes"]), position
        elif args.goal == "outcome" and "outcome" in row:
            assert found.outcome in (None, row["outcome"]), position
        elif result(found) is not None:
            for other in turned_half_round(position), position.play(found.move):
                again = fishcore.solve(other, time=None, player=position.turn, **options)
                assert result(again) == result(found), other
        print(json.dumps({"size": row["size"], **found.to_dict()}), flush=True)


if __name__ == "__main__":
    main()
