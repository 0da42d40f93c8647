"""Every build of the core gives the same answers from the same nodes."""

from pathlib import Path

import pytest
from processes import output_of, run_python

from fishcore import _core

WORK = """
    import sys
    sys.path.append(sys.argv[1])
    import fishcore
    from promises import check_solution
    from samples import rows

    print(fishcore._core.CPU_PATH)
    for row in rows("perft"):
        assert fishcore.perft(fishcore.Position.parse(row["position"]), 3) == row["counts"][2]
    for row in rows("exact") + rows("regions", 20) + rows("many", 18)[:4] + rows("frontier", 26)[:4]:
        position = fishcore.Position.parse(row["position"])
        for threads in 2, 1:
            found = fishcore.solve(position, time=None, threads=threads)
            check_solution(found, position, (row["fish"], row["floes"]))
            assert found.exact
        print(found.line, found.nodes)
    for players in 2, 3, 4:
        position = fishcore.deal(seed=1, players=players)
        while not position.is_over:
            for limit in {"depth": 2}, {"nodes": 2000}:
                print(fishcore.solve(position, **limit).to_dict() | {"seconds": 0})
            position = position.play(fishcore.best_move(position, level=4, seed=1))
"""


def test_every_path_is_right_and_does_the_same_work():
    outputs = [
        output_of(WORK, str(Path(__file__).parents[1]), FISHCORE_CPU=path).splitlines() for path in _core.CPU_PATHS
    ]
    for path, output in zip(_core.CPU_PATHS, outputs, strict=True):
        assert output == [path, *outputs[0][1:]]


@pytest.mark.parametrize("path", ["", *_core.CPU_PATHS])
def test_one_build_is_chosen_and_by_default_the_fastest(path):
    chosen = output_of("import fishcore; print(type(fishcore.deal()._state).__module__)", FISHCORE_CPU=path)
    assert chosen == f"fishcore._core_{path or _core.CPU_PATHS[-1]}"


def test_an_unknown_path_is_refused():
    assert "FISHCORE_CPU is 'z80'" in run_python("import fishcore", FISHCORE_CPU="z80").stderr
