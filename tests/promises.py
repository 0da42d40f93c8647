"""What every Solution must keep to, wherever its search stopped."""

import referee


def check_solution(solution, position, value=None):
    """`value` is the true margin, if it is known."""
    assert solution.position == position
    assert solution.lower <= solution.margin <= solution.upper
    assert value is None or solution.lower <= tuple(value) <= solution.upper
    assert (solution.move is None) == position.is_over
    end = position
    for move in solution.line:
        end = end.play(move)
    if position.rules == "sc2023":
        assert solution.margin.floes == solution.lower.floes == solution.upper.floes == 0
    if solution.exact:
        assert solution.lower == solution.upper
        assert end.is_over
        rivals = referee.results(referee.read(str(end)))
        mine = rivals.pop(solution.player)
        assert solution.margin == (mine[0] - max(rivals)[0], mine[1] - max(rivals)[1])


def outcome_of(value):
    return "win" if tuple(value) > (0, 0) else "loss" if tuple(value) < (0, 0) else "draw"
