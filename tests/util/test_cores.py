import json

import pytest
from processes import output_of

# Shows the interpreter a host of 64 cores, and the files of a container on it.
CONTAINER = """
    import builtins, io, json, os, sys
    files, real_open, real_exists = json.loads(sys.argv[1]), open, os.path.exists

    def fake_open(name, mode="r", *arguments, **options):
        if not str(name).startswith("/sys/fs/cgroup/"):
            return real_open(name, mode, *arguments, **options)
        if name not in files:
            raise FileNotFoundError(name)
        return io.BytesIO(files[name].encode()) if "b" in mode else io.StringIO(files[name])

    builtins.open = fake_open
    os.path.exists = lambda name: name in files if str(name).startswith("/sys/fs/cgroup/") else real_exists(name)
    os.cpu_count, os.sched_getaffinity = lambda: 64, lambda process: set(range(64))
"""
CORES = """
    from fishcore._util.cores import usable_cores
    print(usable_cores(), "loky" in sys.modules)
"""
SEARCHES = """
    import fishcore
    from fishcore._engine.limits import checked_limits

    def threads(time):
        return checked_limits(time, None, None, None, 1).threads

    small, large = fishcore.deal(seed=1, size=(3, 4), penguins=1), fishcore.deal(seed=1)
    for search in fishcore.solve, fishcore.analyze, fishcore.best_move:
        search(small)
        search(large, time=0.01)
    print("loky" in sys.modules, threads(0.01), threads(5), threads(0.01))
"""


def in_container(program, files):
    return output_of(CONTAINER + program, json.dumps({f"/sys/fs/cgroup/{name}": text for name, text in files.items()}))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "200000 100000"}, "2 True"),
        ({"cpu/cpu.cfs_quota_us": "250000", "cpu/cpu.cfs_period_us": "100000"}, "3 True"),
        ({"cpu.max": "max 100000"}, "64 False"),
        ({}, "64 False"),
    ],
)
def test_a_containers_quota_is_respected_and_costs_nothing_where_there_is_none(files, expected):
    assert in_container(CORES, files) == expected


@pytest.mark.parametrize(("quota", "expected"), [("200000", "False 1 2 2"), ("max", "False 64 64 64")])
def test_a_quick_search_does_not_wait_to_learn_the_quota(quota, expected):
    assert in_container(SEARCHES, {"cpu.max": f"{quota} 100000"}) == expected
