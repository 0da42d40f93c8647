"""Keeps two runs from writing to one file."""

import sys
from typing import BinaryIO

from fishcore._util.errors import ArgumentError


def lock(stream: BinaryIO, refusal: str) -> None:
    """Holds until the file is closed or the process ends, however that happens. Windows has no such lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ArgumentError(refusal) from None
        except OSError:
            pass  # nor have some network file systems
