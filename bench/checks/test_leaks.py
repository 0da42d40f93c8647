"""The process must not grow with the number of solves. Linux only: `pytest bench/checks/test_leaks.py -s`."""

import pytest
from processes import output_of

# A leak of one smallest block for each solve would be 1.5 MiB.
MOST_GROWTH_KIB = 1024

CODE = """
    import contextlib, itertools, re, sys
    import fishcore
    sys.path.insert(0, sys.argv[1])
    from samples import KINDS, random_text

    def resident_after(solves):
        for position in itertools.islice(positions, solves):
            {call}
        return int(re.search(r"VmRSS:\\s*(\\d+) kB", open("/proc/self/status").read())[1])

    def refuse(_):
        raise InterruptedError

    texts = [random_text(seed, 4 + seed % 6, *kind) for seed in range(125) for kind in KINDS]
    positions = map(fishcore.Position.parse, itertools.cycle(texts))
    solver = fishcore.Solver(memory=1)
    print(resident_after(10_000), resident_after(100_000))
"""
CALLS = {
    "solve": "fishcore.solve(position, time=None)",
    "a kept Solver": "solver.solve(position, time=None, progress=str)",
    "a progress that raises": "with contextlib.suppress(InterruptedError): fishcore.solve(position, progress=refuse)",
}


@pytest.mark.parametrize("name", CALLS)
def test_100_000_solves_leave_the_process_no_larger(name, pytestconfig):
    before, after = map(int, output_of(CODE.format(call=CALLS[name]), str(pytestconfig.rootpath / "tests")).split())
    print(f"\n{name}: {before} KiB after 10,000 solves, and {after - before:+} KiB after 100,000 more")
    assert after - before < MOST_GROWTH_KIB
