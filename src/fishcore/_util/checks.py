"""Checks of the arguments that users pass."""

import os
from collections.abc import Iterable
from numbers import Real
from typing import Any

from fishcore._util.errors import ArgumentError, WrongTypeError, quoted

MAX_SEED = 2**64 - 1
MAX_DEPTH = 1000


def number(name: str, value: Any, lowest: int, highest: int) -> float:
    """Any real number in the range, NumPy's too. True and False are more likely slips than numbers."""
    if type(value) not in (int, float) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise WrongTypeError(f"{name} must be a number, not {quoted(value)}")
    if not lowest <= value <= highest:  # also true of NaN
        raise ArgumentError(f"{name} must be from {lowest:,} to {highest:,}, not {quoted(value)}")
    return float(value)


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    number(name, value, lowest, highest)
    if value != int(value):
        raise ArgumentError(f"{name} must be a whole number, not {quoted(value)}")
    return int(value)


def one_of(name: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ArgumentError(f"{name} must be {' or '.join(map(repr, choices))}, not {quoted(value)}")
    return value


def true_or_false(name: str, value: object) -> bool:
    if value not in (True, False):
        raise WrongTypeError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)


def check_iterable(name: str, value: object, items: str) -> None:
    """A string is iterable too, but never what was meant."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise WrongTypeError(f"{name} must be a list of {items}, not {quoted(value)}")


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise WrongTypeError(f"progress must be callable, not {quoted(progress)}")


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def seed_or_fresh(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else checked_seed(seed)
