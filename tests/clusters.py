"""Dask on this machine. A cluster takes seconds to start, so most tests share one: see `dask_client` in conftest.py."""

from contextlib import ExitStack
from functools import cache

from processes import PATIENCE

_running = ExitStack()


def cluster_of(workers):
    from distributed import LocalCluster

    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}  # its health check takes a port anyway
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, memory_limit="1GiB", host="127.0.0.1", scheduler_kwargs=no_dashboard
    )


@cache
def shared_client():
    from distributed import Client

    _running.callback(shared_client.cache_clear)
    return _running.enter_context(Client(_running.enter_context(cluster_of(2)), set_as_default=False))


def close_shared():
    _running.close()


def with_two_workers(client):
    """Now and then Dask fails to bring a worker back, and then a new one is added."""
    try:
        client.wait_for_workers(2, PATIENCE / 4)
    except TimeoutError:
        client.cluster.scale(len(client.cluster.worker_spec) + 2 - len(client.nthreads()))
        client.wait_for_workers(2, PATIENCE)
    return client
