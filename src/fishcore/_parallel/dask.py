"""An executor on a Dask scheduler, whose failures are plain errors."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from fishcore._parallel.executors import BUILD
from fishcore._util.errors import ArgumentError, WrongTypeError, quoted

_CONNECT_SECONDS = 10
_BESIDE_TABLES = 200 << 20  # bytes that a worker takes for Python, Dask and the networks


class _Cancelled(CancelledError):
    """Asyncio would turn the base class into its own, which is no Exception."""


class DaskExecutor(Executor):
    """The futures of Dask's own never finish if the cluster fails while their result is being fetched."""

    def __init__(self, client: Any, **placement: Any) -> None:
        self.client = client
        self._placement = placement

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        import asyncio  # here, because it is slow to load

        async def result(task: Any) -> Any:
            try:
                return await task
            except CancelledError as error:
                raise _Cancelled from error

        # Dask would otherwise take two equal calls for one, and a timed search is no pure function.
        task = self.client.submit(fn, *args, pure=False, **self._placement, **kwargs)
        return asyncio.run_coroutine_threadsafe(result(task), self.client.loop.asyncio_loop)


def check_address(address: object) -> None:
    if not isinstance(address, str):
        raise WrongTypeError(f"scheduler must be an address, not {quoted(address)}")
    if not address.strip():
        raise ArgumentError("the scheduler's address is empty: it looks like tcp://HOST:PORT")


def threads_of_workers(dask_scheduler: Any) -> dict[str, int]:
    """Runs on the scheduler. A worker that is paused or leaving has none."""
    return {address: one.nthreads * (one in dask_scheduler.running) for address, one in dask_scheduler.workers.items()}


def fitted_to_worker(table_bytes: int, *, for_each_thread: bool) -> int:
    """On a Dask worker, no more than keeps it a tenth of its limit away from being paused."""
    with suppress(KeyError, AttributeError, ValueError):  # elsewhere
        memory = (worker := sys.modules["distributed"].get_worker()).memory_manager
        if limit := memory.memory_limit:
            room = limit * ((memory.memory_pause_fraction or 0.8) - 0.1) - _BESIDE_TABLES
            return min(table_bytes, int(max(room, limit / 10)) // (worker.state.nthreads if for_each_thread else 1))
    return table_bytes


@contextmanager
def connect(scheduler_address: str) -> Iterator[DaskExecutor]:
    """An executor on a running Dask scheduler. Leaving the block cancels what is left of our tasks."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ValueError('the extra fishcore[dask] is missing: run pip install "dask[distributed]"') from None
    check_address(scheduler_address)
    try:
        client = Client(scheduler_address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise ConnectionError(f"no Dask scheduler answers at {scheduler_address!r}") from error
    except (ValueError, RuntimeError) as error:
        raise ValueError(f"cannot use {scheduler_address!r} as a scheduler (tcp://HOST:PORT): {error}") from error
    try:
        _check_builds(client)
        if not client.nthreads():
            logging.getLogger("fishcore").warning("The scheduler has no workers yet: waiting for some to join.")
        yield DaskExecutor(client)
    except KilledWorker as error:
        raise ChildProcessError("one task brought down several workers in a row: are they short of memory?") from error
    except Exception as error:
        if client.status != "running":
            raise ConnectionError(f"lost the Dask scheduler at {scheduler_address!r}") from error
        if isinstance(error, CancelledError):
            cause = "was restarted, cancelled our tasks, or keeps losing its workers"
            raise ConnectionError(f"the cluster at {scheduler_address!r} {cause}") from error
        if isinstance(error, ImportError):  # on a worker that joined late
            _check_builds(client)
            raise ValueError(str(error)) from error
        raise
    finally:
        # Closing a client that has lost its scheduler logs tracebacks, which would bury the one line that matters.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            client.close()
        finally:
            log.disabled = was_disabled


def _check_builds(client: Any) -> None:
    """Names a machine that lacks this build. Other errors are for Dask to survive."""
    name, lacking = "fishcore._parallel.executors:BUILD", (ImportError, AttributeError)
    found = client.run(resolve_name, name, on_error="return")
    try:
        found["the scheduler"] = client.run_on_scheduler(resolve_name, name)
    except lacking as error:
        found["the scheduler"] = error
    for machine, build in found.items():
        if isinstance(build, (str, *lacking)) and build != BUILD:
            has = f"fishcore {build}" if isinstance(build, str) else "no fishcore, or an older one"
            raise ValueError(f"{machine} has {has}: install {BUILD} for the scheduler and every worker")
