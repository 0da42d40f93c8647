import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from fishcore._parallel.ordered import map_in_order


class Counting(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *arguments):
        self.tasks += 1
        return super().submit(*arguments)


@pytest.fixture
def pool():
    with Counting(2) as executor:
        yield executor


def mapped(function, items, pool, seconds=1):
    return map_in_order(function, iter(items), pool, 2, seconds)


@pytest.mark.parametrize("size", [0, 1, 5, 5000])
def test_results_come_in_order_and_quick_items_share_tasks(pool, size):
    assert list(mapped(str, range(size), pool)) == list(map(str, range(size)))
    assert pool.tasks <= 20 + size / 50


def test_others_go_on_behind_a_slow_item_but_only_so_far(pool):
    source, passed, read = itertools.count(), threading.Event(), []

    def work(item):
        if item == 500:
            passed.set()
        if item == 0:
            assert passed.wait(60)
            time.sleep(0.2)
        return item

    results = mapped(work, (read.append(item) or item for item in source), pool)
    for expected in range(3000):
        assert next(results) == expected and len(read) <= expected + 1024 + 128


def test_a_run_of_slow_items_after_quick_ones_is_shared(pool):
    def work(item):
        if item >= 1000:
            time.sleep(0.03)
        return item, threading.get_ident()

    items, threads = zip(*mapped(work, range(1016), pool, 0.005), strict=True)
    assert items == tuple(range(1016)) and len(set(threads[1000:])) == 2


@pytest.mark.parametrize("place", [0, 1, 700])
@pytest.mark.parametrize("in_source", [False, True])
def test_an_exception_comes_after_all_earlier_results(pool, place, in_source):
    def fail(item):
        return item if item < place else 1 / 0

    results = mapped(int, map(fail, range(2000)), pool) if in_source else mapped(fail, range(2000), pool)
    assert list(itertools.islice(results, place)) == list(range(place))
    with pytest.raises(ZeroDivisionError):
        next(results)
