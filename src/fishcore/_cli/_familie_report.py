"""A simulation of Familie Fisch in a parent's words."""

from math import hypot

from fishcore.familie import COLOURS, RECALLS, Odds, Simulation

_SECONDS_A_TURN = 20  # a guess, which the report states


def report(found: Simulation) -> str:
    turns = found.to_dict()["turns"]
    minutes = max(1, round(turns["mean"] * _SECONDS_A_TURN / 60))
    variant = ", with predators leaving" if found.remove_predators else ""
    return "\n".join(
        [
            f"{found.games:,} games between computer players{variant} (seed {found.seed}). Brackets: 95% intervals.",
            *_seats(found, found.babies, found.wins),
            "",
            f"Length: {turns['mean']:.1f} turns on average, or about {minutes} min at {_SECONDS_A_TURN} s a turn.",
            f"  Eight games in ten take {turns['p10']} to {turns['p90']} turns; the longest took {turns['longest']}.",
            "",
            *_going_first(found.wins[0], found.going_last),
            "",
            *_handicap(found),
        ]
    )


def _odds(odds: Odds) -> str:
    return f"{odds.chance:.1%} [{odds.low:.1%}, {odds.high:.1%}]"


def _seats(found: Simulation, babies: tuple[int, ...], wins: tuple[Odds, ...]) -> list[str]:
    names = {chance: name for name, chance in RECALLS.items()}
    return [
        f"  {colour:<7} {names.get(recall, f'recall {recall}'):<12} babies {need:>2}   wins {_odds(odds)}"
        for colour, recall, need, odds in zip(COLOURS, found.recall, babies, wins, strict=False)
    ]


def _going_first(first: Odds, last: Odds) -> list[str]:
    gain = first.chance - last.chance
    blur = hypot(first.high - first.low, last.high - last.low) / 2
    verdict = f"worth {100 * gain:+.1f} points" if abs(gain) > blur else "makes no difference that these games show"
    return [f"Going first: {verdict}.", f"  {COLOURS[0]} wins {_odds(first)} going first, {_odds(last)} going last."]


def _handicap(found: Simulation) -> list[str]:
    if found.handicap is None:
        return ["Handicap: all remember equally well. To compare a child with an adult, give --recall child,adult."]
    babies, wins = found.handicap
    return [f"Handicap: the most even found is --babies {','.join(map(str, babies))}", *_seats(found, babies, wins)]
