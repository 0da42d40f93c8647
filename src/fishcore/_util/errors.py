"""What bad input raises."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager


class FishcoreError(ValueError):
    """Bad input of any kind. The message names the place and the cause."""


class NotationError(FishcoreError):
    """Text that cannot be read as a position, a move or a game."""


class ImpossiblePositionError(FishcoreError):
    """A position that the rules do not allow."""


class IllegalMoveError(FishcoreError):
    """A move that cannot be played in the position."""


class ArgumentError(FishcoreError):
    """An option out of range, or a question that the position has no answer to."""


class WrongTypeError(ArgumentError, TypeError):
    """An argument of the wrong type: bad input like any other, and a TypeError as Python's custom is."""


def quoted(value: object) -> str:
    """A user's value, short and escaped, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the longest
    return reprlib.repr(value)


@contextmanager
def reworded(place: str = "", kind: type[FishcoreError] | None = None) -> Iterator[None]:
    """Puts `place` in front of a refusal from the block. With a `kind`, any ValueError becomes one of that kind."""
    try:
        yield
    except ValueError if kind else FishcoreError as error:  # noqa: B030
        raise (kind or type(error))(f"{place}: {error}" if place else str(error)) from None
