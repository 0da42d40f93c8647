"""A new puzzle takes under a second. Run with -s to see the times."""

import statistics
import time

import pytest

from fishcore import puzzle


@pytest.mark.parametrize("rules", ["classic", "sc2023"])
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_new_puzzle(grade, rules):
    def seconds(seed):
        began = time.process_time()
        puzzle(seed=seed, grade=grade, rules=rules)
        return time.process_time() - began

    times = [seconds(seed) for seed in range(100)]
    print(f"\n{grade}, {rules}: median {statistics.median(times):.3f} s, slowest {max(times):.3f} s")
    assert max(times) < 1
