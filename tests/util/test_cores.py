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
    from fishcore._util.cores import usable_cores
    print(usable_cores(), "loky" in sys.modules)
"""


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
    assert (
        output_of(CONTAINER, json.dumps({f"/sys/fs/cgroup/{name}": text for name, text in files.items()})) == expected
    )
