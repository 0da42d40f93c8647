"""An executor on a Dask scheduler, whose failures are plain errors."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

from fishcore._util.version import __version__

_CONNECT_SECONDS = 10

_log = logging.getLogger("fishcore")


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


@contextmanager
def connect(scheduler_address: str) -> Iterator[Executor]:
    """An executor on a running Dask scheduler. Leaving the block cancels what is left of our tasks."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ValueError('the extra fishcore[dask] is missing: run pip install "dask[distributed]"') from None
    if not scheduler_address.strip():
        raise ValueError("the scheduler's address is empty: it looks like tcp://HOST:PORT")
    try:
        client = Client(scheduler_address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise ConnectionError(f"no Dask scheduler answers at {scheduler_address!r}") from error
    except (ValueError, RuntimeError) as error:
        raise ValueError(f"cannot use {scheduler_address!r} as a scheduler (tcp://HOST:PORT): {error}") from error
    try:
        _check_versions(client)
        if not client.nthreads():
            _log.warning("The scheduler has no workers yet: waiting for some to join.")
        yield DaskExecutor(client)
    except KilledWorker as error:
        raise ChildProcessError("one task brought down several workers in a row: are they short of memory?") from error
    except Exception as error:
        if client.status != "running":
            raise ConnectionError(f"lost the Dask scheduler at {scheduler_address!r}") from error
        if isinstance(error, CancelledError):
            raise ConnectionError(
                f"the cluster at {scheduler_address!r} was restarted, or cancelled our tasks"
            ) from error
        if isinstance(error, ImportError):  # on a worker that joined late
            _check_versions(client)
            raise ValueError(str(error)) from error
        raise
    finally:
        _close(client)


def _check_versions(client: Any) -> None:
    """Names a machine that lacks this version."""
    found = client.run(resolve_name, "fishcore:__version__", on_error="return")
    try:
        found["the scheduler"] = client.run_on_scheduler(resolve_name, "fishcore:__version__")
    except ImportError as error:
        found["the scheduler"] = error
    for machine, version in found.items():
        if isinstance(version, ImportError | str) and version != __version__:  # other errors are for Dask to survive
            has = f"fishcore {version}" if isinstance(version, str) else "no fishcore"
            raise ValueError(f"{machine} has {has}: install {__version__} for the scheduler and every worker")


def _close(client: Any) -> None:
    """Closing a client that has lost its scheduler logs tracebacks, which would bury the one line that matters."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        client.close()
    finally:
        log.disabled = was_disabled
